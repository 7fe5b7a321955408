"""Mutual information in Logtalk's arithmetic.

The last bits decide ties, so the order of the cells, the grouping of each term and the use of
the C library's `log` are all as in Logtalk, and none may be improved.
"""

import math
from typing import TypeAlias

import numpy as np

from .arrays import Array, Floats, Indices
from .codes import Codes
from .compiling import inner, kernel, outlined, pasted
from .groups import Variable, group, ungrouped
from .lanes import Pointer, at

Axis: TypeAlias = tuple[Pointer, int, int]
"""One variable of a contingency table: each level's count, how many levels, and their stride."""

_COPIES, _SMALL_TABLE = 4, 256


def fits_a_table(levels: Indices, other: Variable) -> Array:
    """Whether the full contingency table is not much larger than the data."""
    return levels * other.levels <= 4 * len(other.codes) + 4096


@inner
def _term(count: int, first_count: int, second_count: int, height: int) -> float:
    ratio = (count / first_count) / (second_count / height)
    return (count / height) * (math.log(ratio) / math.log(2))


def from_tables(
    codes: Codes, columns: Indices, other: Variable, other_first: bool
) -> tuple[Floats, Indices]:
    """For each column, its information with `other` and how many of its levels occur."""
    found = np.empty(len(columns)), np.empty(len(columns), np.intp)
    most = int(codes.levels[columns].max())
    cells = np.empty(max(most * other.levels, _COPIES * _SMALL_TABLE), np.uint32)
    margins = np.empty(most + other.levels, np.intp)
    _tabulate(codes.narrow, codes.levels, columns, *other, other_first, cells, margins, *found)
    return found


@kernel
def _tabulate(
    lines: Array,
    levels: Indices,
    columns: Indices,
    other: Array,
    other_levels: int,
    other_first: bool,
    cells: Array,
    margins: Indices,
    information: Floats,
    occupied: Indices,
) -> None:
    height, theirs = len(other), (at(margins, 0), other_levels, 1)
    for index in range(len(columns)):
        line, own_levels = at(lines, columns[index] * height), levels[columns[index]]
        _count(line, at(other, 0), height, own_levels, other_levels, at(cells, 0))
        own = (at(margins, other_levels), own_levels, other_levels)
        occupied[index] = _add_up(at(cells, 0), own, theirs)
        _add_up(at(cells, 0), theirs, own)
        first, second = (theirs, own) if other_first else (own, theirs)
        information[index] = _sum_table(at(cells, 0), first, second, height)


@pasted
def _count(
    line: Pointer, other: Pointer, height: int, own_levels: int, other_levels: int, cells: Pointer
) -> None:
    """Rows take turns among some copies of a small table, lest each wait for the one before."""
    size = own_levels * other_levels
    is_small = size <= _SMALL_TABLE and 32 * size < height
    copies, step = (_COPIES, size) if is_small else (1, 0)
    for cell in range(size * copies):
        cells[cell] = 0
    for row in range(0, height - _COPIES + 1, _COPIES):
        for copy in range(_COPIES):
            cells[line[row + copy] * other_levels + other[row + copy] + copy * step] += 1
    for row in range(height - height % _COPIES, height):
        cells[line[row] * other_levels + other[row]] += 1
    for copy in range(1, copies):
        for cell in range(size):
            cells[cell] += cells[copy * size + cell]


@outlined
def _add_up(cells: Pointer, axis: Axis, across: Axis) -> int:
    """Fill in the margin of one axis, and say how many of its levels occur."""
    margin, levels, step = axis
    occupied = 0
    for level in range(levels):
        total = 0
        for other in range(across[1]):
            total += cells[level * step + other * across[2]]
        margin[level] = total
        occupied += total > 0
    return occupied


@inner
def _sum_table(cells: Pointer, first: Axis, second: Axis, height: int) -> float:
    """A constant column needs no special case: each of its ratios is exactly 1."""
    x_counts, x_levels, x_step = first
    y_counts, y_levels, y_step = second
    total = 0.0
    for x in range(x_levels):
        for y in range(y_levels):
            count = cells[x * x_step + y * y_step]
            if count:
                total += _term(count, x_counts[x], y_counts[y], height)
    return total if total > 0 else 0.0


def from_sorting(first: Variable, second: Variable) -> float:
    """The same, for variables with too many levels for a table."""
    groups = group(first, group(second, ungrouped(len(first.codes))))
    witnesses = groups.rows[groups.starts[:-1]]
    first_counts = np.bincount(first.codes)[first.codes[witnesses]]
    second_counts = np.bincount(second.codes)[second.codes[witnesses]]
    return _sum_cells(np.diff(groups.starts), first_counts, second_counts, len(first.codes))


@kernel
def _sum_cells(counts: Indices, first: Indices, second: Indices, height: int) -> float:
    total = 0.0
    for cell in range(len(counts)):
        total += _term(counts[cell], first[cell], second[cell], height)
    return total if total > 0 else 0.0


def error_bound(height: int, width: int) -> float:
    """How far a MID from fixed-point sums can lie from the one in Logtalk's arithmetic.

    With n rows, an information is at most log2(n) and has at most n cells. Logtalk rounds each
    term a few times and the sum once a cell: under (n + 8) * log2(n) * 2**-52 in all. The four
    fixed-point sums lose under one unit a cell, which is 4 * n * log2(n) * 2**-61. A MID has two
    such parts, and its running total is rounded once a pick. The rest is margin.
    """
    return (height + width + 16) * math.log2(height + 2) * 2.0**-49
