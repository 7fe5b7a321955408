"""What no library finds: the header row and the decimal mark, from a file's first records."""

import re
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
_TOTAL = re.compile(r"((grand|overall) )?(totals?|totale|totaal|sum|summe|gesamt|suma):?", re.I)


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


def is_total(cells: Sequence[str]) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, map(str.strip, cells)), "")))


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
    skipped, (line, top), body = [line for line, _ in head[:start]], head[start], head[start + 1 :]
    if header is False:
        width = max(_extent(cells) for _, cells in head[start:])
        return Layout([""] * min(width, len(top)), None, head[start:], skipped)
    if not body:
        raise fault("empty", f"there are no rows of data below {unit} {line}", file)
    rows = [cells for _, cells in body]
    lacks_corner = _lacks_corner(top, rows)
    names = [""] * lacks_corner + [trimmed(cell) for cell in top]
    if header is None and _looks_like_data(names, rows):
        raise fault(
            "no_header",
            f"{unit} {line} looks like data, not column names; give {setting('header', False)} "
            f"if it is data, or {setting('header')} if it is the header",
            file,
        )
    if not transpose and _is_units(rows[0], rows[1:]):
        skipped.append(body.pop(0)[0])
    return Layout(
        names[: max(_extent(names), _usual(map(_extent, rows)))], line, body, skipped, lacks_corner
    )


def find_decimal(layout: Layout, file: str, unit: str, separator: str | None) -> str | None:
    """The mark that most cells need in order to be numbers, if any cell needs one."""
    votes: Counter[str] = Counter()
    doubtful = []
    for line, cells in layout.body:
        for cell in map(str.strip, cells):
            if "." in cell or "," in cell:
                marks = [mark for mark in ".," if number(cell, mark) is not None]
                votes.update(marks if len(marks) == 1 else [])
                doubtful += [(line, cell)] * (len(marks) == 2)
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
                break
    return head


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


def _number(cell: str) -> float | None:
    value = number(cell)
    return number(cell, ",") if value is None else value


@dataclass
class _Column:
    cell: str
    """That of the row in question."""
    below: list[str]

    @cached_property
    def values(self) -> list[float]:
        """The numbers below, if most of the cells are numbers."""
        values = [value for value in map(_number, self.below) if value is not None]
        return values * (2 * len(values) > len(self.below))


def _columns(row: list[str], rows: list[list[str]]) -> Iterator[_Column]:
    """Enough columns to judge a row by."""
    for position in sorted({*range(0, len(row), len(row) // _COLUMNS_JUDGED + 1), len(row) - 1}):
        below = [trimmed(each[position]) for each in rows if position < len(each)]
        yield _Column(trimmed(row[position]), [cell for cell in below if cell not in MISSING])


def _resembles_data(row: list[str], rows: list[list[str]]) -> bool:
    return any(
        each.cell in each.below or (_number(each.cell) is not None and each.values)
        for each in _columns(row, rows)
    )


def _looks_like_data(row: list[str], rows: list[list[str]]) -> bool:
    """Whether most cells belong in their columns, and are not numbers that only count them."""
    if not _resembles_data(row, rows):
        return False
    numbers = [value for value in map(_number, row[:_COLUMNS_JUDGED]) if value is not None]
    counts = len(numbers) > 1 and numbers == [numbers[0] + step for step in range(len(numbers))]
    columns = [(each.cell, each.below, each.values) for each in _columns(row, rows)]
    word_recurs = any(cell in below and _number(cell) is None for cell, below, _ in columns)
    if counts and not word_recurs and (numbers[0] in (0, 1) or len(numbers) > 3):
        return False
    fitting = odd = 0
    new_word = False
    for cell, below, values in columns:
        value = _number(cell)
        if cell in MISSING:
            continue
        if cell in below or (value is not None and values and _is_near(value, values)):
            fitting += 1
        elif values or 2 * len(set(below)) <= len(below):
            odd += 1
            new_word |= value is None
    is_a_scale = (
        new_word
        and len(numbers) > 2
        and numbers in (sorted(set(numbers)), sorted(set(numbers), reverse=True))
    )
    return fitting > odd and not is_a_scale


def _is_near(value: float, values: list[float]) -> bool:
    low, high = min(values), max(values)
    return 2 * low - high <= value <= 2 * high - low


def _is_units(row: list[str], rows: list[list[str]]) -> bool:
    """Whether a row has words above most columns of numbers, and nothing that data would have."""
    if _resembles_data(row, rows):
        return False
    above_numbers = [each.cell for each in _columns(row, rows) if each.values]
    words = sum(cell not in MISSING for cell in above_numbers)
    return words > 1 and 2 * words >= len(above_numbers)
