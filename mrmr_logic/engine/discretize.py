"""Turn columns of numbers into codes. NaN, where a caller lets it in, is a last category."""

from dataclasses import dataclass, replace

import numpy as np

from . import encoding
from .arrays import Array, Floats, Indices, Mask
from .bins import (
    CATEGORICAL,
    Binning,
    Fit,
    Ruler,
    enough_bins,
    logtalk_ruler,
    praznik_ruler,
    quantile_cuts,
    uniform_edges,
)
from .codes import Codes
from .columns import Chunk, Columns
from .distinct import rank
from .lanes import aligned_bytes
from .summary import Extent, extent, whole

# Up to this many bins or consecutive integers are their own codes. Past it, the occupied ones are
# renumbered, because the counting pays for every level. A power of two, so that a ruler is exact.
FEW_LEVELS = 64


@dataclass(frozen=True, slots=True)
class Job:
    """Columns to discretize, and the places in `codes` to which they go."""

    source: Columns
    codes: Codes
    places: Indices
    threads: int

    def select(self, which: Mask) -> "Job":
        return replace(self, source=self.source.select(which), places=self.places[which])


def discretize(job: Job, binning: Binning, limits: Extent | None = None) -> list[Fit]:
    """Write the job's codes, and say how its columns were binned."""
    source = job.source
    if source.values.dtype == object:
        return [fit for index in range(source.width) for fit in _exactly(job, index, binning)]
    if binning.method == "equal_frequency" and source.values.dtype.kind == "f":
        return _equal_frequency(job, binning)
    limits = limits or extent(source, job.threads)
    inexact = limits.inexact(source)
    if inexact.any():
        fits = [fit for index in np.flatnonzero(inexact).tolist() for fit in _exactly(job, index, binning)]
        return fits + discretize(job.select(~inexact), binning, limits.select(~inexact))
    match binning.method:
        case "categorical":
            _categorical(job, limits)
            return []
        case "equal_frequency":
            return _equal_frequency(job, binning)
        case "uniform":
            edges = uniform_edges(limits.low, limits.high, binning.bins)
            _apply_cuts(job, np.nextafter(edges, -np.inf), limits.incomplete)
        case "equal_width":
            _apply_ruler(job, logtalk_ruler(limits, binning.bins), limits.incomplete)
        case "praznik":
            _apply_ruler(job, praznik_ruler(limits, binning.bins), limits.incomplete)
    return [Fit(job.places, binning, np.array((limits.low, limits.high)).T)]


def _categorical(job: Job, limits: Extent) -> None:
    compact = (limits.high < limits.low + FEW_LEVELS) & (np.abs(limits.low) < 2.0**52)
    compact &= whole(job.source, limits, job.threads)
    if compact.all():
        _count_from_least(job, limits)
        return
    _count_from_least(job.select(compact), limits.select(compact))
    rest = job.select(~compact)

    def encode(chunk: Chunk) -> None:
        rest.codes.put(rest.places[chunk.columns], *rank(rest.source.lines(chunk)))

    rest.source.visit(encode, job.threads, whole_columns=True)


def _count_from_least(job: Job, limits: Extent) -> None:
    source, codes = job.source, job.codes
    levels = limits.high - limits.low + 1
    codes.levels[job.places] = levels + limits.incomplete
    lows = limits.low.astype(np.int64).astype(np.uint8)

    def encode(chunk: Chunk) -> None:
        columns, top = chunk.columns, chunk.rows.start
        view = source.view(chunk) if source.values.dtype.kind != "f" else None
        if view is not None:
            lines = _low_bytes(view, source.by_rows)
            encoding.by_offset(lines, lows[columns], codes.narrow, job.places[columns], top)
            return
        origin = limits.low[columns]
        ruler = Ruler(
            np.ones_like(origin), origin, np.full_like(origin, FEW_LEVELS), FEW_LEVELS * 1.0
        )
        lines = source.lines(chunk)
        encoding.by_ruler(lines, *ruler, levels[columns], codes.narrow, job.places[columns], top)

    source.visit(encode, job.threads)


def _low_bytes(lines: Array, by_rows: bool) -> Array:
    if not by_rows:
        return lines.astype(np.uint8, order="C")
    rows, transposed = aligned_bytes(*lines.T.shape), np.empty(lines.shape, np.uint8)
    np.copyto(rows, lines.T, casting="unsafe")
    encoding.transpose_bytes(rows, transposed)
    return transposed


