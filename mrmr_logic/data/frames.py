"""Arrays, lists, sparse matrices and data frames as tables."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..phrases import counted
from .array_frames import array_parts, sparse_parts
from .cells import Spelling, cell_text, spelling_of, trimmed
from .faults import fault, refuse_duplicates
from .table import Table, column_names, numbered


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
        return _arrow_table(X, spelling)
    sparse = hasattr(X, "tocsc")
    matrix = X if sparse else _array(X)
    if matrix.ndim != 2:
        raise fault("shape", f"expected a table of rows by columns, not {_described(X, matrix)}")
    rows, width = matrix.shape
    names = list(numbered(width))
    parts = sparse_parts(matrix, spelling) if sparse else array_parts(matrix, names, spelling)
    return Table(names, rows, parts)


def _arrow_table(X: Any, spelling: Spelling) -> Table:
    import polars as pl

    from .polars_frames import polars_parts

    if isinstance(X, pl.DataFrame):
        names = _names(X.columns)
        return Table(names, X.height, polars_parts(X, names, spelling))
    stored, frame = X.schema.names, pl.DataFrame(X)
    names = _names(stored)
    # A table that was made from a pandas frame has that frame's index among its columns.
    index = (getattr(X.schema, "pandas_metadata", None) or {}).get("index_columns", [])
    row_labels = [stored.index(name) for name in index if name in stored]
    return Table(names, frame.height, polars_parts(frame, names, spelling), row_labels=row_labels)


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
    return f"an array of shape {array.shape}" if array.ndim else f"one {type(given).__name__}"


def _names(labels: Sequence[object]) -> list[str]:
    texts = list(map(str, labels))
    joined = "".join(texts)
    # The two agree on plain text, where `strip` spares a call into Python for each column.
    trim = str.strip if joined.isascii() and "\0" not in joined else trimmed
    names = column_names(list(map(trim, texts)))
    refuse_duplicates(names)
    return names


def _array(given: Any) -> NDArray[Any]:
    """A plain array, or a masked one if a cell is masked."""
    if _is(given, "numpy.ma", "MaskedArray") and np.ma.is_masked(given):
        return np.ma.array(np.asarray(given), mask=np.asarray(given.mask))
    if not isinstance(given, list | tuple):
        return np.asarray(given)
    lengths = [len(row) for row in given if isinstance(row, list | tuple | np.ndarray)]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            sizes = f"{counted(length, 'value')}, but row 1 has {lengths[0]:,}"
            raise fault("ragged_row", f"row {row + 1} has {sizes}")
    # As objects, so that one column's floats or text do not retype the other columns.
    return np.array(given, object)
