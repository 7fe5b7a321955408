"""Kernels that turn values into codes. Line `i` of a chunk goes to `codes[places[i], top:]`."""

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import kernel
from .lanes import LANES, SQUARE, load, store, transpose_square


@kernel
def by_ruler(
    lines: Floats,
    scales: Floats,
    origins: Floats,
    spans: Floats,
    bins: float,
    missing: Floats,
    codes: Array,
    places: Indices,
    top: int,
) -> None:
    for index in range(len(lines)):
        line, out = lines[index], codes[places[index], top:]
        scale, origin, span, gap = scales[index], origins[index], spans[index], missing[index]
        span = span if span > 0 else np.inf
        for row in range(len(line)):
            value = line[row] if scale == 1 else line[row] / scale
            position = np.floor((value - origin) / span * bins)
            position = position if position < bins - 1 else bins - 1
            out[row] = position if value == value else gap


@kernel
def by_cuts(lines: Floats, cuts: Floats, codes: Array, places: Indices, top: int) -> None:
    """A value's code is the number of cuts below it. Missing values come after every bin."""
    for index in range(len(lines)):
        for start in range(0, lines.shape[1], 2048):
            line, out = lines[index, start : start + 2048], codes[places[index], top + start :]
            for row in range(len(line)):
                out[row] = line[row] != line[row]
            for cut in cuts[index]:
                for row in range(len(line)):
                    out[row] += not line[row] <= cut


@kernel
def by_offset(lines: Array, lows: Array, codes: Array, places: Indices, top: int) -> None:
    """A value's code is its distance from the column's least. Only low bytes matter."""
    for index in range(len(lines)):
        line, out, low = lines[index], codes[places[index], top:], lows[index]
        for row in range(len(line)):
            out[row] = line[row] - low


@kernel
def transpose_bytes(source: Array, target: Array) -> None:
    """Transpose a byte matrix that came from `aligned_bytes`."""
    height, width = source.shape
    squares = np.empty(2 * SQUARE, np.uint8)
    for top in range(0, height, LANES):
        rows = min(LANES, height - top)
        for left in range(0, width, LANES):
            for row in range(rows):
                store(squares, row * LANES, load(source, (top + row) * width + left))
            transpose_square(squares)
            for column in range(min(LANES, width - left)):
                if rows == LANES:
                    store(target, (left + column) * height + top, load(squares, column * LANES))
                    continue
                for row in range(rows):
                    target[left + column, top + row] = squares[column * LANES + row]
