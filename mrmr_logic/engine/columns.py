"""Columns of a caller's matrix, visited in cache-sized chunks and never copied whole."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import kernel
from .lanes import LANES, at, prefetch
from .threads import spread

Result = TypeVar("Result")

_STREAMED_CELLS = 1 << 19  # A chunk that is read where it lies.
_COPIED_CELLS = 1 << 17  # A chunk that is held as doubles.
_WIDEST_CHUNK = 2048
_CACHE_LINE_CELLS = 8
_BAND = 16
# A kernel is compiled for each type that it reads. To spare that, few cells are read as doubles,
# as is a lone column: the target, most often.
_FEW_CELLS = 1 << 12


class Chunk(NamedTuple):
    columns: slice
    rows: slice


class Strip(NamedTuple):
    """A chunk as kernels read it: contiguous lines, of which this is the first, `pitch` apart."""

    first: Array
    pitch: int
    lines: int
    by_rows: bool
    """Whether each line is a row. If not, it is a column."""


Outlet: TypeAlias = Callable[[Chunk, Strip], AbstractContextManager[tuple[Array, Indices]]]
"""Where a kernel writes a strip's codes: line `i` goes to `out.flat[offsets[i]:]`."""


class Columns:
    """Some columns (ascending) and some rows (or all) of a matrix in any memory order."""

    def __init__(
        self, values: Array, columns: Indices | None = None, rows: Indices | None = None
    ) -> None:
        self.values = values
        self.columns = np.arange(values.shape[1]) if columns is None else columns
        self.rows = rows
        self.width = len(self.columns)
        self.height = len(values if rows is None else rows)
        self.by_rows = self.width > 1 and abs(values.strides[1]) < abs(values.strides[0])

    def select(self, which: Array) -> "Columns":
        return Columns(self.values, self.columns[which], self.rows)

    def stream(self, work: Callable[[Chunk], Result], threads: int) -> list[Result]:
        """Do `work` on chunks that follow the memory order."""
        if not self.width:
            return []
        cells = _STREAMED_CELLS if self._span(slice(None)) else _COPIED_CELLS
        if not self.by_rows:
            return self._visit(work, max(1, cells // self.height), self.height, threads)
        width = min(self.width, _WIDEST_CHUNK)
        return self._visit(work, width, LANES * (1 + cells // LANES // width), threads)

    def visit(self, work: Callable[[Chunk], Result], threads: int) -> list[Result]:
        """Do `work` on chunks of whole columns."""
        fewest = min(_CACHE_LINE_CELLS, self.width // (16 * threads)) if self.by_rows else 1
        return self._visit(work, max(1, fewest, _COPIED_CELLS // self.height), self.height, threads)

    def _visit(
        self, work: Callable[[Chunk], Result], width: int, height: int, threads: int
    ) -> list[Result]:
        chunks = [
            Chunk(slice(left, left + width), slice(top, min(top + height, self.height)))
            for left in range(0, self.width, width)
            for top in range(0, self.height, height)
        ]
        return spread(work, chunks, threads)

    def strip(self, chunk: Chunk) -> Strip:
        """The chunk where it lies, or else a copy."""
        if span := self._span(chunk.columns):
            view = self.values[chunk.rows, span]
            view = view if self.by_rows else view.T
            if view.size < _FEW_CELLS or self.width == 1:
                return strip_of(view.astype(np.float64, order="C"), self.by_rows)
            if view.strides[1] == view.itemsize and view.flags.aligned:
                return strip_of(view, self.by_rows)
        return strip_of(self.lines(chunk), by_rows=False)

    def lines(self, chunk: Chunk) -> Floats:
        """The chunk as contiguous doubles, a column to a line, for reading only."""
        span, columns = self._span(chunk.columns), self.columns[chunk.columns]
        if span and (not self.by_rows or len(columns) * self.height < _COPIED_CELLS // 4):
            return _read_only(np.ascontiguousarray(self.values[chunk.rows, span].T, np.float64))
        top, bottom = chunk.rows.start, chunk.rows.stop
        rows = np.arange(top, bottom) if self.rows is None else self.rows[top:bottom]
        lines = np.empty((len(columns), len(rows)))
        _gather(_read_only(self.values), rows, columns, lines)
        return _read_only(lines)

    def column(self, index: int) -> Array:
        """One column, in its own type."""
        column = self.values[:, self.columns[index]]
        return column if self.rows is None else column[self.rows]

    def _span(self, which: slice) -> slice | None:
        """Where these columns lie, if they make a plain rectangle of the matrix."""
        columns = self.columns[which]
        if self.rows is None and len(columns) and columns[-1] - columns[0] < len(columns):
            return slice(columns[0], columns[-1] + 1)
        return None


def strip_of(lines: Array, by_rows: bool) -> Strip:
    return Strip(_read_only(lines[0]), lines.strides[0] // lines.itemsize, len(lines), by_rows)


def _read_only(array: Array) -> Array:
    """Frames lend read-only arrays. If all are so, each kernel is compiled once, not twice."""
    view = array.view()
    view.setflags(write=False)
    return view


@kernel
def _gather(values: Array, rows: Indices, columns: Indices, lines: Floats) -> None:
    down, across = values.strides[0] // values.itemsize, values.strides[1] // values.itemsize
    for top in range(0, len(rows), _BAND):
        band, size = at(rows, top), _BAND if len(rows) - top > _BAND else len(rows) - top
        for row in range(_BAND if top + 2 * _BAND <= len(rows) else 0):
            prefetch(values, band[row + _BAND] * down + columns[0] * across)
            prefetch(values, band[row + _BAND] * down + columns[-1] * across)
        for index in range(len(columns)):
            column, line = np.uintp(columns[index]), at(lines, index * len(rows) + top)
            for row in range(size):
                line[row] = values[np.uintp(band[row]), column]
