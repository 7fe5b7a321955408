"""Whether a feature's relevance is more than chance would give: the G-test."""

import math

from .record import Record, Step

SIGNIFICANCE = 0.05


def by_chance(record: Record, classes: int) -> set[int]:
    """The ranks, counted from 1, of the picks that pure noise could match.

    A pick is the best of many candidates, so the level is shared among them (Bonferroni).
    """
    occupied = dict(zip(record.features, record.occupied, strict=True))

    def is_doubtful(step: Step) -> bool:
        statistic = 2 * record.usable_count * step.relevance * math.log(2)
        freedom = (occupied[step.feature] - 1) * (classes - 1)
        return chi_squared_tail(statistic, freedom) > SIGNIFICANCE / len(record.features)

    return {rank for rank, step in enumerate(record.trace, 1) if is_doubtful(step)}


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """
    >>> round(chi_squared_tail(3.841, 1), 4), round(chi_squared_tail(18.307, 10), 4)
    (0.05, 0.05)
    """
    if statistic <= 0 or not freedom:
        return 1.0
    half = statistic / 2
    powers = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return sum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)
