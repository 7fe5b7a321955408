"""The engine over codes that are held in this process."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np

from . import logtalk
from .arrays import Array, Floats, Indices
from .codes import BYTE_LEVELS, Codes
from .groups import Groups, Variable, group, ungrouped
from .scanner import Scanner
from .threads import shares, spread, worth
from .weights import entropy_weights, finest_unit

Measure: TypeAlias = Callable[["LocalEngine", Scanner, Variable], Floats]


class LocalEngine:
    def __init__(self, codes: Codes, target: Variable, threads: int) -> None:
        self.codes, self.target, self.threads = codes, target, threads
        self.width, self.height = codes.width, codes.height
        self.one_class = ungrouped(self.height)
        self.classes = group(target, self.one_class)
        # Sums of weights. An entropy is the weight of all rows, less a sum, in units of a bit.
        self.weights, self.unit = entropy_weights(self.height), finest_unit(self.height)
        self.all_rows = int(self.weights.table[-1])
        self.target_sum = self.weigh(self.classes.starts)
        self.bit = self.unit * self.height
        self._latest: Scanner | None = None

    def __reduce__(self) -> tuple[type, tuple[Codes, Variable, int]]:
        return LocalEngine, (self.codes, self.target, self.threads)

    def variable(self, column: int) -> Variable:
        return Variable(self.codes.line(column), int(self.codes.levels[column]))

    def measure(
        self, measure: Measure, context: Variable, columns: Indices | None = None
    ) -> Floats:
        return self.measure_each(measure, [context], columns)[0]

    def measure_each(
        self, measure: Measure, contexts: Sequence[Variable], columns: Indices | None = None
    ) -> Sequence[Floats]:
        if columns is not None and 2 * len(columns) > self.width:  # Not worth packing apart.
            return [values[columns] for values in self.measure_each(measure, contexts)]
        scanner = self._every_column if columns is None else self._scanner_of(columns)
        threads = 1
        if len(contexts) >= self.threads:
            threads = worth(self.threads, len(contexts) * scanner.cost(self.classes))
        return spread(partial(measure, self, scanner), contexts, threads)

    def logtalk_information(
        self, other: Variable, columns: Indices, *, other_first: bool
    ) -> tuple[Floats, Indices]:
        codes = self.codes
        levels = codes.levels[columns]
        tabled = (levels <= BYTE_LEVELS) & logtalk.fits_a_table(levels, other)
        information, occupied = np.empty(len(columns)), np.empty(len(columns), np.intp)

        def tabulate(places: Indices) -> None:
            found = logtalk.from_tables(codes, columns[places], other, other_first)
            information[places], occupied[places] = found

        def sort(place: int) -> None:
            own = self.variable(columns[place])
            pair = (other, own) if other_first else (own, other)
            information[place] = logtalk.from_sorting(*pair)
            occupied[place] = np.count_nonzero(np.bincount(own.codes))

        threads = worth(self.threads, len(columns) * self.height)
        places = np.flatnonzero(tabled)
        spread(tabulate, [places[share] for share in shares(len(places), threads)], threads)
        spread(sort, np.flatnonzero(~tabled).tolist(), threads)
        return information, occupied

    def by_class(self, context: Variable) -> Groups:
        return group(context, self.classes)

    def weigh(self, starts: Indices) -> int:
        """The sum of the weights of the runs of rows between `starts`."""
        return int(self.weights.table[starts[1:] - starts[:-1]].sum())

    def own_sums(self, scanner: Scanner) -> Array:
        """For each of a scanner's columns, its sum alone and its sum by class."""
        sums = self._own_sums
        return sums if scanner is self._every_column else sums[:, scanner.columns]

    @cached_property
    def _own_sums(self) -> Array:
        in_one_context = self.classes._replace(contexts=np.array([0, len(self.classes.starts) - 1]))
        return self._every_column.scan(in_one_context, self.weights)

    @cached_property
    def _every_column(self) -> Scanner:
        return Scanner(self.codes, np.arange(self.width), self.threads)

    def _scanner_of(self, columns: Indices) -> Scanner:
        """The same few columns are often asked about at step after step, so they stay packed."""
        scanner = self._latest
        if scanner is None or not np.array_equal(scanner.columns, columns):
            scanner = self._latest = None  # Frees its tiles before the next are packed.
            scanner = self._latest = Scanner(self.codes, columns, self.threads)
        return scanner
