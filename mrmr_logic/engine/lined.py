"""Columns that are counted one at a time: those of many levels, or any handful."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from .arrays import Array, Indices
from .codes import BYTE_LEVELS, Codes
from .compiling import kernel
from .groups import Groups
from .lanes import at
from .threads import shares
from .weights import COARSE, FINE, Weights


class Lined:
    """`columns` are by rising number of levels, and their sums go to `places`."""

    def __init__(self, codes: Codes, columns: Indices, places: Indices) -> None:
        self._codes, self._columns, self._places = codes, columns, places
        self._levels = codes.levels[columns]
        self._narrow = int(np.count_nonzero(self._levels <= BYTE_LEVELS))

    def cost(self, groups: Groups) -> int:
        return len(groups.rows) * len(self._columns)

    def tasks(
        self, groups: Groups, weights: Weights, sums: list[Array], threads: int
    ) -> Iterator[Callable[[], None]]:
        def scan(lines: Array, indices: Indices, share: slice) -> None:
            levels, places = self._levels[share], self._places[share]
            counts = np.zeros((3, levels[-1]), np.int64)
            _scan(lines, indices, levels, places, *groups, *weights, sums[0], counts)

        for share in shares(self._narrow, threads):
            yield partial(scan, self._codes.narrow, self._columns[share], share)
        for index in range(self._narrow, len(self._columns)):
            line = self._codes.line(self._columns[index])
            yield partial(scan, line[np.newaxis], np.array([0]), slice(index, index + 1))


@kernel
def _scan(
    lines: Array,
    indices: Indices,
    levels: Indices,
    places: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float | None,
    sums: Array,
    counts: Array,
) -> None:
    """A table's occupied cells are found by walking its levels or its rows, whichever are fewer.

    `counts` is three lines of zeros, and is left so.
    """
    most = counts.shape[1]
    coarse, fine, squares = at(counts, 0), at(counts, most), at(counts, 2 * most)
    for index in range(len(indices)):
        line, own_levels = at(lines, indices[index] * lines.shape[1]), levels[index]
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
                    if gini_unit is None:
                        fine_sum += table[count]
                    else:
                        squares[level] += count * count
            start = starts[contexts[context]]
            members, size = at(rows, start), starts[contexts[context + 1]] - start
            for position in range(own_levels if own_levels <= size else size):
                level = position if own_levels <= size else np.intp(line[members[position]])
                if gini_unit is None:
                    coarse_sum += table[coarse[level]]
                elif coarse[level]:
                    fine_sum += int(squares[level] / coarse[level] * gini_unit)
                coarse[level] = squares[level] = 0
        sums[COARSE, places[index]], sums[FINE, places[index]] = coarse_sum, fine_sum
