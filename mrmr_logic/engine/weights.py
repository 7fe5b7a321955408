"""What a cell of a contingency table adds to a sum, in fixed point.

Integer sums are exact in any order, so no result depends on how rows, groups or columns are
shared among threads, and columns that differ only in their labels tie exactly.
"""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .tiles import MOST_LEVELS


class Weights(NamedTuple):
    table: Array
    """`n * log2(n) * unit` for each count `n`, padded to cover any that a queue can hold."""
    unit: float


def weights(height: int) -> Weights:
    """The finest weights whose sums over `height` rows fit in 62 bits."""
    unit = 2.0 ** (62 - math.ceil(math.log2(height * math.log2(height + 2) + 1)))
    counts = np.arange(max(height + 1, MOST_LEVELS), dtype=np.float64).clip(1, height)
    return Weights((np.log2(counts) * counts * unit).astype(np.int64), unit)
