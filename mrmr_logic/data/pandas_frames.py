"""A pandas frame as blocks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .array_frames import NATIVE_KINDS, loose_block, matrix_parts, native_block
from .cells import Spelling, array_block, column_block
from .table import BLOCK_CELLS, Block, Part, in_batches, remembering_labels


def pandas_parts(frame: pd.DataFrame, names: Sequence[str], spelling: Spelling) -> list[Part]:
    """A large matrix within the frame is used where it lies. Lone columns are copied together."""
    arrays: dict[int, Any] = {}

    def load_native(batch: NDArray[Any]) -> Iterator[Block]:
        yield array_block(batch, np.array([arrays[at] for at in batch.tolist()]).T, spelling)

    @remembering_labels
    def load_others(batch: NDArray[Any]) -> Iterator[Block]:
        return (_block(at, names[at], arrays[at], spelling) for at in batch.tolist())

    parts, by_type = [], defaultdict[object, list[int]](list)
    large = min(BLOCK_CELLS, frame.size // 8)
    for positions, lines in _stored(frame):
        is_native = isinstance(lines, np.ndarray) and lines.dtype.kind in NATIVE_KINDS
        if is_native and lines.size > large and (positions[:-1] < positions[1:]).all():
            parts += matrix_parts(positions, lines.T, spelling)
            continue
        group = by_type[lines.dtype if is_native else object]
        for index, position in enumerate(positions.tolist()):
            arrays[position] = lines[index]
            group.append(position)
    for dtype, group in by_type.items():
        load = load_others if dtype is object else load_native
        parts += in_batches(np.sort(group), len(frame), load)
    return parts


def _stored(frame: pd.DataFrame) -> Iterator[tuple[NDArray[Any], Any]]:
    """The arrays that a frame is made of, a column to a line, each with its columns' positions.

    This is pandas' private side, as pyarrow and Dask also use it. The public side makes a series of
    each column, which takes far longer than selecting among them does.
    """
    for block in frame._mgr.blocks:
        values = block.values
        yield block.mgr_locs.as_array, values if values.ndim == 2 else [values]


def _block(position: int, name: str, array: Any, spelling: Spelling) -> Block:
    if isinstance(array, pd.Categorical):
        distinct = array.categories.tolist()
        return column_block(position, name, distinct, array.codes, spelling, categorical=True)
    kind = array.dtype.kind
    if isinstance(array, np.ndarray) or kind == "c":
        return loose_block(position, name, np.asarray(array), spelling)
    if kind == "f":
        dtype = getattr(array.dtype, "numpy_dtype", float)
        return native_block(position, array.to_numpy(dtype, na_value=np.nan), spelling)
    if kind in "mM":
        instants = np.full(len(array), "NaT", f"{kind}8[us]")
        instants[~np.asarray(array.isna())] = array.dropna().to_numpy(instants.dtype)
        return native_block(position, instants, spelling)
    if kind in "iu" and not np.any(array.isna()):
        return native_block(position, array.to_numpy(f"{kind}8"), spelling)
    try:
        codes, uniques = array.factorize()
    except NotImplementedError:  # Arrow's lists and structs
        return loose_block(position, name, array.to_numpy(object), spelling)
    return column_block(position, name, uniques.tolist(), codes, spelling)
