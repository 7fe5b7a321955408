"""Tell the totals and the notes below a table from its last rows of data."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from ..cells import MISSING
from .layout import Column, Layout, Record, filled, is_sentence, number_in, resembles_data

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


def is_blank(cells: list[str]) -> bool:
    """The end of a Markdown code block counts as blank."""
    return not any(map(str.strip, cells)) or cells == ["```"]


def is_total(cells: Sequence[str]) -> bool:
    return bool(_TOTAL.fullmatch(_first(cells)))


def may_be_footer(cells: list[str], layout: Layout) -> bool:
    """Whether a row is blank, totals or shaped as a note. It is quick enough for every row."""
    if is_blank(cells) or is_total(cells):
        return True
    is_note_shaped = is_sentence(cells, layout.body[0][1]) or bool(_HEADING.match(_first(cells)))
    return is_note_shaped and len(layout.names) > 1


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
    for index, (line, cells) in enumerate(records):
        if is_blank(cells):
            is_apart = is_close_set
        elif not is_total(cells) and _is_note(line, cells, layout, is_apart):
            return index
        else:
            is_apart = False
    return len(records)


def _is_note(line: int, cells: list[str], layout: Layout, is_apart: bool) -> bool:
    """Whether a row of a note's shape is unlike any row of data, even one that was cut short."""
    position = next(position for position, cell in enumerate(cells) if cell.strip())
    rows = [row for number, row in layout.body if number < line]
    column = Column.at(position, cells, rows)
    text = column.cell
    if text in MISSING or text in column.others or number_in(text) is not None:
        return False
    is_padded = len(cells) >= len(layout.names)
    if not is_padded and ("\n" in text or "\r" in text):  # A stray quote has swallowed some rows.
        return False
    is_marked = bool(_MARK.match(text)) and not any(map(_MARK.match, column.others))
    is_heading = bool(_HEADING.match(text))
    is_full = filled(cells) >= len(layout.names)
    if is_marked and (not is_full or (is_heading and ":" in text)):
        return True
    if filled(cells) > 1 and resembles_data(cells, rows):
        return False
    most_words = max((len(cell.split()) for cell in column.others), default=1)
    if is_marked or len(text.split()) > 2 * most_words:
        return True
    if is_full:
        return False
    if _WORD.search(text):
        return bool(column.values) or is_apart or is_heading
    # Without a word, a short row may have been cut within a number or within NA.
    return bool(column.values) and is_padded


def _first(cells: Sequence[str]) -> str:
    return next(filter(None, map(str.strip, cells)), "")
