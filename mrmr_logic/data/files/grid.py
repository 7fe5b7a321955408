"""A text file or a sheet, with its layout found, as a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...phrases import counted, listed, setting
from ..cells import Spelling, trimmed
from ..faults import fault, refuse_duplicates
from ..polars_frames import polars_parts
from ..table import Table
from .layout import Layout, Record, filled, find_decimal, find_layout, is_total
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
        """The rows of data, all as wide as the header. A totals row at the end is not one."""
        held, totals = None, 0
        for record in self._whole_rows(decimal):
            if held:
                yield held
            held = record
            totals += is_total(record[1])
        if held and totals == 1 and is_total(held[1]) and held[0] != self.layout.body[0][0]:
            notices.append(f"skipped the totals in {self.cells.unit} {held[0]}")
        elif held:
            yield held

    def _whole_rows(self, decimal: str | None) -> Iterator[Record]:
        start, width = self.layout.body[0][0], len(self.layout.names)
        for line, cells in self.cells.records(decimal):
            if line < start or not any(map(str.strip, cells)) or cells == ["```"]:
                continue
            if len(cells) < width or filled(cells[width:]):
                raise self._ragged(line, len(cells), width)
            yield line, cells[:width]

    def _ragged(self, line: int, size: int, width: int) -> Exception:
        unit = self.cells.unit
        if isinstance(self.cells, Sheet):
            message = f"row {line} has a value to the right of the table's last column"
        else:
            above = "the header" if self.layout.header else "the first row"
            place = f"{unit} {self.layout.header or self.layout.body[0][0]}"
            message = (
                f"line {line} has {counted(size, 'cell')}, but {above} ({place}) has {width:,}"
            )
            if line == self.layout.body[0][0]:
                message += f"; if the table starts lower, give {setting('skip', line - 1)}"
        return fault("ragged_row", message, self.cells.file)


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
        spelling = replace(
            spelling, decimal=find_decimal(layout, cells.file, cells.unit, separator)
        )
    table = (_transposed if grid.transpose else _upright)(grid, spelling, notices)
    return replace(table, notices=notices)


def column_names(given: Sequence[str]) -> list[str]:
    """An unnamed column is named after its position, as in an array."""
    taken = set(given)
    spares = (f"x{position}" for position in range(len(given)))
    return [
        name or (f"{spare}_" if spare in taken else spare)
        for name, spare in zip(given, spares, strict=True)
    ]


def _upright(grid: Grid, spelling: Spelling, notices: list[str]) -> Table:
    cells, layout = grid.cells, grid.layout
    unit = cells.unit
    names = column_names(layout.names)
    refuse_duplicates(names, f"{cells.file}: {unit} {layout.header}")
    frame = parse_regular(cells, layout, spelling) if isinstance(cells, Text) else None
    lines: Sequence[int]
    if frame is None:
        lines = found = []

        def rows() -> Iterator[list[str]]:
            for line, row in grid.body(notices, spelling.decimal):
                found.append(line)
                yield row

        frame = parse_rows(rows(), spelling)
    else:
        lines = range(layout.body[0][0], layout.body[0][0] + frame.height)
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
