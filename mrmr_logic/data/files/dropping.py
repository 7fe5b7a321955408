"""Copy a table file without some of its features, and with all else as it was."""

import contextlib
import gzip
import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, BinaryIO, TypeAlias

import polars as pl

from ...phrases import hint, listed
from ...progress import report
from ..cells import cell_text, trimmed
from ..dataset import LOGTALK_SUFFIXES
from ..faults import fault, refuse_duplicates
from ..table import column_names
from .footer import Role
from .grid import Grid, open_grid
from .layout import Layout, Record, filled
from .parquet import pandas_metadata, reading, scan_parquet
from .source import Source
from .text import Text
from .workbook import Sheet
from .writing import (
    TextStyle,
    typed_rows,
    write_parquet,
    write_rows_as_sheet,
    write_text,
    write_thinned_sheet,
)

Choice: TypeAlias = Callable[[Sequence[str]], list[int]]
"""From the names in a file, the positions to keep."""

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_NOT_WRITTEN = (".xls", ".ods", ".json", ".feather", ".arrow", ".zip", ".xz", ".bz2")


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
    if suffix in _NOT_WRITTEN + LOGTALK_SUFFIXES:
        raise fault("format", f"cannot write {suffix}; use .csv, .tsv, .csv.gz, .parquet or .xlsx")
    with contextlib.ExitStack() as stack:
        output: Any = file
        if name.endswith(".gz"):
            output = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        if source.format == "parquet":
            _from_parquet(source, output, suffix, choose)
            return len(dropped), []
        grid = open_grid(source, **layout)
        notices = _from_grid(source, grid, output, suffix, choose)
    return len(dropped), grid.cells.notices + notices


def _from_parquet(source: Source, file: BinaryIO, suffix: str, choose: Choice) -> None:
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
        texts = (list(map(cell_text, row)) for row in rows)
        write_text(file, texts, TextStyle(_SEPARATORS.get(suffix, ",")))


def _from_grid(
    source: Source, grid: Grid, file: BinaryIO, suffix: str, choose: Choice
) -> list[str]:
    """Gives notices of the rows that the output's format has no place for."""
    cells, layout = grid.cells, grid.layout
    columns: Sequence[int] = range(len(layout.names))
    lines: set[int] = set()
    notices: list[str] = []
    if grid.transpose:
        names = {line: trimmed(row[0]) for line, row in grid.body([])}
        numbers = list(names)
        lines = set(numbers) - {numbers[index] for index in choose(list(names.values()))}
    else:
        columns = choose(column_names(layout.names))
    if isinstance(cells, Sheet) and suffix == ".xlsx":
        gone = set(range(len(layout.names))) - set(columns)
        captions = [record[0] for role, record in grid.roles() if _is_caption(role, record, layout)]
        write_thinned_sheet(file, source, cells.title, lines, gone, captions)
    elif suffix in (".parquet", ".xlsx"):
        body = _thinned_body(grid, columns, lines, notices)
        header = [layout.names[each] for each in columns]
        if suffix == ".parquet":
            write_parquet(file, header, body)
        else:
            rows = typed_rows(body)
            write_rows_as_sheet(file, [header, *rows] if layout.header else rows)
    else:
        write_text(file, _thinned(grid, columns, lines), _style(source, cells, suffix))
    return notices


def _style(source: Source, cells: Text | Sheet, suffix: str) -> TextStyle:
    """That of the input, unless the output's suffix asks for another separator."""
    if isinstance(cells, Sheet):
        return TextStyle(_SEPARATORS.get(suffix, ","))
    style = TextStyle.of(source, cells)
    stays_csv = suffix == ".csv" and style.separator in ",;"
    if stays_csv or suffix not in _SEPARATORS or source.name.lower().endswith(suffix):
        return style
    return replace(style, separator=_SEPARATORS[suffix])


def _is_caption(role: Role, record: Record, layout: Layout) -> bool:
    """Whether it is a title or a note, whose text belongs to no column."""
    line, cells = record
    top = layout.header or layout.body[0][0]
    return role == "note" or (line < top and filled(cells) == 1)


def _progress(grid: Grid) -> Callable[[int], None]:
    """What to call with each line's number."""
    cells = grid.cells
    total = cells.source.count("\n") if isinstance(cells, Text) else len(cells.rows)
    step = total // 100 + 1

    def reach(line: int) -> None:
        if not line % step:
            report("Copying", line, total)

    return reach


def _thinned_body(
    grid: Grid, columns: Sequence[int], lines: set[int], notices: list[str]
) -> Iterator[list[str]]:
    """The rows of data, with only these columns and without these lines."""
    reach = _progress(grid)
    for line, row in grid.body(notices):
        reach(line)
        if line not in lines:
            yield [row[each] for each in columns]


def _thinned(grid: Grid, columns: Sequence[int], lines: set[int]) -> Iterator[list[str]]:
    """Every record, titles and notes too, with only these columns and without these lines."""
    layout, reach = grid.layout, _progress(grid)
    width = len(layout.names)
    for role, record in grid.records():
        line, row = record
        reach(line)
        if line == layout.header and layout.lacks_corner:
            yield [row[each - 1] for each in columns if each]
        elif len(row) < width:
            yield row
        elif _is_caption(role, record, layout):
            texts = [cell for cell in row if cell.strip()]
            yield texts + [""] * (len(columns) - len(texts))
        elif line not in lines:
            yield [row[each] for each in columns] + row[width:]
