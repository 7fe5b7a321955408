"""Arrays, lists, sparse matrices and data frames as tables."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..phrases import counted
from .cells import Spelling, array_block, cell_text, column_block, factorized, spelling_of, trimmed
from .faults import fault, refuse_duplicates
from .table import Block, Loader, Part, Table, batches, remembering_labels

_NATIVE = "biufmM"


def from_frame(X: Any, **spelt: Any) -> Table:
    """A table of a 2-D array, a list of rows, a sparse matrix, or a pandas, polars or Arrow frame.

    `spelt` are the keywords of `spelling_of`.

    >>> table = from_frame([[1, "a"], [2, "b"]])
    >>> table.names, table.rows
    (['x0', 'x1'], 2)
    """
    spelling = spelling_of(**spelt)
    if _is(X, "pandas", "DataFrame"):
        names = _names(X.columns.tolist())
        return Table(names, len(X), _pandas_parts(X, names, spelling))
    if hasattr(X, "__arrow_c_stream__") and hasattr(X, "schema"):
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
    parts = _sparse_parts(matrix, spelling) if sparse else _array_parts(matrix, names, spelling)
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


def _parts(columns: NDArray[Any], rows: int, load: Loader) -> list[Part]:
    return [Part(batch, partial(load, batch)) for batch in batches(columns, rows)]


def _array_parts(matrix: NDArray[Any], names: Sequence[str], spelling: Spelling) -> list[Part]:
    columns = np.arange(len(names))
    if _is(matrix, "numpy.ma", "MaskedArray") and not np.ma.is_masked(matrix):
        matrix = np.ma.getdata(matrix)
    if matrix.dtype.kind in _NATIVE and not _is(matrix, "numpy.ma", "MaskedArray"):
        return [Part(columns, lambda: [array_block(columns, matrix, spelling)])] if names else []

    @remembering_labels
    def load(batch: NDArray[Any]) -> Iterator[Block]:
        for position in batch.tolist():
            yield _loose_block(position, names[position], matrix[:, position], spelling)

    return _parts(columns, len(matrix), load)


def _loose_block(position: int, name: str, column: Any, spelling: Spelling) -> Block:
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
    if kinds not in ({str}, {int}):
        has_text = any(issubclass(kind, str | bytes) for kind in kinds)
        spelling = replace(spelling, verbatim=spelling.verbatim and has_text)
        # Python takes 1, 1.0 and True for one key, and each NaN for another.
        cells = [None if _is_absent(cell) else cell_text(cell, spelling.decimal) for cell in cells]
    return column_block(position, name, *factorized(cells), spelling)


def _is_absent(cell: object) -> bool:
    if isinstance(cell, float | np.floating | np.datetime64):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _sparse_parts(matrix: Any, spelling: Spelling) -> list[Part]:
    if matrix.dtype.kind == "c":
        raise fault("complex", "Complex data not supported")
    by_column = matrix.tocsc()

    def load(batch: NDArray[Any]) -> Iterator[Block]:
        yield array_block(batch, by_column[:, batch[0] : batch[-1] + 1].toarray(), spelling)

    return _parts(np.arange(matrix.shape[1]), matrix.shape[0], load)


def _pandas_parts(frame: Any, names: Sequence[str], spelling: Spelling) -> list[Part]:
    def load_native(batch: NDArray[Any]) -> Iterator[Block]:
        yield array_block(batch, _taken(frame, batch).to_numpy(), spelling)

    @remembering_labels
    def load_others(batch: NDArray[Any]) -> Iterator[Block]:
        series = (column for _, column in _taken(frame, batch).items())
        for position, column in zip(batch.tolist(), series, strict=False):
            yield _pandas_block(position, names[position], column, spelling)

    dtypes = frame.dtypes.to_numpy()
    identities = np.array(list(map(id, dtypes)))
    groups: dict[str | None, list[NDArray[Any]]] = defaultdict(list)
    for first in np.unique(identities, return_index=True)[1]:
        native = isinstance(dtypes[first], np.dtype) and dtypes[first].kind in _NATIVE
        groups[dtypes[first].str if native else None].append(identities[first])
    parts, top = [], frame.iloc[:1]
    for dtype, members in groups.items():
        columns = np.flatnonzero(np.isin(identities, members))
        # Columns that pandas holds as one array are handed over whole, since that copies nothing.
        if dtype and _share_an_array(top, columns):
            parts.append(Part(columns, partial(load_native, columns)))
        else:
            parts += _parts(columns, len(frame), load_native if dtype else load_others)
    return parts


def _taken(frame: Any, positions: NDArray[Any]) -> Any:
    """Only a slice spares a copy in every version of pandas."""
    first, last = positions[0], positions[-1]
    return frame.iloc[:, slice(first, last + 1) if last - first < len(positions) else positions]


def _share_an_array(frame: Any, positions: NDArray[Any]) -> bool:
    first = frame.iloc[:, positions[0]].to_numpy()
    return np.may_share_memory(_taken(frame, positions).to_numpy(), first)


def _pandas_block(position: int, name: str, series: Any, spelling: Spelling) -> Block:
    kind = series.dtype.kind
    if _is(series.array, "pandas", "Categorical"):
        distinct, codes = series.array.categories.tolist(), series.array.codes
        return column_block(position, name, distinct, codes, spelling, categorical=True)
    if kind in "fmM" or (kind in "iu" and not series.hasnans):
        dtype = {"f": "f8", "i": "i8", "u": "u8"}.get(kind, f"{kind}8[us]")
        gaps = (
            {"na_value": np.nan if kind == "f" else np.array("NaT", dtype)[()]}
            if series.hasnans
            else {}
        )
        values = series.to_numpy(dtype, **gaps)
        return array_block(np.array([position]), values[:, np.newaxis], spelling)
    if kind == "c" or series.dtype == object:
        return _loose_block(position, name, series.to_numpy(), spelling)
    codes, distinct = series.factorize()
    return column_block(position, name, distinct.tolist(), codes, spelling)
