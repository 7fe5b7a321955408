"""A numpy array or a sparse matrix as blocks."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING, Spelling, array_block, cell_text, column_block, factorized
from .faults import fault
from .table import Block, Part, batches, in_batches, remembering_labels

NATIVE_KINDS = "biufmM"
_READY = {np.dtype(code) for code in "?fd" + np.typecodes["AllInteger"]}
_DURATION = datetime.timedelta | np.timedelta64
_UNMIXED = (set[type](), {int}, {float})


def array_parts(matrix: NDArray[Any], names: Sequence[str], spelling: Spelling) -> list[Part]:
    columns = np.arange(len(names))
    if type(matrix) is np.ndarray and matrix.dtype.kind in NATIVE_KINDS:
        return matrix_parts(columns, matrix, spelling) if names else []

    @remembering_labels
    def load(batch: NDArray[Any]) -> Iterator[Block]:
        for position in batch.tolist():
            yield loose_block(position, names[position], matrix[:, position], spelling)

    return in_batches(columns, len(matrix), load)


def matrix_parts(columns: NDArray[Any], matrix: NDArray[Any], spelling: Spelling) -> list[Part]:
    """One part if the values serve as they lie. If they must change, never all at once."""

    def part(span: slice) -> Part:
        return Part(columns[span], lambda: [array_block(columns[span], matrix[:, span], spelling)])

    if matrix.dtype in _READY and spelling.missing <= MISSING:
        return [part(slice(None))]
    runs = batches(np.arange(len(columns)), len(matrix))
    return [part(slice(run[0], run[-1] + 1)) for run in runs]


def sparse_parts(matrix: Any, spelling: Spelling) -> list[Part]:
    if matrix.dtype.kind == "c":
        raise fault("complex", "Complex data not supported")
    by_column = matrix.tocsc()

    def load(batch: NDArray[Any]) -> Iterator[Block]:
        yield array_block(batch, by_column[:, batch[0] : batch[-1] + 1].toarray(), spelling)

    return in_batches(np.arange(matrix.shape[1]), matrix.shape[0], load)


def native_block(position: int, column: NDArray[Any], spelling: Spelling) -> Block:
    return array_block(np.array([position]), column[:, np.newaxis], spelling)


def loose_block(position: int, name: str, column: Any, spelling: Spelling) -> Block:
    """A column of strings, of objects, or with a mask."""
    if column.dtype.kind == "c":
        raise fault("complex", f"column {name}: Complex data not supported")
    if column.dtype.kind in "fmM":
        gap: Any = np.array("NaN" if column.dtype.kind == "f" else "NaT", column.dtype)
        return native_block(position, np.ma.filled(column, gap), spelling)
    cells = column.tolist()
    kinds = set(map(type, cells)) - {type(None)}
    if all(issubclass(kind, float | np.floating) for kind in kinds):
        return native_block(position, np.array(cells, float), spelling)
    if any(issubclass(kind, _DURATION) for kind in kinds):
        cells = [None if _is_absent(cell) else cell for cell in cells]
        if all(cell is None or isinstance(cell, _DURATION) for cell in cells):
            return native_block(position, np.array(cells, "m8[us]"), spelling)
    return _text_block(position, name, cells, kinds, spelling)


def _text_block(
    position: int, name: str, cells: list[object], kinds: set[type], spelling: Spelling
) -> Block:
    """Type some cells as they would be typed in a text file."""

    def texts(cells: list[object]) -> list[str | None]:
        return [None if _is_absent(cell) else cell_text(cell, spelling.decimal) for cell in cells]

    if not any(issubclass(kind, str | bytes) for kind in kinds):
        spelling = replace(spelling, verbatim=False)
    # Python takes 1, 1.0 and True for one key, so a mixture of those is spelt out first.
    distinct, codes = factorized(cells if kinds - {str} in _UNMIXED else texts(cells))
    return column_block(position, name, texts(distinct), codes, spelling)


def _is_absent(cell: object) -> bool:
    if isinstance(cell, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")
