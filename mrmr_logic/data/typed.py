"""Columns whose kind is their storage type, as in praznik and applybn: only floats are binned."""

from collections.abc import Callable, Sequence

import numpy as np

from ..engine.arrays import Indices
from ..engine.bins import CATEGORICAL, Binning
from ..engine.codes import Codes
from ..engine.columns import Columns
from ..engine.discretize import Job, discretize
from ..engine.extent import Extent, extent
from ..engine.groups import Variable
from ..engine.local import LocalEngine
from . import refusals
from .blocks import each_block, numbers_of, ranked
from .frames import from_column, from_frame
from .table import Block, Table


def typed_tables(X: object, y: object) -> tuple[Table, Table]:
    """Text is a factor, however much it looks like numbers, dates or missing values."""
    return from_frame(X, verbatim=True), from_column(y, verbatim=True)


def typed_engine(
    X: object, y: object, binning: Callable[[int], Binning], threads: int
) -> tuple[Sequence[str], LocalEngine]:
    """The names of X's columns and an engine over them. `binning` is given the number of rows."""
    table, labels = typed_tables(X, y)
    if labels.rows != table.rows:
        raise refusals.unequal_lengths(table, labels.rows)
    if not table.rows or not table.names:
        raise refusals.empty(table)
    floats = binning(table.rows)
    classes = _encode(labels, floats, 1)
    target = Variable(classes.line(0), int(classes.levels[0]))
    return table.names, LocalEngine(_encode(table, floats, threads), target, threads)


def binned_columns(table: Table, threads: int) -> list[str]:
    """The names of the columns of floats."""

    def find(block: Block, _: Indices, threads: int) -> list[int]:
        _checked(table, block, threads)
        return block.columns.tolist() if _is_binned(block) else []

    found = each_block(find, table.parts, np.arange(len(table.names)), threads, "")
    return [table.names[position] for positions in found for position in positions]


def _encode(table: Table, floats: Binning, threads: int) -> Codes:
    codes = Codes(len(table.names), table.rows)

    def encode(block: Block, _: Indices, threads: int) -> None:
        source, limits = _checked(table, block, threads)
        binning = floats if _is_binned(block) else CATEGORICAL
        discretize(Job(source, codes, block.columns, threads), binning, limits)

    each_block(encode, ranked(table.parts), np.arange(len(table.names)), threads, "")
    return codes


def _is_binned(block: Block) -> bool:
    return block.values.dtype.kind == "f" and not block.categorical


def _checked(table: Table, block: Block, threads: int) -> tuple[Columns, Extent | None]:
    source = Columns(numbers_of(block, CATEGORICAL))
    if source.values.dtype.kind != "f":
        return source, None
    limits = extent(source, threads)
    faulty = limits.incomplete | np.isinf(limits.low) | np.isinf(limits.high)
    if faulty.any():
        index = int(faulty.argmax())
        row = int(np.isfinite(source.column(index)).argmin())
        raise refusals.not_finite(table, block.columns[index], row)
    return source, limits
