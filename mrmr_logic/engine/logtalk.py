"""Mutual information in Logtalk's arithmetic.

The last bits decide ties, so the order of the cells, the grouping of each term and the use of
the C library's `log` are all as in Logtalk, and none may be improved.
"""

import math

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import inner, kernel
from .groups import Variable, group, ungrouped


def fits_a_table(levels: Indices, other: Variable) -> Array:
    """Whether the full contingency table is not much larger than the data."""
    return levels * other.levels <= 4 * len(other.codes) + 4096


@inner
def _term(count: int, first_count: int, second_count: int, height: int) -> float:
    ratio = (count / first_count) / (second_count / height)
    return (count / height) * (math.log(ratio) / math.log(2))


@kernel
def from_tables(
    lines: Array,
    levels: Indices,
    columns: Indices,
    other: Array,
    other_levels: int,
    other_first: bool,
    information: Floats,
    occupied: Indices,
) -> None:
    """For each column, its information with `other` and how many of its levels occur."""
    height, most = len(other), 0
    for column in columns:
        most = max(most, levels[column])
    cells = np.empty(most * other_levels, np.uint32)
    own_counts, other_counts = np.empty(most, np.intp), np.zeros(other_levels, np.intp)
    for code in other:
        other_counts[code] += 1
    for index in range(len(columns)):
        line, own_levels = lines[columns[index]], levels[columns[index]]
        for cell in range(own_levels * other_levels):
            cells[cell] = 0
        for row in range(height):
            cells[np.uintp(line[row]) * np.uintp(other_levels) + np.uintp(other[row])] += 1
        occupied[index] = 0
        for level in range(own_levels):
            own_counts[level] = 0
            for cell in range(level * other_levels, (level + 1) * other_levels):
                own_counts[level] += cells[cell]
            occupied[index] += own_counts[level] > 0
        own = own_counts[:own_levels]
        if other_first:
            information[index] = _sum_table(cells, other_counts, 1, own, other_levels, height)
        else:
            information[index] = _sum_table(cells, own, other_levels, other_counts, 1, height)


@inner
def _sum_table(
    cells: Array, first: Indices, first_step: int, second: Indices, second_step: int, height: int
) -> float:
    """A constant column needs no special case: each of its ratios is exactly 1."""
    total = 0.0
    for x in range(len(first)):
        for y in range(len(second)):
            count = cells[x * first_step + y * second_step]
            if count:
                total += _term(count, first[x], second[y], height)
    return max(0.0, total)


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
    return max(0.0, total)


def error_bound(height: int, width: int) -> float:
    """How far a MID from fixed-point sums can lie from the one in Logtalk's arithmetic.

    With n rows, an information is at most log2(n) and has at most n cells. Logtalk rounds each
    term a few times and the sum once a cell: under (n + 8) * log2(n) * 2**-52 in all. The four
    fixed-point sums lose under one unit a cell, which is 4 * n * log2(n) * 2**-61. A MID has two
    such parts, and its running total is rounded once a pick. The rest is margin.
    """
    return (height + width + 16) * math.log2(height + 2) * 2.0**-49
