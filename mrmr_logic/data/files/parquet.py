"""Parquet files, read a block of columns at a time."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from ..cells import Spelling, trimmed
from ..faults import fault, refuse_duplicates
from ..polars_frames import polars_parts
from ..table import BLOCK_CELLS, Block, Part, Table, batches, column_names
from .source import Source

# Each part parses the footer anew, which grows with the columns, so the parts must not multiply.
_MOST_PARTS = 64
_MOST_CELLS = 8 * BLOCK_CELLS


def parquet_table(source: Source, spelling: Spelling) -> Table:
    with reading(source):
        scan = scan_parquet(source)
        stored = scan.collect_schema().names()
        rows = scan.select(pl.len()).collect().item()
        index = json.loads(pandas_metadata(source).get("pandas", "{}")).get("index_columns", [])
    names = column_names([trimmed(name) for name in stored])
    refuse_duplicates(names, source.name)
    cells = min(max(BLOCK_CELLS, rows * len(names) // _MOST_PARTS), _MOST_CELLS)
    parts = []
    for columns in batches(np.arange(len(names)), rows, cells):
        own = slice(columns[0], columns[-1] + 1)
        load = partial(_load, source, int(columns[0]), names[own], spelling)
        parts.append(Part(columns, load, portable=isinstance(source.content, Path)))
    row_labels = [position for position, name in enumerate(stored) if name in index]
    return Table(names, rows, parts, source.name, row_labels=row_labels)


def scan_parquet(source: Source) -> pl.LazyFrame:
    return pl.scan_parquet(source.content, glob=False, hive_partitioning=False)


def pandas_metadata(source: Source) -> dict[str, str]:
    """What pandas needs in order to find its index again."""
    with source.open() as file:
        metadata = pl.read_parquet_metadata(file)
    return {"pandas": metadata["pandas"]} if "pandas" in metadata else {}


@contextlib.contextmanager
def reading(source: Source) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).partition("\n")[0]
        raise fault("damaged", f"not a readable Parquet file: {cause}", source.name) from None


def _load(source: Source, first: int, names: Sequence[str], spelling: Spelling) -> Iterator[Block]:
    with reading(source):
        # By position, since polars takes a name such as `*` or `^a$` for a pattern.
        frame = scan_parquet(source).select(pl.nth(range(first, first + len(names)))).collect()
    for part in polars_parts(frame, names, spelling):
        for block in part.load():
            spellings = {first + at: found for at, found in block.spellings.items()}
            yield replace(block, columns=first + block.columns, spellings=spellings)
