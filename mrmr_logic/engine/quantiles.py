"""Logtalk's equal-frequency cuts, without sorting whole columns."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Floats, Indices, Mask
from .compiling import kernel
from .lanes import at

_LONG_LINE = 4096
_BUCKETS = 2048
_SAMPLE = 256


class Quantiles(NamedTuple):
    cuts: Floats
    """Infinity stands for each cut that Logtalk drops. Repeats stay: an empty bin is harmless."""
    incomplete: Mask
    collapsed: Mask
    """The lines that vary, and yet have no cut."""


def quantiles(lines: Floats, bins: int) -> Quantiles:
    incomplete, present = np.zeros(len(lines), bool), np.array([[lines.shape[1]]])
    if np.isnan(lines.min()):
        gaps = np.isnan(lines).sum(1, keepdims=True)
        incomplete, present = gaps[:, 0] > 0, np.maximum(present - gaps, 1)
    used = np.minimum(present, min(bins, lines.shape[1]))
    steps = np.minimum(np.arange(used.max() + 1), used)
    # The least value, the cuts, and the greatest.
    found = _select(lines, np.maximum(-(-steps * present // used) - 1, 0))
    cuts = np.where(found[:, 1:-1] < found[:, -1:], found[:, 1:-1], np.inf)
    return Quantiles(cuts, incomplete, (found[:, 0] < found[:, -1]) & ~(found[:, 1] < found[:, -1]))


def enough_bins(line: Floats) -> int:
    """The fewest equal-frequency bins that put a cut below the line's greatest value."""
    present = line[~np.isnan(line)]
    return -(-len(present) // int(np.count_nonzero(present < present.max())))


def _select(lines: Floats, ranks: Indices) -> Floats:
    """The values that sorting would put at some ranks, given for each line or once for all."""
    if lines.shape[1] < max(_LONG_LINE, 32 * ranks.shape[1]):
        return np.sort(lines)[np.arange(len(lines))[:, None], ranks]
    ranks = np.broadcast_to(ranks, (len(lines), ranks.shape[1])).copy()
    samples = np.sort(lines[:, :: lines.shape[1] // _SAMPLE])
    kept, buckets = np.empty(lines.shape[1]), np.empty(lines.shape[1], np.uint16)
    counts, found = np.empty(_BUCKETS, np.intp), np.empty(ranks.shape)
    for index, line in enumerate(lines):
        sample = samples[index]
        near = kept[: _sift(line, sample, ranks[index], buckets, counts, kept)]
        near.sort()
        found[index] = near[ranks[index]]
    return found


@kernel
def _sift(
    line: Floats, sample: Floats, ranks: Indices, buckets: Array, counts: Indices, kept: Floats
) -> int:
    """Keep only the buckets of values that hold the ranks, and make those ranks among the kept.

    The buckets span most of a sorted sample. At worst there is one, and all values are kept.
    """
    cells, own, last = at(line, 0), at(buckets, 0), len(sample) - 1
    while last and sample[last] != sample[last]:
        last -= 1
    low = sample[last >> 7]
    scale = _BUCKETS / (sample[last - (last >> 7)] - low)
    for row in range(len(line)):
        bucket = (cells[row] - low) * scale if 0 < scale < np.inf else 0.0
        bucket = bucket if bucket < _BUCKETS - 1 else _BUCKETS - 1  # NaN goes last, as it sorts.
        own[row] = np.int32(bucket if bucket > 0 else 0)
    for index in range(_BUCKETS):
        counts[index] = 0
    for row in range(len(line)):
        counts[own[row]] += 1
    placed = below = dropped = size = 0
    for index in range(_BUCKETS):
        count, counts[index] = counts[index], 0
        below += count
        while placed < len(ranks) and ranks[placed] < below:
            ranks[placed] -= dropped
            placed, counts[index] = placed + 1, 1
        dropped += 0 if counts[index] else count
    for row in range(len(line)):
        kept[np.uintp(size)] = cells[row]
        size += counts[own[row]]
    return size
