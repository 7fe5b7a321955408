"""Count a column at a time: the same sums as `tile_scan`, for any number of levels."""

import numpy as np

from .arrays import Array, Indices
from .compiling import inner, kernel
from .tile_scan import COARSE, FINE


@kernel
def scan_line(
    line: Array,
    levels: int,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float,
) -> tuple[int, int]:
    counts = np.zeros((2, levels), np.uint32)
    coarse, fine, squares = counts[COARSE], counts[FINE], np.zeros(levels)
    coarse_sum = fine_sum = 0
    for context in range(len(contexts) - 1):
        for group in range(contexts[context], contexts[context + 1]):
            members = rows[starts[group] : starts[group + 1]]
            for row in members:
                fine[line[row]] += 1
            for index in range(min(levels, len(members))):
                level = _level(line, levels, members, index)
                count, fine[level] = fine[level], 0
                coarse[level] += count
                if gini_unit:
                    squares[level] += np.float64(count) * count
                else:
                    fine_sum += table[count]
        members = rows[starts[contexts[context]] : starts[contexts[context + 1]]]
        for index in range(min(levels, len(members))):
            level = _level(line, levels, members, index)
            count, coarse[level] = coarse[level], 0
            if gini_unit:
                fine_sum += int(squares[level] / max(count, 1) * gini_unit)
                squares[level] = 0
            else:
                coarse_sum += table[count]
    return coarse_sum, fine_sum


@inner
def _level(line: Array, levels: int, members: Array, index: int) -> np.uintp:
    """Visit the occupied levels by walking the levels or the rows, whichever are fewer."""
    return np.uintp(index) if levels <= len(members) else np.uintp(line[members[index]])


@kernel
def scan_lines(
    lines: Array,
    levels: Indices,
    columns: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float,
    sums: Array,
) -> None:
    for column in columns:
        found = scan_line(lines[column], levels[column], rows, starts, contexts, table, gini_unit)
        sums[COARSE, column], sums[FINE, column] = found
