"""The NMI filter: keep the relevant features that no more relevant one accounts for.

NMI(A,B) = I(A;B) / min(H(A), H(B)). After the paper Local Bayesian network structure learning
for high-dimensional data, as applybn's manual describes it.
"""

from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Mask
from ..engine.interface import Engine
from ..engine.measures import normalized_information
from ..progress import tracked
from .criterion import TOLERANCE


class Removal(NamedTuple):
    column: int
    by: int
    overlap: float


class Filtering(NamedTuple):
    relevance: Floats
    kept: Mask
    removals: list[Removal]
    """In column order, each with the most relevant feature that removes it."""


def filter_features(engine: Engine, threshold: float) -> Filtering:
    """A feature that has been removed still removes others, so column order has no effect."""
    relevance = engine.measure(normalized_information, engine.target)
    bar = relevance + TOLERANCE
    kept = relevance > threshold + TOLERANCE
    removals = []
    for by in tracked(np.argsort(-relevance, kind="stable")[: kept.sum()].tolist(), "Filtering"):
        weaker = np.flatnonzero(kept & (relevance[by] > bar))
        if not len(weaker):
            break
        overlap = engine.measure(normalized_information, engine.variable(by), weaker)
        for index in np.flatnonzero(overlap > bar[weaker]).tolist():
            kept[weaker[index]] = False
            removals.append(Removal(int(weaker[index]), by, float(overlap[index])))
    return Filtering(relevance, kept, sorted(removals))
