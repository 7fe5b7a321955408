"""The rows below a header as a polars frame, with numbers parsed straight from the bytes."""

import csv
import io
import itertools
import math
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

import polars as pl

from ... import progress
from ..cells import Spelling
from ..numerals import INTEGER, PLAIN
from .footer import may_be_footer
from .layout import Layout
from .source import Source
from .text import Text

_LONE_RETURN = re.compile(rb"\r(?!\n)")


def parse_regular(text: Text, layout: Layout, spelling: Spelling) -> pl.DataFrame | None:
    """The data, if each of its lines is one whole row: nearly every large file is like that."""
    first_line, first = layout.body[0]
    width = len(layout.names)
    if len(first) < width or text.is_spaced or _LONE_RETURN.search(text.source.head()):
        return None
    with text.source.view() as data:
        end = len(data)
        while data[end - 1] in b"\r\n":
            end -= 1
        last = data[data.rfind(b"\n", 0, end) + 1 : end].decode(errors="replace")
        if data[end:].count(b"\n") > 1:
            text = replace(text, source=replace(text.source, content=data[:end]))
    if "\r" in last or may_be_footer(next(csv.reader([last], delimiter=text.separator)), layout):
        return None
    sample = [cells for _, cells in layout.body if len(cells) == len(first)]
    try:
        frame = _parse(text.source, text.separator, first_line - 1, sample, spelling)
    except pl.exceptions.PolarsError:
        return None
    columns = frame.get_columns()
    if any(column.count() for column in columns[width:]):
        return None
    return frame[:, :width] if _has_whole_rows(text, first_line, columns) else None


def parse_rows(rows: Iterable[Sequence[str]], spelling: Spelling) -> pl.DataFrame:
    """Rows of one length, written out as regular text so that they are typed like any other."""
    draft = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(draft)
    rows = iter(rows)
    sample = list(itertools.islice(rows, 20))
    writer.writerows(itertools.chain(sample, rows))
    return _parse(Source("", "text", draft.detach().getvalue()), ",", 0, sample, spelling)


def _parse(
    source: Source, separator: str, skip: int, sample: Sequence[Sequence[str]], spelling: Spelling
) -> pl.DataFrame:
    def read(types: Sequence[type[pl.DataType]], lenient: bool = False) -> pl.DataFrame:
        schema = {str(position): dtype for position, dtype in enumerate(types)}
        with source.open() as file, progress.step(progress.PARSING):
            return pl.read_csv(
                file,
                has_header=False,
                separator=separator,
                skip_lines=skip,
                schema=schema,
                ignore_errors=lenient,
            )

    types = [_type(cells, spelling) for cells in zip(*sample, strict=True)]
    try:
        frame = read(types)
        odd = list(map(_has_nan, frame))
    except pl.exceptions.ComputeError:
        with warnings.catch_warnings(action="ignore"):  # The last reading reports any fault.
            frame = read(types, lenient=True)
        odd = [column.has_nulls() or _has_nan(column) for column in frame]
        odd = odd if any(odd) else [True] * len(odd)
    if not any(odd):
        return frame
    # A later cell of these columns is not like the first ones, so its spelling is needed.
    del frame
    return read([pl.String if is_odd else each for each, is_odd in zip(types, odd, strict=True)])


def _type(cells: Sequence[str], spelling: Spelling) -> type[pl.DataType]:
    cells = list(filter(None, cells))
    if cells and all(map(INTEGER.fullmatch, cells)):
        return pl.Int64 if max(map(len, cells)) < 19 else pl.String
    is_float = cells and spelling.decimal != "," and all(map(PLAIN.fullmatch, cells))
    return pl.Float64 if is_float else pl.String


def _has_nan(column: pl.Series) -> bool:
    return column.dtype == pl.Float64 and math.isnan(column.sum())


def _has_whole_rows(text: Text, first_line: int, columns: list[pl.Series]) -> bool:
    """polars fills a short or blank line with nulls, and says nothing of a row over two lines."""
    source, separator, start = text.source, text.separator, 0
    with source.view() as data:
        for _ in range(first_line - 1):
            start = data.find(b"\n", start) + 1
        is_last_ended = data[-1:] == b"\n"
    rows = len(columns[0])
    quoted = text.is_quoted and source.holds(b'"', start)
    if quoted and source.count("\n", start) != (rows if is_last_ended else rows - 1):
        return False
    if not rows or _has_blank_row(columns):
        return False
    if not columns[-1].has_nulls():
        return True
    texts = [column for column in columns if quoted and column.dtype == pl.String]
    in_cells = sum(each.str.count_matches(separator, literal=True).sum() for each in texts)
    between_cells = source.count(separator, start) - in_cells
    return between_cells == rows * (len(columns) - 1)


def _has_blank_row(columns: list[pl.Series]) -> bool:
    blank = pl.Series([True])
    for column in reversed(columns):
        is_text = column.dtype == pl.String
        blank &= column.str.strip_chars().fill_null("") == "" if is_text else column.is_null()
        if not blank.any():
            return False
    return True
