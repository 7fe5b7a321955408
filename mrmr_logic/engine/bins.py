"""Where the bins of each discretization lie."""

import sys
from typing import Literal, NamedTuple

import numpy as np

from .arrays import Array, Floats, Indices
from .extent import Extent

Method = Literal["categorical", "equal_width", "equal_frequency", "uniform", "praznik"]


class Binning(NamedTuple):
    """A discretization: Logtalk's three, scikit-learn's `uniform`, or praznik's widened bins."""

    method: Method
    bins: int = 0
    adaptive: bool = False
    """Whether a column that equal-frequency cuts would leave in one bin gets more bins."""


CATEGORICAL = Binning("categorical")
_MOST_LISTED = 100_000


class Ruler(NamedTuple):
    """A value's bin is `floor((value / scale - origin) / span * bins)`, clipped."""

    scale: Floats
    origin: Floats
    span: Floats
    bins: float

    def marks(self, gap_codes: Floats) -> tuple[Floats, float]:
        """The ruler as `encoding.by_ruler` takes it."""
        return np.array((self.scale, self.origin, self.span, gap_codes)), self.bins


def logtalk_ruler(limits: Extent, bins: int) -> Ruler:
    """Logtalk scales a column that straddles zero, so that its span cannot overflow."""
    low, high = limits.low, limits.high
    scale = np.where((low < 0) & (high > 0), np.maximum(-low, high), 1.0)
    origin = low / scale
    return Ruler(scale, origin, high / scale - origin, float(min(bins, sys.float_info.max)))


def praznik_ruler(limits: Extent, bins: int) -> Ruler:
    """praznik widens the range by a thousandth at each end, unless an end is tiny or huge."""
    low, high = limits.low, limits.high
    sizes = np.abs((low, high))
    ordinary = ((sizes > 1e-14) & (sizes < 1e300)).all(0)
    scale = _overflow_guard(sizes)
    low, high = low / scale, high / scale
    low = low - (high - low) / 1000 * ordinary
    high = high + (high - low) / 1000 * ordinary
    return Ruler(scale, low, high - low, float(bins))


def uniform_edges(low: Floats, high: Floats, bins: int) -> Floats:
    """The inner edges of equal bins, as `numpy.linspace` places them."""
    scale = _overflow_guard(np.abs((low, high)))[:, None]
    low, high = low[:, None] / scale, high[:, None] / scale
    edges: Floats = (np.arange(1, bins) * ((high - low) / bins) + low) * scale
    return edges


def _overflow_guard(sizes: Floats) -> Floats:
    """Halving is exact, and keeps the difference of any two doubles finite."""
    return np.where(sizes.max(0) > sys.float_info.max / 2, 2.0, 1.0)


class Fit(NamedTuple):
    """How some columns were binned. `marks` has a line for each: its cuts, or its two ends."""

    places: Indices
    binning: Binning
    marks: Array

    def cut_points(self, index: int) -> list[float]:
        marks = self.marks[index]
        if self.binning.method != "equal_frequency":
            if self.binning.bins > _MOST_LISTED:
                raise ValueError(f"the edges of over {_MOST_LISTED:,} bins are too many to list")
            ends = marks.astype(np.float64)
            marks = uniform_edges(ends[:1], ends[1:], self.binning.bins if ends[0] < ends[1] else 1)
        return sorted({mark for mark in marks.ravel().tolist() if mark < np.inf})
