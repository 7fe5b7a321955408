"""A polars frame as blocks. Text files, Parquet files and Arrow tables all come this way."""

import signal
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..engine.arrays import LARGEST_EXACT
from .cells import Spelling, array_block, cell_text, column_block, factorized, without_markers
from .table import Block, Part, in_batches, remembering_labels

_INSTANTS = (pl.Date, pl.Datetime, pl.Duration)
_INTEGERS = (pl.Int8, pl.Int16, pl.Int32, pl.Int64, pl.UInt8, pl.UInt16, pl.UInt32, pl.UInt64)
_FLOATS = (pl.Float16, pl.Float32, pl.Float64)
_TEXT = (pl.String, pl.Categorical, pl.Enum)
_LONG = 2000  # Rows from which a query in polars costs less than Python does.

# Importing polars makes a read that waits, as on a pipe, go on after Ctrl-C. This undoes that.
if hasattr(signal, "siginterrupt"):
    signal.siginterrupt(signal.SIGINT, True)


def polars_parts(
    frame: pl.DataFrame, names: Sequence[str], spelling: Spelling, null_text: str | None = None
) -> list[Part]:
    """`null_text` is how the nulls were spelt, if the frame was parsed from text."""
    series = frame.get_columns()
    by_type = defaultdict(list)
    for position, column in enumerate(series):
        by_type[column.dtype, column.has_nulls()].append(position)

    @remembering_labels
    def load(columns: NDArray[Any]) -> Iterator[Block]:
        group = [series[position] for position in columns.tolist()]
        left = np.ones(len(columns), bool)
        for block in _numeric(group, columns, spelling, null_text):
            left[columns.searchsorted(block.columns)] = False
            yield block
        for position in columns[left].tolist():
            yield _labelled(position, names[position], series[position], spelling, null_text)

    groups = map(np.array, by_type.values())
    return [part for columns in groups for part in in_batches(columns, frame.height, load)]


def _numeric(
    group: list[pl.Series], columns: NDArray[Any], spelling: Spelling, null_text: str | None
) -> Iterator[Block]:
    """Those of some columns of one type that hold only numbers, instants or booleans."""
    dtype = group[0].dtype
    is_flags = dtype == pl.Boolean and not group[0].has_nulls()
    if is_flags or dtype in _INSTANTS + _INTEGERS + _FLOATS:
        yield from _native(group, columns, spelling, null_text)
    elif dtype == pl.String and not spelling.verbatim:
        # Words show in the first rows, which spares parsing the rest.
        heads = (column.head(_LONG // 10) for column in group)
        if len(group[0]) < _LONG or any(_numbers_in_text([*heads], columns, spelling, null_text)):
            yield from _numbers_in_text(group, columns, spelling, null_text)


def _labelled(
    position: int, name: str, column: pl.Series, spelling: Spelling, null_text: str | None
) -> Block:
    dtype = column.dtype
    if dtype not in _TEXT and dtype != pl.Binary:
        spelling = replace(spelling, verbatim=False)
    if dtype in _TEXT and len(column) >= _LONG:
        distinct, codes = _factorized_text(column, null_text)
    else:
        cells, decimal = column.to_list(), spelling.decimal
        texts = [null_text if cell is None else cell_text(cell, decimal) for cell in cells]
        distinct, codes = factorized(texts)
    declared = dtype in (pl.Categorical, pl.Enum, pl.Boolean)
    return column_block(position, name, distinct, codes, spelling, declared)


def _matrix(cells: pl.Series, width: int) -> NDArray[Any]:
    return cells.to_numpy().reshape(width, -1).T


def _native(
    group: list[pl.Series], columns: NDArray[Any], spelling: Spelling, null_text: str | None
) -> Iterator[Block]:
    cells = pl.concat(group)
    whole = cells.dtype.is_integer() and cells.has_nulls()
    values = _matrix(cells.cast(pl.Float64) if whole else cells, len(group))
    if whole and (np.abs(values) >= LARGEST_EXACT).any():
        return
    block = array_block(columns, values, spelling)
    spellings = dict(block.spellings)
    if null_text is not None and cells.has_nulls():
        for position, column in zip(columns.tolist(), group, strict=True):
            spellings[position] = {**spellings.get(position, {}), null_text: column.null_count()}
    yield replace(block, whole=whole or block.whole, spellings=spellings)


def _numbers_in_text(
    group: list[pl.Series], columns: NDArray[Any], spelling: Spelling, null_text: str | None
) -> Iterator[Block]:
    """The columns that hold only plain numbers and missing cells, without Python for each cell."""
    width = len(group)
    cells = pl.concat(group).str.strip_chars()
    cells = cells if null_text is None else cells.fill_null(null_text)
    is_missing = cells.is_in(list(spelling.missing))
    missing = _matrix(is_missing.fill_null(True), width)
    digits = cells
    if spelling.decimal == ",":
        digits = cells.str.replace_many([".", ","], ["!", "."])
    floats = np.where(missing, np.nan, _matrix(digits.cast(pl.Float64, strict=False), width))
    numeric = (missing | ~np.isnan(floats)).all(0)
    if not numeric.any():
        return
    integers = cells.cast(pl.Int64, strict=False)
    whole = (missing | _matrix(integers.is_not_null(), width)).all(0) & ~missing.all(0)
    numeric &= ~(np.abs(floats) >= LARGEST_EXACT).any(0)
    gaps = missing.any(0)
    spellings = _spellings(cells, is_missing, columns)
    for chosen, dtype, held_as_floats in (
        (numeric & ~whole, np.float64, False),
        (numeric & whole & gaps, np.float64, True),
        (numeric & whole & ~gaps, np.int64, False),
    ):
        if chosen.any():
            own = {each: spellings[each] for each in columns[chosen].tolist() if each in spellings}
            values = floats[:, chosen].astype(dtype, copy=False)
            block = Block(columns[chosen], values, whole=held_as_floats, spellings=own)
            yield without_markers(block, spelling)


def _spellings(
    cells: pl.Series, is_missing: pl.Series, columns: NDArray[Any]
) -> dict[int, dict[str, int]]:
    """How each of some columns, laid end to end, spells its missing cells."""
    height = max(len(cells) // len(columns), 1)
    owners = columns[is_missing.arg_true().to_numpy() // height].tolist()
    spellings: dict[int, dict[str, int]] = defaultdict(dict)
    for (owner, text), count in Counter(zip(owners, cells.filter(is_missing), strict=True)).items():
        spellings[owner][text] = count
    return spellings


def _factorized_text(column: pl.Series, null_text: str | None) -> tuple[list[Any], NDArray[Any]]:
    distinct = column.drop_nulls().unique(maintain_order=True)
    if column.dtype == pl.String:
        coded = pl.Enum(distinct)
        column, distinct = column.cast(coded), distinct.cast(coded)
    # A null is -1, and so finds the last index.
    numbers = column.to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    indices = np.full(numbers.max() + 2, len(distinct), np.int32)
    indices[distinct.to_physical().to_numpy()] = np.arange(len(distinct))
    nulls = [null_text] if column.has_nulls() else []
    return distinct.to_list() + nulls, indices.take(numbers)
