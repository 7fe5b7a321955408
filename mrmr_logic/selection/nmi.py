"""The NMI filter: keep the relevant features that no more relevant one accounts for.

NMI(A,B) = I(A;B) / min(H(A), H(B)). After the paper Local Bayesian network structure learning
for high-dimensional data, as applybn's manual describes it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Indices, Mask
from ..engine.interface import Engine
from ..engine.measures import normalized_information
from ..progress import tracked
from .criterion import TOLERANCE


class Filtering(NamedTuple):
    relevance: Floats
    kept: Mask
    removers: Indices
    """For each feature, the most relevant one that removes it, or -1."""
    overlaps: Floats
    """Its NMI with that one."""

    def removals(self) -> Iterator[tuple[int, int, float]]:
        """Each removed feature in column order, with its remover and their overlap."""
        removed = np.flatnonzero(self.removers >= 0)
        fields = (removed, self.removers[removed], self.overlaps[removed])
        return zip(*(field.tolist() for field in fields), strict=True)


def filter_features(engine: Engine, threshold: float) -> Filtering:
    """A feature that has been removed still removes others, so column order has no effect."""
    relevance = engine.measure(normalized_information, engine.target)
    bar = relevance + TOLERANCE
    kept = relevance > threshold + TOLERANCE
    removers, overlaps = np.full(engine.width, -1), np.zeros(engine.width)
    for by in tracked(np.argsort(-relevance, kind="stable")[: kept.sum()].tolist(), "Filtering"):
        weaker = np.flatnonzero(kept & (relevance[by] > bar))
        if not len(weaker):
            break
        overlaps[weaker] = engine.measure(normalized_information, engine.variable(by), weaker)
        removed = weaker[overlaps[weaker] > bar[weaker]]
        kept[removed], removers[removed] = False, by
    return Filtering(relevance, kept, removers, overlaps)
