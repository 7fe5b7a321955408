"""Copy a table file without some of its features, and with all else as it was."""

import collections
import contextlib
import csv
import gzip
import io
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any, BinaryIO, TypeAlias

from ...phrases import hint, listed
from ...progress import report
from ..cells import cell_text, trimmed
from ..faults import fault, refuse_duplicates
from .grid import Grid, column_names, open_grid
from .layout import Record, filled
from .parquet import pandas_metadata, reading, scan_parquet
from .source import Source
from .text import MARKED, Text
from .workbook import Sheet
from .writing import typed_rows, write_parquet, write_rows_as_sheet, write_thinned_sheet

Choice: TypeAlias = Callable[[Sequence[str]], list[int]]
"""From the names in a file, the positions to keep."""

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_NOT_WRITTEN = (".xls", ".ods", ".lgt", ".pl", ".json", ".feather", ".arrow", ".zip", ".xz", ".bz2")


def drop_features(
    source: Source,
    file: BinaryIO,
    name: str,
    selected: Collection[str],
    features: Collection[str],
    **layout: Any,
) -> tuple[int, list[str]]:
    """Write in the format that `name` asks for. Gives the number dropped, and the notices."""
    passed_over = set(features) - set(selected)
    dropped: list[str] = []

    def choose(names: Sequence[str]) -> list[int]:
        refuse_duplicates(names, source.name)
        present = set(names)
        if absent := [feature for feature in selected if feature not in present]:
            message = f"no column for the selected {listed(absent)}{hint(absent[0], names)}"
            raise fault("absent_feature", message, source.name)
        dropped.extend(present & passed_over)
        return [position for position, each in enumerate(names) if each not in passed_over]

    name = name.lower()
    suffix = PurePath(name.removesuffix(".gz")).suffix.replace(".pq", ".parquet")
    if suffix in _NOT_WRITTEN:
        raise fault("format", f"cannot write {suffix}; use .csv, .tsv, .csv.gz, .parquet or .xlsx")
    with contextlib.ExitStack() as stack:
        output: Any = file
        if name.endswith(".gz"):
            output = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        if source.format == "parquet":
            _from_parquet(source, output, suffix, choose)
            return len(dropped), []
        grid = open_grid(source, **layout)
        _from_grid(source, grid, output, suffix, choose)
    return len(dropped), grid.cells.notices


def _from_parquet(source: Source, file: BinaryIO, suffix: str, choose: Choice) -> None:
    import polars as pl

    with reading(source):
        scan = scan_parquet(source)
        kept = choose(column_names([trimmed(name) for name in scan.collect_schema()]))
        frame = scan.select(pl.nth(kept)).collect()
        metadata = pandas_metadata(source)
    rows = itertools.chain([frame.columns], frame.iter_rows())
    if suffix == ".parquet":
        frame.write_parquet(file, metadata=metadata)
    elif suffix == ".xlsx":
        write_rows_as_sheet(file, rows)
    else:
        _write_text(file, (map(cell_text, row) for row in rows), suffix)


def _from_grid(source: Source, grid: Grid, file: BinaryIO, suffix: str, choose: Choice) -> None:
    cells, layout = grid.cells, grid.layout
    columns: Sequence[int] = range(len(layout.names))
    lines: set[int] = set()
    if grid.transpose:
        names = {line: trimmed(row[0]) for line, row in grid.body([])}
        numbers = list(names)
        lines = set(numbers) - {numbers[index] for index in choose(list(names.values()))}
    else:
        columns = choose(column_names(layout.names))
    if isinstance(cells, Sheet) and suffix == ".xlsx":
        gone = set(range(len(layout.names))) - set(columns)
        write_thinned_sheet(file, source, cells.title, lines, gone)
    elif suffix in (".parquet", ".xlsx"):
        records = _followed(grid, grid.body([]), "Reading")
        body = ([row[each] for each in columns] for line, row in records if line not in lines)
        names_kept = [layout.names[each] for each in columns]
        if suffix == ".parquet":
            write_parquet(file, names_kept, body)
        else:
            write_rows_as_sheet(file, [names_kept] * bool(layout.header) + typed_rows(body))
    else:
        # A ragged row is refused before any row has been written.
        collections.deque(_followed(grid, grid.body([]), "Reading"), maxlen=0)
        rows = _thinned(grid, columns, lines)
        _write_text(file, rows, suffix, cells if isinstance(cells, Text) else None)


def _followed(grid: Grid, records: Iterable[Record], activity: str) -> Iterator[Record]:
    cells = grid.cells
    total = cells.source.count(b"\n") if isinstance(cells, Text) else len(cells.rows)
    step = total // 100 + 1
    for record in records:
        if not record[0] % step:
            report(activity, record[0], total)
        yield record


def _thinned(grid: Grid, columns: Sequence[int], lines: set[int]) -> Iterator[list[str]]:
    """Every record, titles and totals too, with only these columns and without these lines."""
    layout = grid.layout
    width, top = len(layout.names), layout.header or layout.body[0][0]
    for line, row in _followed(grid, grid.cells.records(), "Writing"):
        if line == layout.header and layout.lacks_corner:
            yield [row[each - 1] for each in columns if each]
        elif line < top and len(row) >= width and filled(row) == 1:
            title = [cell for cell in row if cell.strip()]
            yield title + [""] * (len(columns) - 1)
        elif len(row) < width and line != layout.header:
            yield row
        elif line not in lines:
            yield [row[each] for each in columns if each < len(row)] + row[width:]


def _write_text(
    file: BinaryIO, rows: Iterable[Iterable[str]], suffix: str, like: Text | None = None
) -> None:
    separator, encoding, line_end = _SEPARATORS.get(suffix, ","), "utf-8", "\n"
    if like:
        stays_csv = suffix == ".csv" and like.separator in ",;"
        is_kept = stays_csv or suffix not in _SEPARATORS or like.file.lower().endswith(suffix)
        separator = like.separator if is_kept else separator
        encoding = MARKED.get(like.byte_order_mark, like.encoding)
        line_end = (re.findall(rb"\r\n?|\n", like.source.view()[: 1 << 20]) or [b"\n"])[0].decode()
        file.write(like.byte_order_mark)
    draft = io.StringIO()
    # With both characters as its line end, the writer quotes a cell that holds either.
    writer = csv.writer(draft, delimiter=separator, lineterminator="\r\n")
    for row in rows:
        writer.writerow(row)
        file.write((draft.getvalue()[:-2] + line_end).encode(encoding))
        draft.seek(0)
        draft.truncate()
