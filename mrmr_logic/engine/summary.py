"""What is in each column: whether its values are whole, how many it takes, and its gaps."""

import numpy as np

from .arrays import Indices, Mask
from .columns import Chunk, Columns
from .distinct import count_distinct
from .extent import Extent


def whole(source: Columns, limits: Extent, threads: int) -> Mask:
    """The columns in which every value is a whole number."""
    if source.values.dtype.kind != "f":
        return np.ones(source.width, bool)
    verdicts: Mask = (np.floor(limits.low) == limits.low) & (np.floor(limits.high) == limits.high)
    likely = np.flatnonzero(verdicts)
    suspects = source.select(likely)

    def refute(chunk: Chunk) -> None:
        lines = suspects.lines(chunk)
        verdicts[likely[chunk.columns][(np.floor(lines) < lines).any(1)]] = False

    suspects.visit(refute, threads)
    return verdicts


def distinct(source: Columns, most: int, threads: int) -> Indices:
    """How many values each column takes, missing cells aside, counting no further than `most`."""
    counts = np.zeros(source.width, np.intp)
    # The first few rows settle most continuous columns.
    for height in sorted({min(2 * most, source.height), source.height}):
        unsettled = np.flatnonzero(counts < most)
        rows = None if source.rows is None else source.rows[:height]
        values = source.values[:height] if rows is None else source.values
        counts[unsettled] = _count(Columns(values, source.columns[unsettled], rows), most, threads)
    return counts


def _count(source: Columns, most: int, threads: int) -> Indices:
    counts = np.empty(source.width, np.intp)

    def count(chunk: Chunk) -> None:
        count_distinct(source.lines(chunk), most, counts[chunk.columns])

    source.visit(count, threads)
    return counts


def gaps(source: Columns, threads: int) -> tuple[Indices, Mask]:
    """How many cells each column lacks, and which rows lack any."""
    lacking = np.zeros(source.height, bool)

    def find(chunk: Chunk) -> tuple[slice, Indices]:
        missing = np.isnan(source.lines(chunk))
        lacking[chunk.rows][missing.any(0)] = True
        return chunk.columns, missing.sum(1)

    counts = np.zeros(source.width, np.intp)
    for columns, found in source.visit(find, threads):
        counts[columns] += found
    return counts, lacking
