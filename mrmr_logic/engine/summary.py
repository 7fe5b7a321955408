"""What is in each column: its range, its missing cells, and how many values it takes."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, Mask
from .columns import Chunk, Columns
from .distinct import count_distinct

# A double holds every integer up to here.
LARGEST_EXACT = 2.0**53


class Extent(NamedTuple):
    """Each column's least and greatest value (NaN if it has none), and whether it has gaps."""

    low: Floats
    high: Floats
    incomplete: Mask

    def select(self, which: Mask) -> "Extent":
        return Extent(self.low[which], self.high[which], self.incomplete[which])

    def inexact(self, source: Columns) -> Mask:
        """The columns of integers that doubles could blur."""
        if source.values.dtype.kind == "f" or source.values.itemsize < 8:
            return np.zeros(source.width, bool)
        return np.maximum(-self.low, self.high) >= LARGEST_EXACT


def extent(source: Columns, threads: int) -> Extent:
    def measure(chunk: Chunk) -> tuple[slice, Floats, Floats, Mask]:
        lines = source.view(chunk)
        if lines is None:
            lines = source.lines(chunk)
        low = np.minimum.reduce(lines, 1)
        incomplete = low != low
        if incomplete.any():
            low = np.fmin.reduce(lines, 1)
        return chunk.columns, low, np.fmax.reduce(lines, 1), incomplete

    low, high = np.full((2, source.width), np.nan)
    incomplete = np.zeros(source.width, bool)
    for columns, chunk_low, chunk_high, chunk_incomplete in source.visit(measure, threads):
        np.fmin(low[columns], chunk_low, out=low[columns])
        np.fmax(high[columns], chunk_high, out=high[columns])
        incomplete[columns] |= chunk_incomplete
    return Extent(low, high, incomplete)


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

    source.visit(count, threads, whole_columns=True)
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
