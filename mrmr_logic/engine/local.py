"""The engine over codes that are held in this process."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from . import logtalk
from .arrays import Array, Floats, Indices, Mask
from .codes import BYTE_LEVELS, Codes
from .groups import Groups, Variable, constant, group, ungrouped
from .scanner import Scanner
from .threads import shares, spread, worth

Measure: TypeAlias = Callable[["LocalEngine", Variable, Mask], Floats]


class LocalEngine:
    def __init__(self, codes: Codes, target: Variable, threads: int) -> None:
        self.codes, self.target, self.threads = codes, target, threads
        self.width, self.height = codes.width, codes.height
        self.scanner = Scanner(codes, threads)
        self.one_class = ungrouped(self.height)
        self.classes = group(target, self.one_class)
        # Sums of weights. An entropy is the weight of all rows, less a sum, in units of a bit.
        self.all_rows = int(self.scanner.weights.table[-1])
        self.target_sum = self.weigh(self.classes.starts)
        self.bit = self.scanner.weights.unit * self.height

    def __reduce__(self) -> tuple[type, tuple[Codes, Variable, int]]:
        return LocalEngine, (self.codes, self.target, self.threads)

    def variable(self, column: int) -> Variable:
        return Variable(self.codes.line(column), int(self.codes.levels[column]))

    def measure(self, measure: Measure, context: Variable, wanted: Mask) -> Floats:
        return measure(self, context, wanted)

    def measure_each(
        self, measure: Measure, contexts: Sequence[Variable], wanted: Mask
    ) -> Sequence[Floats]:
        cells = self.height * np.count_nonzero(wanted)
        threads = worth(self.threads, int(cells)) if len(contexts) >= self.threads else 1
        return spread(lambda context: measure(self, context, wanted), contexts, threads)

    def logtalk_information(
        self, other: Variable, columns: Indices, *, other_first: bool
    ) -> tuple[Floats, Indices]:
        codes = self.codes
        levels = codes.levels[columns]
        tabled = (levels <= BYTE_LEVELS) & logtalk.fits_a_table(levels, other)
        information, occupied = np.empty(len(columns)), np.empty(len(columns), np.intp)

        def tabulate(places: Indices) -> None:
            found = np.empty(len(places)), np.empty(len(places), np.intp)
            logtalk.from_tables(
                codes.narrow, codes.levels, columns[places], *other, other_first, *found
            )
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
        return int(self.scanner.weights.table[starts[1:] - starts[:-1]].sum())

    @cached_property
    def own_sums(self) -> Array:
        """For every column, its sum alone and its sum by class."""
        return self.scanner.scan(self.by_class(constant(self.height)), np.ones(self.width, bool))
