"""Columns of a caller's matrix, visited in cache-sized chunks and never copied whole."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import kernel
from .threads import spread

Result = TypeVar("Result")

CHUNK_CELLS = 1 << 17
_CACHE_LINE_CELLS = 8
_WIDEST_CHUNK = 2048


class Chunk(NamedTuple):
    columns: slice
    rows: slice


class Columns:
    """Some columns (ascending) and some rows (or all) of a matrix in any memory order."""

    def __init__(
        self, values: Array, columns: Indices | None = None, rows: Indices | None = None
    ) -> None:
        self.values = values
        self.columns = np.arange(values.shape[1]) if columns is None else columns
        self.rows = rows
        self.width = len(self.columns)
        self.height = len(values if rows is None else rows)
        self.by_rows = self.width > 1 and abs(values.strides[1]) < abs(values.strides[0])

    def select(self, which: Array) -> "Columns":
        return Columns(self.values, self.columns[which], self.rows)

    def visit(
        self, work: Callable[[Chunk], Result], threads: int, *, whole_columns: bool = False
    ) -> list[Result]:
        """Do `work` on chunks that follow the memory order, or that hold whole columns."""
        width, height = max(1, CHUNK_CELLS // self.height), self.height
        if self.by_rows and whole_columns:
            width = max(width, min(_CACHE_LINE_CELLS, self.width // (8 * threads)))
        elif self.by_rows:
            width = min(self.width, _WIDEST_CHUNK)
            height = CHUNK_CELLS // width // 64 * 64
        chunks = [
            Chunk(slice(left, left + width), slice(top, min(top + height, self.height)))
            for left in range(0, self.width, width)
            for top in range(0, self.height, height)
        ]
        return spread(work, chunks, threads)

    def view(self, chunk: Chunk) -> Array | None:
        """The chunk, a column to a line, if it is a plain rectangle of the matrix."""
        columns = self.columns[chunk.columns]
        first, last = int(columns[0]), int(columns[-1])
        if self.rows is not None or last - first >= len(columns):
            return None
        return self.values[chunk.rows, first : last + 1].T

    def lines(self, chunk: Chunk) -> Floats:
        """The chunk as contiguous doubles, a column to a line, for reading only."""
        view = self.view(chunk)
        if view is not None and view.flags.c_contiguous:
            return _read_only(view.astype(np.float64, copy=False))
        return _read_only(self.copy(chunk))

    def copy(self, chunk: Chunk) -> Floats:
        """The chunk as contiguous doubles, a column to a line."""
        columns = self.columns[chunk.columns]
        rows = self.rows[chunk.rows] if self.rows is not None else _span(chunk.rows)
        lines = np.empty((len(columns), len(rows)))
        _gather(_read_only(self.values), rows, columns, lines)
        return lines

    def column(self, index: int) -> Array:
        """One column, in its own type."""
        column = self.values[:, self.columns[index]]
        return column if self.rows is None else column[self.rows]


def _span(rows: slice) -> Indices:
    return np.arange(rows.start, rows.stop)


def _read_only(array: Array) -> Array:
    """Frames lend read-only arrays. If all are so, each kernel is compiled once, not twice."""
    view = array.view()
    view.flags.writeable = False
    return view


@kernel
def _gather(values: Array, rows: Indices, columns: Indices, lines: Floats) -> None:
    for top in range(0, len(rows), 32):
        band = rows[top : top + 32]
        for index in range(len(columns)):
            column, line = np.uintp(columns[index]), lines[index, top : top + 32]
            for row in range(len(band)):
                line[row] = values[np.uintp(band[row]), column]
