"""What a cell of a contingency table adds to a sum, in fixed point.

Integer sums are exact in any order, so no result depends on how rows, groups or columns are
shared among threads, and columns that differ only in their labels tie exactly.
"""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .tiles import MOST_LEVELS

# A scan's two sums.
COARSE, FINE = range(2)


class Weights(NamedTuple):
    table: Array
    """`n * log2(n) * unit` for each count `n`, padded to cover any that a queue can hold."""
    gini_unit: float | None = None
    """The unit, if the scan is for Gini's impurity and so has no use for the table."""


def finest_unit(height: int) -> float:
    """The finest unit in which the sums over `height` rows fit in 62 bits."""
    return 2.0 ** (62 - math.ceil(math.log2(height * math.log2(height + 2) + 1)))


def entropy_weights(height: int) -> Weights:
    counts = np.minimum(np.arange(max(height + 1, MOST_LEVELS), dtype=np.float64), height)
    counts[0] = 1
    return Weights((np.log2(counts) * counts * finest_unit(height)).astype(np.int64))
