"""What a criterion is, and the two ways in which most of them save work."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import islice
from typing import ClassVar, NamedTuple

import numpy as np

from ..engine import measures
from ..engine.arrays import Floats, Indices, Mask
from ..engine.compiling import kernel
from ..engine.groups import Variable, constant
from ..engine.interface import Engine
from ..engine.local import Measure

# Rounding must not decide what is a tie on paper, or what is zero on paper.
TOLERANCE = 1e-12
_CONTEXTS_AT_ONCE = 16


class Step(NamedTuple):
    column: int
    score: float
    redundancy: float | None = None


class Criterion(ABC):
    """The state of one greedy run: the features picked so far, and how it scores the rest."""

    measure: "staticmethod[..., Floats]"
    """What it asks of the engine about each candidate, with the picks as the context."""
    needs_relevance: ClassVar[bool] = True
    """Whether the first pick needs a positive score."""
    stops: ClassVar[bool] = False
    """Whether the later ones do."""
    tolerance: ClassVar[float] = TOLERANCE

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.remaining = np.ones(engine.width, bool)
        self.picks: list[int] = []
        self.members: list[Variable] = []

    @abstractmethod
    def later_scores(self, among: Mask) -> Floats:
        """Scores after the first pick: exact for the best `among`, and lower for its rivals."""

    def first_scores(self) -> Floats:
        return self.relevance

    @cached_property
    def relevance(self) -> Floats:
        return self.alone(measures.joint_information)

    def alone(self, measure: Measure) -> Floats:
        """A measure of each feature by itself."""
        return self.engine.measure(measure, constant(self.engine.height))

    def best(self, among: Mask) -> Step:
        """The best of some remaining features. The leftmost wins a tie."""
        scores = self.later_scores(among) if self.picks else self.first_scores()
        column = _leftmost_best(scores, among, self.tolerance)
        score = float(scores[column])
        return Step(column, score if abs(score) > self.tolerance else 0.0)

    def judge(self, column: int) -> Step:
        """The step that a remaining feature would make."""
        among = np.zeros(self.engine.width, bool)
        among[column] = True
        return self.best(among)

    def pick(self, column: int) -> None:
        self.remaining[column] = False
        self.picks.append(column)
        self.members.append(self.engine.variable(column))

    def _measure_each(
        self, contexts: Iterable[Variable], columns: Indices | None = None
    ) -> Iterator[Floats]:
        waiting = iter(contexts)
        while batch := list(islice(waiting, _CONTEXTS_AT_ONCE)):
            yield from self.engine.measure_each(self.measure, batch, columns)


@kernel
def _leftmost_best(scores: Floats, among: Mask, tolerance: float) -> int:
    """Nothing checks the bounds, so `among` must hold a column."""
    best = -np.inf
    for column in range(len(scores)):
        if among[column] and scores[column] > best:
            best = scores[column]
    column = 0
    while not (among[column] and scores[column] >= best - tolerance):
        column += 1
    return column


class RunningSum(Criterion):
    """A sum over the picks, to which each new pick adds only its own terms."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._total = np.zeros(engine.width)
        self._covered = 0

    def contexts(self, index: int) -> Iterable[Variable]:
        """The contexts whose terms the pick at `index` adds."""
        return [self.members[index]]

    def later_scores(self, among: Mask) -> Floats:
        for index in range(self._covered, len(self.members)):
            for terms in self._measure_each(self.contexts(index)):
                self._total += terms
        self._covered = len(self.members)
        return self._total


class LazyMinimum(Criterion):
    """A minimum over the picks. It can only fall, so a partial one is an upper bound (Fleuret).

    A feature sleeps on its bound until that could win. It is then brought up to date and kept so:
    a call of the engine costs more than many columns do, so features wake in growing batches.
    """

    stops = True
    capped_by_relevance: ClassVar[bool] = False
    _FIRST_BATCH, _GROWTH = 64, 3

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._awake = 0
        self._covered = 0

    @cached_property
    def _bounds(self) -> Floats:
        """Every feature's minimum covers at least the first pick, or the relevance that caps it."""
        if self.capped_by_relevance:
            return self.relevance.copy()
        return self.engine.measure(self.measure, self.members[0])

    @cached_property
    def _queue(self) -> Indices:
        """The features in the order in which they wake."""
        return np.argsort(-self._bounds)

    def later_scores(self, among: Mask) -> Floats:
        bounds, queue = self._bounds, self._queue
        self._lower(queue[: self._awake], self._covered)
        self._covered = len(self.members)
        while self._awake < len(queue):
            awake = queue[: self._awake]
            best = bounds[awake[among[awake]]].max(initial=-np.inf)
            if bounds[queue[self._awake]] < best - self.tolerance:
                break
            self._awake = max(self._FIRST_BATCH, self._GROWTH * self._awake)
            if 2 * self._awake > len(queue):  # The engine would scan them all anyway.
                self._awake = len(queue)
            self._lower(queue[len(awake) : self._awake], 0 if self.capped_by_relevance else 1)
        return bounds

    def _lower(self, columns: Indices, covered: int) -> None:
        if len(columns) and covered < len(self.members):
            found = self._measure_each(self.members[covered:], columns)
            self._bounds[columns] = reduce(np.minimum, found, self._bounds[columns])
