"""Tell the totals and the notes below a table from its last rows of data."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from ..cells import MISSING
from ..dates import seconds
from .layout import Column, Layout, Record, is_sentence, number_in

Role: TypeAlias = Literal["above", "blank", "data", "totals", "note"]
"""What a record is to the table. Titles, the header and a row of units are all above its data."""

_TOTAL = re.compile(r"((grand|overall) )?(totals?|totale|totaal|sum|summe|gesamt|suma):?", re.I)
_SIGNS = "*†‡§#©¹²³"
# What leads a note whose text may be in further cells: "*", "Updated:", "Source: ONS".
_HEADING = re.compile(
    rf"([{_SIGNS}]+|\(\w\)|[\w ]+:)$|((data )?source|note|quelle|fuente|fonte)s? ?(:|$)", re.I
)
# How a note starts: "* provisional", "(a) estimated", "Updated: May".
_MARK = re.compile(rf"[{_SIGNS}]|[(\[]?\w\w?[)\]]( |$)|[^\W\d][\w ]*:( |$)")
_WORD = re.compile(r"[^\W\d]{3}")
_MOST_NOTE_LINES = 200


def is_blank(cells: list[str]) -> bool:
    """The end of a Markdown code block counts as blank."""
    return not any(map(str.strip, cells)) or cells == ["```"]


def is_total(cells: Sequence[str]) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, map(str.strip, cells)), "")))


def may_be_footer(cells: list[str], layout: Layout) -> bool:
    """Whether a row is blank, totals or shaped as a note. It is quick enough for every row."""
    if is_blank(cells) or is_total(cells):
        return True
    width = len(layout.names)
    first, *later = itertools.islice(filter(str.strip, cells), 3)
    # A spreadsheet may have a footnote's number in one cell, and its text in the next.
    if width > 2 and len(later) == 1 and len(first) <= 2 and _WORD.search(later[0]):
        return True
    is_headed = bool(_HEADING.match(first.strip()))
    return width > 1 and (is_headed or is_sentence(cells, layout.body[0][1]))


def footer_roles(
    records: Sequence[Record], layout: Layout, has_totals: bool
) -> Iterator[tuple[Role, Record]]:
    """The last records, each of which may be footer. Total is a mere label if it heads two rows."""
    start = _first_note(records, layout)
    rows = [record for record in records[:start] if not is_blank(record[1])]
    totals = [record for record in rows if is_total(record[1])]
    ends_in_totals = not has_totals and totals == rows[-1:]
    for index, record in enumerate(records):
        if is_blank(record[1]):
            yield "blank", record
        elif index >= start:
            yield "note", record
        else:
            yield "totals" if ends_in_totals and record in totals else "data", record


def _first_note(records: Sequence[Record], layout: Layout) -> int:
    is_close_set = len(layout.body) > 1 and layout.body[1][0] == layout.body[0][0] + 1
    is_apart = False
    for index in range(len(records))[-_MOST_NOTE_LINES:]:
        line, cells = records[index]
        if is_blank(cells):
            is_apart = is_close_set
        elif not is_total(cells) and _is_note(line, cells, layout, is_apart):
            return index
        else:
            is_apart = False
    return len(records)


def _is_note(line: int, cells: list[str], layout: Layout, is_apart: bool) -> bool:
    """Whether a row of a note's shape is unlike any row of data, even one that was cut short."""
    width = len(layout.names)
    rows = [row for number, row in layout.body if number < line]
    first, *later = (Column.at(at, cells, rows) for at, cell in enumerate(cells) if cell.strip())
    text = first.cell
    if text in MISSING or text in first.others or number_in(text) is not None:
        return False
    is_padded, is_full = len(cells) >= width, 1 + len(later) >= width
    if not is_padded and len(text.splitlines()) > 1:  # A stray quote has swallowed some rows.
        return False
    is_marked = bool(_MARK.match(text)) and not any(map(_MARK.match, first.others))
    if is_marked and not is_full:
        return True
    if is_marked and _HEADING.match(text):
        return not all(column.fits() for column in later)
    if any(column.resembles_data() for column in later):
        return False
    most_words = max((len(cell.split()) for cell in first.others), default=1)
    if is_marked or len(text.split()) > 2 * most_words:
        return True
    return not is_full and _is_out_of_place(first, is_padded, is_apart)


def _is_out_of_place(column: Column, is_padded: bool, is_apart: bool) -> bool:
    """Whether a short text without a mark cannot be a cell of its column, nor the start of one."""
    if not _WORD.search(column.cell):
        return is_padded and bool(column.values)
    if column.values or is_apart or _HEADING.match(column.cell):
        return True
    return is_padded and not _is_date(column.cell) and any(map(_is_date, column.others))


def _is_date(cell: str) -> bool:
    return any(seconds(cell, day_first) is not None for day_first in (True, False))
