"""A table, as every reader hands it over: named columns that load a block at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Label: TypeAlias = int | float | str

# A reader that has to copy values in order to load them copies about this many at a time.
BLOCK_CELLS = 1 << 20


@dataclass(frozen=True)
class Block:
    """Columns of one storage type, as a matrix of rows by columns in any memory order.

    Numbers stand for themselves, and NaN is missing. With `labels`, the block is one column, its
    values are indices into `labels`, and -1 is missing.
    """

    columns: NDArray[Any]
    """The positions of these columns in the table, ascending."""
    values: NDArray[Any]
    labels: Sequence[Label] | None = None
    """The distinct values, each of which occurs: numbers by value, then text by code point."""
    categorical: bool = False
    """Whether the source declares the columns boolean or categorical."""
    temporal: bool = False
    """Whether the values are dates or times, in seconds."""
    whole: bool = False
    """Whether the values are integers, held as floats because some are missing."""
    spellings: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    """For each position with missing cells that were text, how often each spelling occurs."""


Loader: TypeAlias = Callable[[NDArray[Any]], Iterable[Block]]


@dataclass(frozen=True)
class Part:
    """Some columns of a table, not yet loaded."""

    columns: NDArray[Any]
    load: Callable[[], Iterable[Block]]
    portable: bool = False
    """Whether it pickles without its values, for another process to load: a Parquet file's do."""


@dataclass(frozen=True)
class Table:
    names: Sequence[str]
    rows: int
    parts: Sequence[Part]
    file: str | None = None
    """What to call the source in a message."""
    locate: Callable[[int], str] = lambda row: f"row {row + 1}"
    """What to call a row, counted from 0, in a message: `line 17` for a text file."""
    notices: Sequence[str] = ()
    """What the reader decided that a user should hear of, such as the encoding."""
    row_labels: Sequence[int] = ()
    """The positions of columns that hold row labels: R's row names, a saved pandas index."""


@lru_cache(4)
def numbered(width: int) -> Sequence[str]:
    """The names of an array's columns."""
    return tuple(f"x{position}" for position in range(width))


def column_names(given: Sequence[str]) -> list[str]:
    """An unnamed column is named after its position, as in an array.

    >>> column_names(["", "", "x1"])
    ['x0', 'x1_', 'x1']
    """
    if "" not in given:
        return list(given)
    taken = set(given)
    spares = (f"{spare}_" if spare in taken else spare for spare in numbered(len(given)))
    return [name or spare for name, spare in zip(given, spares, strict=True)]


def batches(columns: NDArray[Any], rows: int, cells: int = BLOCK_CELLS) -> list[NDArray[Any]]:
    """Positions in runs of about `cells` cells, or of one column."""
    width = max(cells // max(rows, 1), 1)
    return [columns[start : start + width] for start in range(0, len(columns), width)]


def in_batches(columns: NDArray[Any], rows: int, load: Loader) -> list[Part]:
    return [Part(batch, partial(load, batch)) for batch in batches(columns, rows)]


def remembering_labels(load: Loader) -> Loader:
    """Typing a column of text is slow and its indices are small, so it is done only once."""
    known: dict[int, Block] = {}

    def remembered(columns: NDArray[Any]) -> Iterator[Block]:
        if known:
            yield from (known[position] for position in columns.tolist() if position in known)
            columns = columns[[position not in known for position in columns.tolist()]]
        for block in load(columns) if len(columns) else ():
            if block.labels is not None:
                if block.values.itemsize > 1:
                    narrowest = np.min_scalar_type(-1 - len(block.labels))
                    block = replace(block, values=block.values.astype(narrowest, copy=False))
                known[int(block.columns[0])] = block
            yield block

    return remembered
