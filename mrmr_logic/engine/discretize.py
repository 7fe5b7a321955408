"""Turn columns of numbers into codes. NaN, where a caller lets it in, is a last category."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from . import encoding
from .arrays import Array, Floats, Indices, Mask
from .bins import CATEGORICAL, Binning, Fit, Ruler, logtalk_ruler, praznik_ruler, uniform_edges
from .codes import Codes
from .columns import Chunk, Columns, Strip, strip_of
from .distinct import rank
from .extent import Extent, extent
from .lanes import SQUARE, aligned
from .quantiles import enough_bins, quantiles
from .summary import whole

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

    @contextlib.contextmanager
    def outlet(self, chunk: Chunk, strip: Strip) -> Iterator[tuple[Array, Indices]]:
        """Rows are encoded as they lie, and only the bytes that come out are transposed."""
        offsets = self.places[chunk.columns] * self.codes.height + chunk.rows.start
        if not strip.by_rows:
            yield self.codes.narrow, offsets
            return
        rows = aligned(strip.lines, len(offsets))
        yield rows, np.arange(0, rows.size, len(offsets))
        encoding.write_columns(rows, self.codes.narrow, offsets, aligned(2 * SQUARE))


def discretize(job: Job, binning: Binning, limits: Extent | None = None) -> list[Fit]:
    """Write the job's codes, and say how its columns were binned."""
    source, is_float = job.source, job.source.values.dtype.kind == "f"
    if source.values.dtype == object:
        return _exactly(job, binning)
    if is_float and binning.method == "equal_frequency":
        return _equal_frequency(job, binning)
    if not is_float and binning == CATEGORICAL:
        limits = extent(source, job.threads, low_bytes=job.outlet)
    limits = limits or extent(source, job.threads)
    if (inexact := limits.inexact(source)).any():
        fits = _exactly(job.select(inexact), binning)
        if not inexact.all():
            fits += discretize(job.select(~inexact), binning, limits.select(~inexact))
        return fits
    match binning.method:
        case "categorical":
            _categorical(job, limits)
            return []
        case "equal_frequency":
            return _equal_frequency(job, binning)
        case "uniform":
            _uniform(job, limits, binning.bins)
        case "equal_width":
            _equal_width(job, logtalk_ruler(limits, binning.bins), limits.incomplete)
        case "praznik":
            _equal_width(job, praznik_ruler(limits, binning.bins), limits.incomplete)
    return [Fit(job.places, binning, np.array((limits.low, limits.high)).T)]


def _categorical(job: Job, limits: Extent) -> None:
    """Close whole numbers are counted from their least, and others are ranked.

    The codes of integers already hold their low bytes.
    """
    close = (limits.high < limits.low + FEW_LEVELS) & (np.abs(limits.low) < 2.0**52)
    close &= whole(job.source, limits, job.threads)
    low, levels = limits.low[close], limits.high[close] - limits.low[close] + 1
    job.codes.levels[job.places[close]] = levels + limits.incomplete[close]
    if job.source.values.dtype.kind == "f":
        ones = np.ones_like(low)
        _by_ruler(job.select(close), Ruler(ones, low, ones * FEW_LEVELS, float(FEW_LEVELS)), levels)
    elif low.any():
        encoding.subtract(job.codes.narrow, job.places[close], low.astype(np.int64))
    if not close.all():
        rest = job.select(~close)
        _by_rank(rest, rest.source.lines)


def _by_rank(job: Job, lines_of: Callable[[Chunk], Floats]) -> None:
    def encode(chunk: Chunk) -> None:
        job.codes.put(job.places[chunk.columns], *rank(lines_of(chunk)))

    job.source.visit(encode, job.threads)


def _equal_width(job: Job, ruler: Ruler, incomplete: Mask) -> None:
    width = job.source.width
    if ruler.bins <= FEW_LEVELS:
        job.codes.levels[job.places] = incomplete + int(ruler.bins)
        _by_ruler(job, ruler, np.full(width, ruler.bins))
        return
    marks = ruler.marks(np.full(width, np.nan))

    def bins_of(chunk: Chunk) -> Floats:
        lines = job.source.lines(chunk)
        bins, offsets = np.empty_like(lines), np.arange(len(lines)) * lines.shape[1]
        encoding.by_ruler(*strip_of(lines, False), bins, offsets, chunk.columns.start, *marks)
        return bins

    _by_rank(job, bins_of)


def _by_ruler(job: Job, ruler: Ruler, gap_codes: Floats) -> None:
    marks = ruler.marks(gap_codes)

    def encode(chunk: Chunk) -> None:
        strip = job.source.strip(chunk)
        with job.outlet(chunk, strip) as out:
            encoding.by_ruler(*strip, *out, chunk.columns.start, *marks)

    job.source.stream(encode, job.threads)


def _uniform(job: Job, limits: Extent, bins: int) -> None:
    def encode(chunk: Chunk) -> None:
        low, high, incomplete = limits.select(chunk.columns)
        cuts = np.nextafter(uniform_edges(low, high, bins), -np.inf)  # A value on an edge goes up.
        _cut(job.source.lines(chunk), cuts, incomplete, job.codes, job.places[chunk.columns])

    job.source.visit(encode, job.threads)


def _cut(lines: Floats, cuts: Floats, incomplete: Mask, codes: Codes, places: Indices) -> None:
    if cuts.shape[1] < FEW_LEVELS:
        codes.levels[places] = incomplete + (cuts.shape[1] + 1)
        encoding.by_cuts(lines, cuts, codes.narrow, places * codes.height)
        return
    bins = np.array([np.searchsorted(*both) for both in zip(cuts, lines, strict=True)], np.float64)
    bins[np.isnan(lines)] = np.nan
    codes.put(places, *rank(bins))


def _equal_frequency(job: Job, binning: Binning) -> list[Fit]:
    def fit(chunk: Chunk) -> list[Fit]:
        lines, places = job.source.lines(chunk), job.places[chunk.columns]
        return _fit_quantiles(lines, binning, job.codes, places)

    return [each for fits in job.source.visit(fit, job.threads) for each in fits]


def _fit_quantiles(lines: Floats, binning: Binning, codes: Codes, places: Indices) -> list[Fit]:
    cuts, incomplete, collapsed = quantiles(lines, binning.bins)
    _cut(lines, cuts, incomplete, codes, places)
    fits = [Fit(places, binning, cuts)]
    if binning.adaptive and binning.bins > 1:
        for index in np.flatnonzero(collapsed):
            finer = Binning("equal_frequency", enough_bins(lines[index]))
            fits += _fit_quantiles(lines[index, None], finer, codes, places[index, None])
    return fits


def _exactly(job: Job, binning: Binning) -> list[Fit]:
    return [fit for index in range(job.source.width) for fit in _one_exactly(job, index, binning)]


def _one_exactly(job: Job, index: int, binning: Binning) -> list[Fit]:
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
