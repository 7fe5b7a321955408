"""The discretized table: a small integer for each cell."""

from typing import Any

import numpy as np

from .arrays import Array, Indices
from .lanes import aligned

BYTE_LEVELS = 256


class Codes:
    """A line of codes for each column. Codes keep the order of their categories.

    Every code of a column is below its `levels`, though some may be unused. A code takes a byte;
    the few columns with more levels than that holds are kept apart, in `wide`.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.narrow = aligned(width, height)
        self.levels = np.ones(width, np.intp)
        self.wide: dict[int, Array] = {}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Kernels read a little past the last line, which a bare copy would not allow."""
        vars(self).update(state, narrow=aligned(*state["narrow"].shape))
        self.narrow[:] = state["narrow"]

    def put(self, places: Indices, lines: Array, levels: Indices) -> None:
        self.levels[places] = levels
        self.narrow[places] = lines
        for index in np.flatnonzero(levels > BYTE_LEVELS):
            wide_type = np.uint16 if levels[index] <= 1 << 16 else np.uint32
            self.wide[int(places[index])] = lines[index].astype(wide_type)

    def line(self, column: int) -> Array:
        line: Array = self.wide.get(column, self.narrow[column])
        return line
