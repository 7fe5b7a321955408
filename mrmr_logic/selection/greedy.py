"""The one greedy loop."""

from collections.abc import Sequence
from typing import NamedTuple

from ..progress import tracked
from .criterion import Criterion, Step


class Selection(NamedTuple):
    steps: list[Step]
    rejected: Step | None = None
    """The best feature left, if the loop stopped because its score was not positive."""


def select(
    criterion: Criterion, budget: int | None, *, positive: bool = False, forced: Sequence[int] = ()
) -> Selection:
    """Pick the forced features, and then the best one left, up to `budget` in all."""
    steps: list[Step] = []
    width = criterion.engine.width
    for index in tracked(range(min(width, budget or width)), "Selecting"):
        if index < len(forced):
            step = criterion.judge(forced[index])
        else:
            step = criterion.best(criterion.remaining)
            demanding = positive or (criterion.stops if steps else criterion.needs_relevance)
            if demanding and step.score <= 0:
                return Selection(steps, step)
        criterion.pick(step.column)
        steps.append(step)
    return Selection(steps)
