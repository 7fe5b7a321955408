"""Arrays, lists, sparse matrices and data frames as tables."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..phrases import counted
from .array_frames import array_parts, sparse_parts
from .cells import cell_text, spelling_of, trimmed
from .faults import fault, refuse_duplicates
from .table import Table


def from_frame(X: Any, **spelt: Any) -> Table:
    """A table of a 2-D array, a list of rows, a sparse matrix, or a pandas, polars or Arrow frame.

    `spelt` are the keywords of `spelling_of`.

    >>> table = from_frame([[1, "a"], [2, "b"]])
    >>> table.names, table.rows
    (['x0', 'x1'], 2)
    """
    spelling = spelling_of(**spelt)
    if _is(X, "pandas", "DataFrame"):
        from .pandas_frames import pandas_parts

        names = _names(X.columns.tolist())
        return Table(names, len(X), pandas_parts(X, names, spelling))
    if hasattr(X, "__arrow_c_stream__") and hasattr(type(X), "schema"):
        import polars as pl

        from .polars_frames import polars_parts

        names = _names(X.columns if isinstance(X, pl.DataFrame) else X.schema.names)
        frame = X if isinstance(X, pl.DataFrame) else pl.DataFrame(X)
        return Table(names, frame.height, polars_parts(frame, names, spelling))
    sparse = hasattr(X, "tocsc")
    matrix = X if sparse else _array(X)
    if matrix.ndim != 2:
        raise fault("shape", f"expected a table of rows by columns, not {_described(X, matrix)}")
    rows, width = matrix.shape
    names = list(_numbered(width))
    parts = sparse_parts(matrix, spelling) if sparse else array_parts(matrix, names, spelling)
    return Table(names, rows, parts)


def from_column(y: Any, **spelt: Any) -> Table:
    """A table of a 1-D array, a list, a series or a frame of one column.

    >>> from_column(["yes", "no"]).names
    ['target']
    """
    name = getattr(y, "name", None)
    if hasattr(y, "to_frame"):
        frame = y.to_frame()
    elif _is(y, "pandas", "Categorical"):
        frame = sys.modules["pandas"].DataFrame({"target": y})
    elif _is(y, "pyarrow", "Array") or _is(y, "pyarrow", "ChunkedArray"):
        frame = sys.modules["pyarrow"].table({"target": y})
    elif hasattr(y, "columns"):
        frame, name = y, next(iter(getattr(y, "column_names", y.columns)), None)
    else:
        frame = _array(y)
        if frame.ndim not in (1, 2):
            raise fault("shape", f"expected one column of classes, not {_described(y, frame)}")
        frame = frame[:, np.newaxis] if frame.ndim == 1 else frame
    table = from_frame(frame, **spelt)
    if len(table.names) != 1:
        raise fault("shape", f"expected one column of classes, not {len(table.names):,}")
    return replace(table, names=[trimmed(cell_text(name)) or "target"])


def _is(value: object, module: str, name: str) -> bool:
    """`isinstance`, without importing a library that the caller has not."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _described(given: object, array: Any) -> str:
    return f"an array of shape {array.shape}" if array.ndim else f"a {type(given).__name__}"


def _names(labels: Sequence[object]) -> list[str]:
    names = list(map(str, labels))
    text = "".join(names)
    names = list(map(str.strip if text.isascii() and "\0" not in text else trimmed, names))
    if "" in names:
        names = [name or spare for name, spare in zip(names, _numbered(len(names)), strict=True)]
    refuse_duplicates(names)
    return names


@lru_cache(4)
def _numbered(width: int) -> Sequence[str]:
    return tuple(f"x{position}" for position in range(width))


def _array(given: Any) -> NDArray[Any]:
    if not isinstance(given, list | tuple):
        return given if _is(given, "numpy.ma", "MaskedArray") else np.asarray(given)
    lengths = [len(row) for row in given if isinstance(row, list | tuple | np.ndarray)]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            sizes = f"{counted(length, 'value')}, but row 1 has {lengths[0]:,}"
            raise fault("ragged_row", f"row {row + 1} has {sizes}")
    # As objects, so that one column's floats or text do not retype the other columns.
    return np.array(given, object)
