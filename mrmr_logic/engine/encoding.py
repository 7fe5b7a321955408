"""Kernels that turn values into codes.

Most take the fields of a `Strip`, and write line `i` of it from `out.flat[offsets[i]]`.
"""

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import inner, kernel
from .lanes import LANES, at, load, prefetch, store, transpose_square

_RUN = 2048  # Rows that stay in the cache while every cut is tried on them.


@kernel
def by_ruler(
    first: Array,
    pitch: int,
    lines: int,
    by_rows: bool,
    out: Array,
    offsets: Indices,
    left: int,
    ruler: Floats,
    bins: float,
) -> None:
    """`ruler` has the scale, origin, span and missing code of each column, here from `left`."""
    scales, origins = at(ruler, left), at(ruler, left + ruler.shape[1])
    spans, gaps = at(origins, ruler.shape[1]), at(origins, 2 * ruler.shape[1])
    scaled = False
    for column in range(len(first) if by_rows else lines):
        scaled |= scales[column] != 1
    for line in range(lines):
        cells, codes = at(first, line * pitch), at(out, offsets[line])
        if by_rows:
            for index in range(len(first)):
                value = cells[index] / scales[index] if scaled else cells[index]
                codes[index] = _bin(value, origins[index], spans[index], bins, gaps[index])
        else:
            scale, origin, span, gap = scales[line], origins[line], spans[line], gaps[line]
            for index in range(len(first)):
                value = cells[index] / scale if scaled else cells[index]
                codes[index] = _bin(value, origin, span, bins, gap)


@inner
def _bin(value: float, origin: float, span: float, bins: float, gap: float) -> float:
    """A constant column gives 0 / 0, and so has all its values in the last bin."""
    position: float = np.floor((value - origin) / span * bins)
    position = position if position < bins - 1 else bins - 1
    return position if value == value else gap


@kernel
def subtract(codes: Array, places: Indices, amounts: Array) -> None:
    """Bytes wrap around, so a value's low byte is enough to give its distance from the least."""
    for index in range(len(places)):
        line, amount = at(codes, places[index] * codes.shape[1]), amounts[index]
        for row in range(codes.shape[1]):
            line[row] -= amount


@kernel
def by_cuts(lines: Floats, cuts: Floats, out: Array, offsets: Indices) -> None:
    """A value's code is the number of cuts below it. Missing values come after every bin."""
    height, count = lines.shape[1], cuts.shape[1]
    for line in range(len(lines)):
        for top in range(0, height, _RUN):
            cells, codes = at(lines, line * height + top), at(out, offsets[line] + top)
            size = _RUN if height - top > _RUN else height - top
            for row in range(size):
                codes[row] = count + 1 if cells[row] != cells[row] else 0
            for index in range(0, count, 3):
                a = cuts[line, index]
                b = cuts[line, index + 1] if index + 1 < count else np.inf
                c = cuts[line, index + 2] if index + 2 < count else np.inf
                for row in range(size):
                    codes[row] += (cells[row] > a) + (cells[row] > b) + (cells[row] > c)


@kernel
def write_columns(rows: Array, out: Array, offsets: Indices, squares: Array) -> None:
    """Write column `i` of a byte matrix that came from `aligned`, from `out.flat[offsets[i]]`."""
    height, width = rows.shape
    for left in range(0, width, LANES):
        columns = LANES if width - left > LANES else width - left
        for top in range(0, height, LANES):
            size = LANES if height - top > LANES else height - top
            for row in range(size):
                store(squares, row * LANES, load(rows, (top + row) * width + left))
            transpose_square(at(squares, 0))
            for column in range(columns):
                codes, line = at(out, offsets[left + column] + top), at(squares, column * LANES)
                if left + column + LANES < width:
                    prefetch(out, offsets[left + column + LANES] + top)
                if size == LANES:
                    store(codes, 0, load(line, 0))
                else:
                    for row in range(size):
                        codes[row] = line[row]