def _apply_ruler(job: Job, ruler: Ruler, incomplete: Mask) -> None:
    few = ruler.bins <= FEW_LEVELS
    missing = np.full(job.source.width, ruler.bins if few else np.nan)
    if few:
        job.codes.levels[job.places] = incomplete + int(ruler.bins)

    def encode(chunk: Chunk) -> None:
        lines, columns = job.source.lines(chunk), chunk.columns
        part = (ruler.scale[columns], ruler.origin[columns], ruler.span[columns], ruler.bins)
        if few:
            target = (job.codes.narrow, job.places[columns], chunk.rows.start)
            encoding.by_ruler(lines, *part, missing[columns], *target)
            return
        bins = np.empty_like(lines)
        encoding.by_ruler(lines, *part, missing[columns], bins, np.arange(len(bins)), 0)
        job.codes.put(job.places[columns], *rank(bins))

    job.source.visit(encode, job.threads, whole_columns=not few)


def _apply_cuts(job: Job, cuts: Floats, incomplete: Mask) -> None:
    def encode(chunk: Chunk) -> None:
        columns = chunk.columns
        lines = job.source.lines(chunk)
        _cut(lines, cuts[columns], incomplete[columns], job.codes, job.places[columns])

    job.source.visit(encode, job.threads, whole_columns=True)


def _cut(lines: Floats, cuts: Floats, incomplete: Mask, codes: Codes, places: Indices) -> None:
    if cuts.shape[1] < FEW_LEVELS:
        codes.levels[places] = incomplete + (cuts.shape[1] + 1)
        encoding.by_cuts(lines, cuts, codes.narrow, places, 0)
        return
    bins = np.array([np.searchsorted(*both) for both in zip(cuts, lines, strict=True)], np.float64)
    bins[np.isnan(lines)] = np.nan
    codes.put(places, *rank(bins))


def _equal_frequency(job: Job, binning: Binning) -> list[Fit]:
    def fit(chunk: Chunk) -> list[Fit]:
        return _fit_quantiles(
            job.source.lines(chunk), binning, job.codes, job.places[chunk.columns]
        )

    return [
        each for fits in job.source.visit(fit, job.threads, whole_columns=True) for each in fits
    ]


def _fit_quantiles(lines: Floats, binning: Binning, codes: Codes, places: Indices) -> list[Fit]:
    ordered = np.sort(lines, axis=1)
    incomplete = np.isnan(ordered[:, -1])
    present = np.full(len(lines), lines.shape[1])
    present[incomplete] -= np.isnan(ordered[incomplete]).sum(1)
    cuts = quantile_cuts(ordered, present, binning.bins)
    _cut(lines, cuts, incomplete, codes, places)
    fits = [Fit(places, binning, cuts)]
    if binning.adaptive and cuts.size:
        varies = ordered[:, 0] < ordered[np.arange(len(lines)), present - 1]
        for index in np.flatnonzero(varies & np.isinf(cuts[:, 0])):
            finer = Binning("equal_frequency", enough_bins(ordered[index], int(present[index])))
            one = slice(index, index + 1)
            fits += _fit_quantiles(lines[one], finer, codes, places[one])
    return fits


def _exactly(job: Job, index: int, binning: Binning) -> list[Fit]:
    """Discretize integers that no double holds, through doubles that fall in the same bins."""
    numbers = job.source.column(index).astype(object)
    present = numbers == numbers
    values, ranks = np.unique(numbers[present], return_inverse=True)
    low, high = values[0], values[-1]
    doubles = np.full((len(numbers), 1), np.nan)
    by_rank = binning.method == "equal_frequency" or binning == CATEGORICAL
    doubles[present, 0] = ranks if by_rank else numbers[present] - (0 if low < 0 < high else low)
    fits = discretize(Job(Columns(doubles), job.codes, job.places[index : index + 1], 1), binning)
    if not by_rank:
        return [fit._replace(marks=np.array([[low, high]])) for fit in fits]
    return [
        fit._replace(marks=values[None, fit.marks[fit.marks < np.inf].astype(int)]) for fit in fits
    ]
