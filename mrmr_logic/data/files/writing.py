"""Write rows as text, as a workbook or as Parquet, with no value changed on the way."""

import codecs
import csv
import datetime
import io
import itertools
import math
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import polars as pl

from ...engine.arrays import LARGEST_EXACT
from ...phrases import counted
from ..cells import cell_text
from ..faults import fault
from ..numerals import INTEGER, PLAIN
from ..table import column_names
from .source import Source
from .text import Text
from .workbook import opened

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767
_PADDED = re.compile(r"0\d")
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_MOST_IN_MEMORY = 1 << 26


@dataclass(frozen=True)
class TextStyle:
    separator: str
    line_end: str = "\n"
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    @classmethod
    def of(cls, original: Source, text: Text) -> "TextStyle":
        mark = next(filter(original.head(4).startswith, _MARKED), b"")
        found = re.search(rb"\r\n?|\n", text.source.head())
        line_end = found[0].decode() if found else "\n"
        return cls(text.separator, line_end, _MARKED.get(mark, text.encoding), mark)


def write_text(file: BinaryIO, rows: Iterable[Sequence[str]], style: TextStyle) -> None:
    """Nothing reaches the file, which may be a pipe, until every row has come without a fault."""
    encode = codecs.getincrementalencoder(style.encoding)().encode
    with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY) as draft:
        draft.write(style.byte_order_mark)
        for row in rows:
            draft.write(encode(_line(row, style.separator) + style.line_end))
        draft.seek(0)
        shutil.copyfileobj(draft, file)


def _line(cells: Sequence[str], separator: str) -> str:
    """Joining cells costs a fraction of what the writer does, and will do if none needs quotes."""
    line = separator.join(cells)
    is_plain = '"' not in line and "\r" not in line and "\n" not in line
    if line and is_plain and line.count(separator) < len(cells):
        return line
    quoted = io.StringIO()
    # With both characters as its line end, the writer quotes a cell that holds either.
    csv.writer(quoted, delimiter=separator, lineterminator="\r\n").writerow(cells)
    return quoted.getvalue().removesuffix("\r\n")


def typed_rows(rows: Iterable[Sequence[str]]) -> list[Sequence[Any]]:
    return list(zip(*map(_typed, zip(*rows, strict=True)), strict=True))


def _typed(cells: Sequence[str]) -> list[Any]:
    """Numbers if that loses nothing, as it would of 007 or a long identifier; else the text."""
    given = set(cells) - {""}
    integers = {cell for cell in given if INTEGER.fullmatch(cell)}
    kind: type = str
    if all(str(int(cell)) == cell and abs(int(cell)) <= LARGEST_EXACT for cell in integers):
        if integers == given:
            kind = int
        elif all(map(_is_measurement, given)):
            kind = float
    return [kind(cell) if cell else None for cell in cells]


def _is_measurement(cell: str) -> bool:
    """Leading zeros mark a code, such as the diagnosis 008.45."""
    return bool(PLAIN.fullmatch(cell)) and math.isfinite(float(cell)) and not _PADDED.match(cell)


def write_parquet(file: BinaryIO, names: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    columns = map(_typed, zip(*rows, strict=True))
    pl.DataFrame(dict(zip(column_names(names), columns, strict=True))).write_parquet(file)


def write_rows_as_sheet(file: BinaryIO, rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    for number, row in enumerate(rows, 1):
        if number > _SHEET_ROWS or len(row) > _SHEET_COLUMNS:
            most = f"{counted(_SHEET_ROWS, 'row')} and {counted(_SHEET_COLUMNS, 'column')}"
            raise fault("format", f"a sheet holds at most {most}; write CSV or Parquet")
        for column, value in enumerate(map(_sheet_value, row), 1):
            is_text = isinstance(value, str)
            if is_text and (len(value) > _CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(value)):
                problem = f"no sheet can hold the text in row {number}, column {column}"
                raise fault("format", f"{problem}; write CSV or Parquet")
            cell = book.active.cell(number, column, value)
            if is_text:
                cell.data_type = "s"
    _save(book, file)


def _sheet_value(value: Any) -> Any:
    """The value, or its text if a sheet has no type that holds it."""
    if isinstance(value, float):
        fits = math.isfinite(value)
    elif isinstance(value, int):
        fits = abs(value) <= LARGEST_EXACT
    else:
        is_instant = isinstance(value, datetime.date | datetime.time)
        fits = is_instant and not getattr(value, "tzinfo", None)
    return value if fits else cell_text(value) or None


def write_thinned_sheet(
    file: BinaryIO,
    source: Source,
    title: str,
    rows: set[int],
    columns: set[int],
    captions: list[int],
) -> None:
    """The workbook less these rows (from 1) and columns (from 0) of a sheet, with its formats.

    `captions` are the rows of titles and notes, which belong to no column.
    """
    from openpyxl.worksheet.cell_range import CellRange

    with opened(source, read_only=False) as book:
        sheet = book[title]
    for merged in list(sheet.merged_cells.ranges):
        sheet.unmerge_cells(merged.coord)
    # Their ranges would no longer match the cells.
    sheet.tables.clear()
    sheet.auto_filter.ref = None
    height, width = sheet.max_row, sheet.max_column
    kept = [each + 1 for each in range(width) if each not in columns]
    for row in captions:
        lost = [
            cell for cell in sheet[row] if cell.column - 1 in columns and cell.value is not None
        ]
        free = [each for each in kept if sheet.cell(row, each).value is None]
        for cell, column in zip(lost, free, strict=False):
            sheet.move_range(cell.coordinate, cols=column - cell.column)
    for new, old in enumerate((row for row in range(1, height + 1) if row not in rows), 1):
        sheet.move_range(CellRange(None, 1, old, width, old), rows=new - old)
    for new, old in enumerate(kept, 1):
        sheet.move_range(CellRange(None, old, 1, old, height), cols=new - old)
    if rows:
        sheet.delete_rows(height - len(rows) + 1, len(rows))
    if columns:
        sheet.delete_cols(width - len(columns) + 1, len(columns))
    _save(book, file)


def _save(book: Any, file: BinaryIO) -> None:
    for sheet in book.worksheets:
        for cell in itertools.chain.from_iterable(sheet.iter_rows()):
            # openpyxl writes a float with 16 digits, which is one too few, but text as it is.
            if isinstance(cell.value, float):
                cell.value = repr(cell.value)
                cell.data_type = "n"
    book.save(file)
