"""A numpy array or a sparse matrix as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Spelling, array_block, cell_text, column_block, factorized
from .faults import fault
from .table import Block, Part, in_batches, remembering_labels

NATIVE_KINDS = "biufmM"
_UNMIXED = (set[type](), {int}, {float})


def array_parts(matrix: NDArray[Any], names: Sequence[str], spelling: Spelling) -> list[Part]:
    columns = np.arange(len(names))
    if type(matrix) is not np.ndarray and not np.ma.is_masked(matrix):
        matrix = np.ma.getdata(matrix, subok=False)
    if type(matrix) is np.ndarray and matrix.dtype.kind in NATIVE_KINDS:
        return [whole_part(columns, matrix, spelling)] if names else []

    @remembering_labels
    def load(batch: NDArray[Any]) -> Iterator[Block]:
        for position in batch.tolist():
            yield loose_block(position, names[position], matrix[:, position], spelling)

    return in_batches(columns, len(matrix), load)


def whole_part(columns: NDArray[Any], matrix: NDArray[Any], spelling: Spelling) -> Part:
    return Part(columns, lambda: [array_block(columns, matrix, spelling)])


def sparse_parts(matrix: Any, spelling: Spelling) -> list[Part]:
    if matrix.dtype.kind == "c":
        raise fault("complex", "Complex data not supported")
    by_column = matrix.tocsc()

    def load(batch: NDArray[Any]) -> Iterator[Block]:
        yield array_block(batch, by_column[:, batch[0] : batch[-1] + 1].toarray(), spelling)

    return in_batches(np.arange(matrix.shape[1]), matrix.shape[0], load)


def loose_block(position: int, name: str, column: Any, spelling: Spelling) -> Block:
    """A column of strings, of objects, or with a mask."""
    if column.dtype.kind == "c":
        raise fault("complex", f"column {name}: Complex data not supported")
    if column.dtype.kind in "fmM":
        gap: Any = np.array("NaN" if column.dtype.kind == "f" else "NaT", column.dtype)
        return array_block(np.array([position]), np.ma.filled(column, gap)[:, None], spelling)
    cells = column.tolist()
    kinds = set(map(type, cells)) - {type(None)}
    if all(issubclass(kind, float | np.floating) for kind in kinds):
        return array_block(np.array([position]), np.array(cells, float)[:, None], spelling)
    has_text = any(issubclass(kind, str | bytes) for kind in kinds)
    spelling = replace(spelling, verbatim=spelling.verbatim and has_text)

    def texts(cells: list[object]) -> list[str | None]:
        return [None if _is_absent(cell) else cell_text(cell, spelling.decimal) for cell in cells]

    # Python takes 1, 1.0 and True for one key, so a mixture of those is spelt out first.
    distinct, codes = factorized(cells if kinds - {str} in _UNMIXED else texts(cells))
    return column_block(position, name, texts(distinct), codes, spelling)


def _is_absent(cell: object) -> bool:
    if isinstance(cell, float | np.floating | np.datetime64):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")
