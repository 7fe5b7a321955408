"""What no library finds: the header row and the decimal mark, from a file's first records."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from ...phrases import setting
from ..cells import MISSING, ambiguous_number, trimmed
from ..faults import fault
from ..numerals import number

Record: TypeAlias = tuple[int, list[str]]
"""The line or row on which a record starts, and its cells."""

_HEAD_ROWS, _HEAD_CELLS, _FEWEST_HEAD_ROWS = 200, 50_000, 12
_COLUMNS_JUDGED = 60


@dataclass(frozen=True)
class Layout:
    names: list[str]
    """The name above each column, which may be empty."""
    header: int | None
    """The header's line."""
    body: list[Record]
    """The first records of the data."""
    skipped: list[int]
    """The lines above the data that hold something, and are not the header."""
    lacks_corner: bool = False
    """Whether the header starts above the second column, as R writes it."""


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def is_sentence(cells: Sequence[str], usual: Sequence[str]) -> bool:
    """Whether a row holds one text, which is split at most by commas that a space follows."""
    later = itertools.islice(filter(str.strip, cells), 1, None)
    return all(cell[0] == " " and not usual[-1].startswith(" ") for cell in later)


def find_layout(
    records: Iterable[Record],
    file: str,
    unit: str,
    header: bool | None,
    skip: int | None,
    transpose: bool,
) -> Layout:
    head = _head(record for record in records if record[0] > (skip or 0))
    if not head:
        raise fault("empty", "the file is empty", file)
    rows = [cells for _, cells in head]
    start = 0 if skip is not None else _first_of_table(rows, header, transpose)
    skipped = [line for line, _ in head[:start]]
    (line, top), *body = head[start:]
    if header is False:
        width = max(_extent(cells) for _, cells in head[start:])
        return Layout([""] * min(width, len(top)), None, head[start:], skipped)
    if not body:
        raise fault("empty", f"there are no rows of data below {unit} {line}", file)
    rows = [cells for _, cells in body]
    lacks_corner = _lacks_corner(top, rows)
    names = [trimmed(cell) for cell in (["", *top] if lacks_corner else top)]
    if header is None and _looks_like_data(names, rows):
        raise fault(
            "no_header",
            f"{unit} {line} looks like data, not column names; give {setting('header', False)} "
            f"if it is data, or {setting('header')} if it is the header",
            file,
        )
    if not transpose and _is_units(rows[0], rows[1:]):
        skipped.append(body.pop(0)[0])
    width = max(_extent(names), _usual(map(_extent, rows)))
    return Layout(names[:width], line, body, skipped, lacks_corner)


def find_decimal(layout: Layout, file: str, unit: str, separator: str | None) -> str | None:
    """The mark that most cells need in order to be numbers, if any cell needs one."""
    votes: Counter[str] = Counter()
    doubtful = []
    for line, cells in layout.body:
        for cell in map(str.strip, cells):
            if "." in cell or "," in cell:
                marks = [mark for mark in ".," if number(cell, mark) is not None]
                if len(marks) == 1:
                    votes.update(marks)
                elif marks:
                    doubtful.append((line, cell))
        if votes.total() > _HEAD_ROWS:
            break
    if not votes and doubtful and separator == ";":
        line, cell = doubtful[0]
        raise ambiguous_number(cell, f"{file}: {unit} {line}")
    return votes.most_common(1)[0][0] if votes else None


def _head(records: Iterable[Record]) -> list[Record]:
    head, cells = [], 0
    for record in records:
        if any(map(str.strip, record[1])):
            head.append(record)
            cells += len(record[1])
            if len(head) >= (_HEAD_ROWS if cells < _HEAD_CELLS else _FEWEST_HEAD_ROWS):
                return head
    return _above_notes(head)


def _above_notes(records: list[Record]) -> list[Record]:
    """The notes below a short table could outnumber its rows, and so pass for the table."""
    rows = [index for index, (_, cells) in enumerate(records) if filled(cells) > 1]
    if len(rows) < 2:
        return records
    usual = records[rows[1]][1]
    rows = [index for index in rows if not is_sentence(records[index][1], usual)]
    return records[: rows[-1] + 1] if len(rows) > 2 else records


def _usual(sizes: Iterable[int]) -> int:
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size))


