"""A text file or a sheet, with its layout found, as a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from ...phrases import counted, listed, setting
from ..cells import Spelling, trimmed
from ..faults import fault, refuse_duplicates
from ..polars_frames import polars_parts
from ..table import Table, column_names
from .footer import Role, footer_roles, is_blank, is_total, may_be_footer
from .layout import Layout, Record, filled, find_decimal, find_layout
from .parsing import parse_regular, parse_rows
from .source import Source
from .text import Text, open_text
from .workbook import Sheet, open_sheet

# What pandas calls an unnamed first column when it reads one, and then saves.
_SAVED_INDEX = re.compile(r"Unnamed: 0(\.\d+)*")


@dataclass(frozen=True)
class Grid:
    cells: Text | Sheet
    layout: Layout
    transpose: bool

    def body(self, notices: list[str], decimal: str | None = None) -> Iterator[Record]:
        """The rows of data, all as wide as the header."""
        unit, width, notes = self.cells.unit, len(self.layout.names), []
        for role, (line, cells) in self.records(decimal):
            if role == "data":
                yield line, cells[:width]
            elif role == "totals":
                notices.append(f"skipped the totals in {unit} {line}")
            elif role == "note":
                notes.append(str(line))
        if notes:
            notices.append(f"skipped {unit} {listed(notes)}: notes below the table")

    def records(self, decimal: str | None = None) -> Iterator[tuple[Role, Record]]:
        """As `roles`, but a ragged row is refused when it is reached."""
        width = len(self.layout.names)
        for role, (line, cells) in self.roles(decimal):
            if role in ("data", "totals") and (len(cells) < width or filled(cells[width:])):
                raise fault("ragged_row", self._raggedness(line, len(cells)), self.cells.file)
            yield role, (line, cells)

    def roles(self, decimal: str | None = None) -> Iterator[tuple[Role, Record]]:
        """Every record in order, with its role."""
        first_line, first = self.layout.body[0]
        held: list[Record] = []  # These are the footer, unless more data follows.
        has_totals = is_total(first)
        for record in self.cells.records(decimal):
            line, cells = record
            if line < first_line:
                yield "above", record
            elif line > first_line and may_be_footer(cells, self.layout):
                held.append(record)
            else:
                for each in held:
                    has_totals |= is_total(each[1])
                    yield "blank" if is_blank(each[1]) else "data", each
                held.clear()
                yield "data", record
        yield from footer_roles(held, self.layout, has_totals)

    def _raggedness(self, line: int, size: int) -> str:
        if isinstance(self.cells, Sheet):
            return f"row {line} has a value to the right of the table's last column"
        header, first_line = self.layout.header, self.layout.body[0][0]
        above = f"the header (line {header})" if header else f"the first row (line {first_line})"
        message = (
            f"line {line} has {counted(size, 'cell')}, but {above} has {len(self.layout.names):,}"
        )
        if line == first_line:
            message += f"; if the table starts lower, give {setting('skip', line - 1)}"
        return message


def open_grid(
    source: Source,
    *,
    header: bool | None = None,
    skip: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    transpose: bool = False,
) -> Grid:
    cells: Text | Sheet
    if source.format == "workbook":
        cells = open_sheet(source, sheet)
    else:
        cells = open_text(source, encoding, separator)
    layout = find_layout(cells.records(), source.name, cells.unit, header, skip, transpose)
    return Grid(cells, layout, transpose)


def grid_table(grid: Grid, spelling: Spelling) -> Table:
    cells, layout = grid.cells, grid.layout
    notices = list(cells.notices)
    if layout.skipped:
        lines = listed([str(line) for line in layout.skipped])
        notices.append(f"skipped {cells.unit} {lines}: neither column names nor data")
    if spelling.decimal is None:
        separator = cells.separator if isinstance(cells, Text) else None
        decimal = find_decimal(layout, cells.file, cells.unit, separator)
        spelling = replace(spelling, decimal=decimal)
    table = (_transposed if grid.transpose else _upright)(grid, spelling, notices)
    return replace(table, notices=notices)


def _upright(grid: Grid, spelling: Spelling, notices: list[str]) -> Table:
    cells, layout = grid.cells, grid.layout
    unit = cells.unit
    names = column_names(layout.names)
    refuse_duplicates(names, f"{cells.file}: {unit} {layout.header}")
    frame, lines = _parsed(grid, spelling, notices)
    kept = [
        position
        for position, name in enumerate(layout.names)
        if name or frame.to_series(position).count()
    ]
    frame = frame[:, kept] if len(kept) < frame.width else frame
    given = [layout.names[position] for position in kept]
    names = [names[position] for position in kept]
    row_labels = [
        position
        for position, name in enumerate(given)
        if (layout.header and not name and not position) or _SAVED_INDEX.fullmatch(name)
    ]
    parts = polars_parts(frame, names, spelling, null_text="")
    return Table(
        names, frame.height, parts, cells.file, lambda row: f"{unit} {lines[row]}", (), row_labels
    )


def _parsed(
    grid: Grid, spelling: Spelling, notices: list[str]
) -> tuple[pl.DataFrame, Sequence[int]]:
    """The rows of data, and the line on which each starts."""
    if isinstance(grid.cells, Text):
        frame = parse_regular(grid.cells, grid.layout, spelling)
        if frame is not None:
            first_line = grid.layout.body[0][0]
            return frame, range(first_line, first_line + frame.height)
    lines = []

    def rows() -> Iterator[list[str]]:
        for line, row in grid.body(notices, spelling.decimal):
            lines.append(line)
            yield row

    return parse_rows(rows(), spelling), lines


def _transposed(grid: Grid, spelling: Spelling, notices: list[str]) -> Table:
    """Features in rows, each named by its first cell. The header, if any, names the samples."""
    file, unit = grid.cells.file, grid.cells.unit
    records = list(grid.body(notices, spelling.decimal))
    if grid.layout.header:
        records.insert(0, (grid.layout.header, grid.layout.names))
    columns = enumerate(zip(*(cells for _, cells in records), strict=True), 1)
    (_, given), *samples = [(number, cells) for number, cells in columns if any(cells)]
    if not samples:
        raise fault("empty", "there is no column of values beside the features' names", file)
    names = column_names([trimmed(name) for name in given])
    refuse_duplicates(names, file, lambda position: f"{unit} {records[position][0]}")
    frame = parse_rows((cells for _, cells in samples), spelling)
    numbers = [number for number, _ in samples]
    parts = polars_parts(frame, names, spelling, null_text="")
    row_labels = [0] if grid.layout.header else []
    return Table(
        names, len(samples), parts, file, lambda row: f"column {numbers[row]}", (), row_labels
    )
