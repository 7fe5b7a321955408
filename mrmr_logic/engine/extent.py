"""Each column's range, found in one pass over a matrix in either memory order."""

from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from .arrays import LARGEST_EXACT, Array, Floats, Indices, Mask
from .columns import Chunk, Columns, Outlet
from .compiling import inner, kernel, without_nan
from .lanes import Pointer, aligned, at

_NOWHERE = np.empty((0, 0), np.uint8), np.empty(0, np.intp)


class Extent(NamedTuple):
    """Each column's least and greatest value (NaN if it has none), and whether it has gaps."""

    low: Floats
    high: Floats
    incomplete: Mask

    def select(self, which: Mask | slice) -> "Extent":
        return Extent(self.low[which], self.high[which], self.incomplete[which])

    def inexact(self, source: Columns) -> Mask:
        """The columns of integers that doubles could blur."""
        if source.values.dtype.kind == "f" or source.values.itemsize < 8:
            return np.zeros(source.width, bool)
        return np.maximum(-self.low, self.high) >= LARGEST_EXACT


def extent(source: Columns, threads: int, low_bytes: Outlet | None = None) -> Extent:
    """The low byte of each integer can be written out in the same pass, which hides its cost."""

    def measure(chunk: Chunk) -> tuple[slice, Floats]:
        strip = source.strip(chunk)
        width = len(strip.first) if strip.by_rows else strip.lines
        ends = aligned(3, width, dtype=strip.first.dtype.type)
        with low_bytes(chunk, strip) if low_bytes else nullcontext(_NOWHERE) as out:
            _find_ends(*strip, ends, *out)
        return chunk.columns, ends

    ends = np.full((3, source.width), np.nan)
    for columns, found in source.stream(measure, threads):
        np.fmin(ends[0, columns], found[0], out=ends[0, columns])
        np.fmax(ends[1:, columns], found[1:], out=ends[1:, columns])
    ends[:2, ends[0] > ends[1]] = np.nan
    return Extent(ends[0], ends[1], ends[2] > 0)


@kernel
def _find_ends(
    first: Array,
    pitch: int,
    lines: int,
    by_rows: bool,
    ends: Array,
    out: Array,
    offsets: Indices,
) -> None:
    """Give each column's least value, its greatest, and 1 if it has gaps."""
    width = ends.shape[1]
    lows, highs, gaps = at(ends, 0), at(ends, width), at(ends, 2 * width)
    if not by_rows:
        for line in range(lines):
            cells = at(first, line * pitch)
            lows[line], highs[line], gaps[line] = _line_ends(cells, len(first))
            if len(offsets):
                _truncate(cells, len(first), at(out, offsets[line]))
        return
    for index in range(width):
        lows[index], highs[index], gaps[index] = first[index], first[index], 0
        if first[index] != first[index]:
            lows[index], highs[index] = np.inf, -np.inf
    # Four rows at a time spare most of the stores. The last row may be read more than once.
    for line in range(0, lines, 4):
        a, b = _line(first, pitch, lines, line), _line(first, pitch, lines, line + 1)
        c, d = _line(first, pitch, lines, line + 2), _line(first, pitch, lines, line + 3)
        for index in range(width):
            state = lows[index], highs[index], gaps[index] > 0
            state = _note(_note(_note(_note(state, a[index]), b[index]), c[index]), d[index])
            lows[index], highs[index], gaps[index] = state
        if len(offsets):
            for row in range(line, line + 4 if line + 4 < lines else lines):
                _truncate(at(first, row * pitch), width, at(out, offsets[row]))


@inner
def _truncate(cells: Pointer, size: int, out: Pointer) -> None:
    for index in range(size):
        out[index] = np.int64(cells[index])


@inner
def _line(first: Array, pitch: int, lines: int, line: int) -> Pointer:
    return at(first, (line if line < lines else lines - 1) * pitch)


@inner
def _note(state: tuple[float, float, bool], value: float) -> tuple[float, float, bool]:
    low, high, gap = state
    return value if value < low else low, value if value > high else high, gap | (value != value)


@inner
def _line_ends(cells: Pointer, size: int) -> tuple[float, float, bool]:
    start = 0
    while start < size - 1 and cells[start] != cells[start]:
        start += 1
    low = high = present = cells[start]
    gap = start > 0 or present != present
    for index in range(start + 1, size):
        value = cells[index]
        gap |= value != value
        low, high = _widen(low, high, value if value == value else present)
    return low, high, gap


@without_nan
def _widen(low: float, high: float, value: float) -> tuple[float, float]:
    return value if value < low else low, value if value > high else high
