"""Columns of few levels, packed so that one vector holds a row of up to 512 of them.

A *field* is 64 columns, one to a lane. A *tile* has 64 bytes for each row, and its fields share
the eight bits of each byte: eight binary fields, say, or two of ten levels.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Indices
from .compiling import inner, kernel
from .lanes import LANES, SQUARE, add, load, repeat, shift_left, store, transpose_square

MOST_LEVELS = 65
SHIFT, MASK, LEVELS = range(3)
_BAND = 8 * LANES


class Layout(NamedTuple):
    columns: Indices
    """The columns, by rising number of levels. Field `f` holds those from `64 * f`."""
    fields: Indices
    """The SHIFT, MASK and LEVELS of each field."""
    tiles: Indices
    """Tile `t` holds the fields from `tiles[t]` to `tiles[t + 1]`."""


def lay_out(columns: Indices, levels: Indices) -> Layout:
    """Arrange columns that are sorted by their number of levels."""
    widest = levels[columns[LANES - 1 :: LANES]].tolist()
    if len(columns) % LANES:
        widest.append(int(levels[columns[-1]]))
    fields, tiles, shift = [], [], 8
    for index, count in enumerate(widest):
        bits = max(1, (count - 1).bit_length())
        if shift + bits > 8:
            tiles.append(index)
            shift = 0
        fields.append((shift, (1 << bits) - 1 << shift, count))
        shift += bits
    return Layout(columns, np.array(fields, np.intp), np.array([*tiles, len(fields)]))


@kernel
def pack(codes: Array, columns: Indices, fields: Indices, tiles: Indices, packed: Array) -> None:
    """Fill `packed[i]` with the tile whose first field is `tiles[i]`."""
    height = codes.shape[1]
    band = np.empty((LANES, _BAND), np.uint8)
    squares = np.empty(2 * SQUARE, np.uint8)
    for index in range(len(tiles) - 1):
        for top in range(0, height, _BAND):
            rows = min(_BAND, height - top)
            _merge(codes, columns, fields, tiles[index], tiles[index + 1], top, rows, band)
            for start in range(0, rows, LANES):
                for lane in range(LANES):
                    store(squares, lane * LANES, load(band, lane * _BAND + start))
                transpose_square(squares)
                for row in range(min(LANES, rows - start)):
                    offset = (index * height + top + start + row) * LANES
                    store(packed, offset, load(squares, row * LANES))


@inner
def _merge(
    codes: Array,
    columns: Indices,
    fields: Indices,
    first: int,
    last: int,
    top: int,
    rows: int,
    band: Array,
) -> None:
    """Put a band of rows of the fields from `first` to `last` together, a line to a lane."""
    for lane in range(LANES):
        for start in range(0, rows, LANES):
            merged = repeat(0)
            for field in range(first, last):
                if field * LANES + lane < len(columns):
                    line = columns[field * LANES + lane] * codes.shape[1]
                    part = load(codes, line + top + start)
                    merged = add(merged, shift_left(part, repeat(fields[field, SHIFT])))
            store(band, lane * _BAND + start, merged)