def _extent(cells: Sequence[str]) -> int:
    """How many cells there are up to the last that holds something."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1].strip()), 0)


def _first_of_table(rows: list[list[str]], header: bool | None, transpose: bool) -> int:
    """The first row that is not a title, a comment or a row of group names."""
    lower = rows[len(rows) // 2 :]
    length, width = _usual(map(len, lower)), _usual(map(filled, lower))
    if header is False:
        return next(index for index, row in enumerate(rows) if 2 * len(row) > length)
    start = next(index for index, row in enumerate(rows) if 2 * filled(row) >= width)
    for index in range(start + 1, len(rows) - 1):
        above, row = rows[start], rows[index]
        is_comment = above[0].startswith("#")
        # Samples' names may leave the corner empty, and have a feature of words below them.
        names_samples = transpose and len(set(above) - {""}) >= width - 1
        if (filled(above) >= width or names_samples) and not is_comment:
            break
        if 2 * filled(row) < width or (len(row) < length - 1):
            continue
        if _resembles_data(row, rows[index + 1 :]):
            break
        if is_comment or filled(row) > filled(above):
            start = index
    return start


def _lacks_corner(top: list[str], rows: list[list[str]]) -> bool:
    longer = [row for row in rows if len(row) == len(top) + 1]
    labels = {row[0] for row in longer if row[-1].strip()}
    return 2 * len(labels) > len(rows) and len({row[0] for row in longer}) == len(longer)


def number_in(cell: str) -> float | None:
    """The number that a cell spells with either decimal mark."""
    value = number(cell)
    return number(cell, ",") if value is None else value


@dataclass
class Column:
    cell: str
    """That of the row in question."""
    others: list[str]
    """Those of the rows of data, unless they are missing."""

    @classmethod
    def at(cls, position: int, row: list[str], rows: list[list[str]]) -> "Column":
        others = [trimmed(each[position]) for each in rows if position < len(each)]
        return cls(trimmed(row[position]), [cell for cell in others if cell not in MISSING])

    @cached_property
    def values(self) -> list[float]:
        """The other cells' numbers, if most of them are numbers."""
        values = [value for value in map(number_in, self.others) if value is not None]
        return values if 2 * len(values) > len(self.others) else []

    def resembles_data(self) -> bool:
        """Whether the cell recurs, or is a number among numbers."""
        return self.cell in self.others or (number_in(self.cell) is not None and bool(self.values))

    def fits(self) -> bool:
        """Whether the cell recurs, or is a number near the others."""
        value = number_in(self.cell)
        if value is None or not self.values:
            return self.cell in self.others
        low, high = min(self.values), max(self.values)
        return self.cell in self.others or 2 * low - high <= value <= 2 * high - low

    def is_predictable(self) -> bool:
        return bool(self.values) or 2 * len(set(self.others)) <= len(self.others)


def _columns(row: list[str], rows: list[list[str]]) -> Iterator[Column]:
    """Enough columns to judge a row by."""
    for position in sorted({*range(0, len(row), len(row) // _COLUMNS_JUDGED + 1), len(row) - 1}):
        yield Column.at(position, row, rows)


def _resembles_data(row: list[str], rows: list[list[str]]) -> bool:
    return any(each.resembles_data() for each in _columns(row, rows))


def _looks_like_data(row: list[str], rows: list[list[str]]) -> bool:
    """Whether most cells belong in their columns, and are not numbers that only count them."""
    if not _resembles_data(row, rows):
        return False
    numbers = [value for value in map(number_in, row[:_COLUMNS_JUDGED]) if value is not None]
    columns = [each for each in _columns(row, rows) if each.cell not in MISSING]
    word_recurs = any(each.fits() and number_in(each.cell) is None for each in columns)
    if _is_numbering(numbers) and not word_recurs:
        return False
    odd = [each for each in columns if not each.fits() and each.is_predictable()]
    if _is_scale(numbers) and any(number_in(each.cell) is None for each in odd):
        return False
    return sum(each.fits() for each in columns) > len(odd)


def _is_numbering(numbers: list[float]) -> bool:
    if len(numbers) < 2 or numbers != [numbers[0] + step for step in range(len(numbers))]:
        return False
    return numbers[0] in (0, 1) or len(numbers) > 3


def _is_scale(numbers: list[float]) -> bool:
    """Whether they only rise or only fall, as wavelengths and years do."""
    rising = sorted(set(numbers))
    return len(numbers) > 2 and numbers in (rising, rising[::-1])


def _is_units(row: list[str], rows: list[list[str]]) -> bool:
    """Whether a row has words above most columns of numbers, and nothing that data would have."""
    if _resembles_data(row, rows):
        return False
    above_numbers = [each.cell for each in _columns(row, rows) if each.values]
    words = sum(cell not in MISSING for cell in above_numbers)
    return words > 1 and 2 * words >= len(above_numbers)
