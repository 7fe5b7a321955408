"""Columns of few levels, packed so that one vector holds a row of up to 512 of them.

A *field* is 64 columns, one to a lane. A *tile* has 64 bytes for each row, and its fields share
the eight bits of each byte: eight binary fields, say, or two of ten levels.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Indices
from .compiling import inner, kernel
from .lanes import LANES, SQUARE, Pointer, aligned, at, load, store, transpose_square

MOST_LEVELS, MOST_FIELDS = 64, 8
FIELD = 3  # The numbers that describe a field.
SHIFT, BITS, LEVELS = range(FIELD)
# Rows packed at a time: long runs to read, and not a power of two, which would crowd the cache.
_BAND = 33 * LANES


class Layout(NamedTuple):
    columns: Indices
    """The columns, by rising number of levels. Field `f` holds those from `64 * f`."""
    fields: Indices
    """The SHIFT, BITS and LEVELS of each field."""
    tiles: Indices
    """Tile `t` holds the fields from `tiles[t]` to `tiles[t + 1]`."""


def lay_out(columns: Indices, levels: Indices) -> Layout:
    """Arrange columns that are sorted by their number of levels."""
    widest = levels[columns[LANES - 1 :: LANES]].tolist()
    if len(columns) % LANES:
        widest.append(int(levels[columns[-1]]))
    fields, tiles, shift = [], [], MOST_FIELDS
    for index, count in enumerate(widest):
        bits = max(1, (count - 1).bit_length())
        if shift + bits > MOST_FIELDS:
            tiles.append(index)
            shift = 0
        fields.append((shift, bits, count))
        shift += bits
    return Layout(columns, np.array(fields, np.intp), np.array([*tiles, len(fields)]))


def pack(codes: Array, layout: Layout, tiles: Indices, packed: Array) -> None:
    """Fill `packed[i]` with the tile whose first field is `tiles[i]`."""
    _pack(codes, layout.columns, layout.fields, tiles, packed, aligned(2 * SQUARE + LANES * _BAND))


@kernel
def _pack(
    codes: Array, columns: Indices, fields: Indices, tiles: Indices, packed: Array, squares: Array
) -> None:
    height, band = codes.shape[1], at(squares, 2 * SQUARE)
    for index in range(len(tiles) - 1):
        last = tiles[index + 1] * LANES if tiles[index + 1] < len(fields) else len(columns)
        for top in range(0, height, _BAND):
            rows = _BAND if height - top > _BAND else height - top
            for place in range(tiles[index] * LANES, last):
                line, shift = at(codes, columns[place] * height + top), fields[place >> 6, SHIFT]
                _merge(line, rows, shift, at(band, (place & LANES - 1) * _BAND))
            for start in range(0, rows, LANES):
                for lane in range(LANES):
                    store(squares, lane * LANES, load(band, lane * _BAND + start))
                transpose_square(at(squares, 0))
                target = at(packed, (index * height + top + start) * LANES)
                for row in range(LANES if rows - start > LANES else rows - start):
                    store(target, row * LANES, load(squares, row * LANES))


@inner
def _merge(line: Pointer, rows: int, shift: int, lane: Pointer) -> None:
    """Add a column to its lane. A lane that no column starts holds junk, which nothing reads."""
    for start in range(0, rows, LANES):
        part = load(line, start) << shift
        store(lane, start, load(lane, start) ^ part if shift else part)
