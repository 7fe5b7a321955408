"""Count a column at a time: the same sums as `tile_scan`, for any number of levels.

A table's occupied cells are found by walking its levels or its rows, whichever are fewer.
"""

import numpy as np

from .arrays import Array, Indices
from .compiling import kernel
from .lanes import at
from .tile_scan import COARSE, FINE


@kernel
def scan_lines(
    lines: Array,
    indices: Indices,
    columns: Indices,
    levels: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float,
    sums: Array,
    counts: Array,
) -> None:
    """Scan `lines[indices]`, which are those of `columns`. `counts` is three lines of zeros."""
    coarse, fine, squares = (
        at(counts, 0),
        at(counts, counts.shape[1]),
        at(counts, 2 * counts.shape[1]),
    )
    for index in range(len(columns)):
        line, own_levels = at(lines, indices[index] * lines.shape[1]), levels[columns[index]]
        coarse_sum = fine_sum = 0
        for context in range(len(contexts) - 1):
            for group in range(contexts[context], contexts[context + 1]):
                members, size = at(rows, starts[group]), starts[group + 1] - starts[group]
                for position in range(size):
                    fine[line[members[position]]] += 1
                for position in range(own_levels if own_levels <= size else size):
                    level = position if own_levels <= size else np.intp(line[members[position]])
                    count, fine[level] = fine[level], 0
                    coarse[level] += count
                    squares[level] += count * count
                    fine_sum += 0 if gini_unit else table[count]
            start = starts[contexts[context]]
            members, size = at(rows, start), starts[contexts[context + 1]] - start
            for position in range(own_levels if own_levels <= size else size):
                level = position if own_levels <= size else np.intp(line[members[position]])
                if not gini_unit:
                    coarse_sum += table[coarse[level]]
                elif coarse[level]:
                    fine_sum += int(squares[level] / coarse[level] * gini_unit)
                coarse[level] = squares[level] = 0
        sums[COARSE, columns[index]], sums[FINE, columns[index]] = coarse_sum, fine_sum
