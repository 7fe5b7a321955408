"""Run a scan: choose the kernel for each column, and share the work among threads.

For each column X, a scan sums a weight over the cells of X by context (`COARSE`), and over those
of X by context by class (`FINE`). A Gini scan instead sums, into `FINE`, each class count squared
over its coarse cell's count.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Protocol

import numpy as np

from .arrays import Array, Indices
from .codes import Codes
from .groups import Groups
from .lined import Lined
from .threads import spread, worth
from .tiled import Tiled
from .tiles import MOST_LEVELS
from .weights import Weights

# A vector with fewer columns than this in its lanes loses to counting them one by one.
_FEWEST_LANES = 8
# A table with fewer cells is not worth the wait for the tile kernels to compile.
_FEWEST_CELLS = 20_000


class Family(Protocol):
    """Some of a scanner's columns, arranged for one kernel."""

    def cost(self, groups: Groups) -> int:
        """Roughly how many cells could be counted one by one in the time that a scan takes."""

    def tasks(
        self, groups: Groups, weights: Weights, sums: list[Array], threads: int
    ) -> Iterable[Callable[[], None]]:
        """Work that adds to `sums[0]`. Tasks that share columns append further sums to add to."""


class Scanner:
    def __init__(self, codes: Codes, columns: Indices, threads: int) -> None:
        self.columns, self._threads = columns, threads
        levels = codes.levels[columns]
        places = levels.argsort(kind="stable")
        few = int(np.count_nonzero(levels <= MOST_LEVELS))
        if few < _FEWEST_LANES or codes.width * codes.height < _FEWEST_CELLS:
            few = 0
        self._families: list[Family] = []
        if few:
            self._families.append(Tiled(codes, columns[places[:few]], places[:few], threads))
        if few < len(columns):
            self._families.append(Lined(codes, columns[places[few:]], places[few:]))

    def cost(self, groups: Groups) -> int:
        return sum([family.cost(groups) for family in self._families])

    def scan(self, groups: Groups, weights: Weights) -> Array:
        """The coarse and the fine sum of each column."""
        threads = worth(self._threads, self.cost(groups))
        sums = [np.zeros((2, len(self.columns)), np.int64)]
        tasks = [
            task
            for family in self._families
            for task in family.tasks(groups, weights, sums, threads)
        ]
        spread(operator.call, tasks, threads)
        return reduce(np.add, sums)
