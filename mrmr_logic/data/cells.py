"""Cells to typed values: the one place that says what is missing, a number, a date or a label."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..engine.arrays import LARGEST_EXACT
from ..phrases import setting
from .dates import seconds
from .faults import fault
from .numerals import CURRENCIES, number
from .table import Block, Label

MISSING = frozenset({"", "NA", "NaN", "nan", "NAN", "?", "null", "NULL"})


@dataclass(frozen=True)
class Spelling:
    """How a table spells its values. None leaves a point to the cells of each column."""

    missing: frozenset[str] = MISSING
    decimal: str | None = None
    day_first: bool | None = None
    verbatim: bool = False
    """Whether text is a label as it stands, whatever it looks like."""


def spelling_of(
    na: Any = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    verbatim: bool = False,
) -> Spelling:
    if decimal not in (None, ".", ","):
        raise fault("decimal", f"the decimal mark is '.' or ',', not {decimal!r}")
    if na is None:
        return Spelling(MISSING, decimal, day_first, verbatim)
    given = [na] if isinstance(na, str | int | float) else na
    return Spelling(frozenset({"", *(trimmed(str(each)) for each in given)}), decimal, day_first)


def trimmed(cell: str) -> str:
    """A cell without its padding, and with what only looks different made the same."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\N{NO-BREAK SPACE}", " ")
    return cell.strip().strip("\0\ufeff\u200b")


def cell_text(value: object, decimal: str | None = None) -> str:
    """A value as a text file would hold it."""
    if value is None:
        return ""
    if isinstance(value, float | Decimal):
        return "" if value != value else str(value).replace(".", decimal or ".")
    if isinstance(value, datetime.timedelta):
        return cell_text(value.total_seconds(), decimal)
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def factorized(cells: Sequence[Any]) -> tuple[list[Any], NDArray[Any]]:
    """The distinct cells, and each cell's index among them."""
    index = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
    return list(index), np.fromiter(map(index.__getitem__, cells), np.int32, len(cells))


def occurring(codes: NDArray[Any], size: int) -> NDArray[np.bool_]:
    """Which of `range(size)` are among the codes. The first rows often have them all."""
    found = np.zeros(size + 1, bool)
    for rows in (codes[: 64 * size], codes):
        found[rows] = True
        if found[:size].all():
            break
    return found[:size]


def array_block(columns: NDArray[Any], values: NDArray[Any], spelling: Spelling) -> Block:
    """A matrix of numbers, booleans or instants, which is copied only if it must change."""
    if values.dtype.kind == "b":
        return Block(columns, values.view(np.uint8), categorical=True)
    if values.dtype.kind in "mM":
        unit = values.dtype.kind + "8[us]"
        since = values.astype(unit) - np.zeros((), unit)
        return Block(columns, since / np.timedelta64(1, "s"), temporal=True)
    if values.dtype.kind == "f":
        values = values.astype(np.float32 if values.itemsize <= 4 else np.float64, copy=False)
    values = values.astype(values.dtype.newbyteorder("="), copy=False)
    return without_markers(Block(columns, values), spelling)


def without_markers(block: Block, spelling: Spelling) -> Block:
    """A block of numbers, less those that stand for a missing value, such as -999."""
    for text in sorted(spelling.missing - MISSING):
        marker = number(text, spelling.decimal or ".")
        marker = number(text) if marker is None else marker
        if marker is None or not (found := block.values == marker).any():
            continue
        spellings = dict(block.spellings)
        for position, count in zip(block.columns.tolist(), found.sum(0).tolist(), strict=True):
            if count:
                spellings[position] = {**spellings.get(position, {}), text: count}
        whole = block.whole or block.values.dtype.kind != "f"
        values = np.where(found, np.nan, block.values)
        block = replace(block, values=values, whole=whole, spellings=spellings)
    return block


def column_block(
    position: int,
    name: str,
    distinct: Sequence[object],
    codes: NDArray[Any],
    spelling: Spelling,
    categorical: bool = False,
) -> Block:
    """Type one column, given as indices into its distinct cells, with -1 for an absent cell."""
    occurs = occurring(codes, len(distinct)).tolist()
    present = [code for code, value in enumerate(distinct) if occurs[code] and value is not None]
    if spelling.verbatim and any(isinstance(value, str | bytes) for value in distinct):
        texts = [cell_text(distinct[code]) for code in present]
        return _block(position, present, texts, codes, len(distinct), categorical)
    cells: dict[int, str] = {}
    missing: Counter[str] = Counter()
    for code in present:
        cell = trimmed(cell_text(distinct[code], spelling.decimal))
        if cell in spelling.missing:
            missing[cell] += int(np.count_nonzero(codes == code))
        else:
            cells[code] = cell
    values, temporal = _values(name, list(cells.values()), spelling, categorical)
    block = _block(position, list(cells), values, codes, len(distinct), categorical)
    block = replace(block, temporal=temporal, spellings={position: missing} if missing else {})
    return without_markers(block, spelling) if block.labels is None and not temporal else block


def _values(
    name: str, cells: list[str], spelling: Spelling, categorical: bool
) -> tuple[Sequence[Label], bool]:
    """What each cell stands for, and whether these are instants."""
    if all(cell.lower() in ("false", "true") for cell in cells):
        return [cell.lower() for cell in cells], False
    if not categorical and (instants := _instants(name, cells, spelling.day_first)):
        return instants, True
    numbers = _numbers(name, cells, spelling.decimal)
    values = [cell if value is None else value for cell, value in zip(cells, numbers, strict=True)]
    if any(isinstance(value, float) for value in values):
        values = [value if isinstance(value, str) else float(value) for value in values]
    merges_categories = categorical and len(set(values)) < len(set(cells))
    return cells if merges_categories else values, False


def _numbers(name: str, cells: list[str], decimal: str | None) -> list[int | float | None]:
    """The cells as numbers, with the mark that reads them all; if both do, with the table's."""
    text = "".join(cells)
    if sum(symbol in text for symbol in CURRENCIES) > 1:
        return [None] * len(cells)
    usual, other = (",", ".") if decimal == "," else (".", ",")
    numbers = [number(cell, usual) for cell in cells]
    in_doubt = decimal is None and "," in text
    if None not in numbers and not in_doubt:
        return numbers
    if any(number(cell, other) is None for cell in cells):
        return numbers
    if None in numbers:
        return [number(cell, other) for cell in cells]
    raise ambiguous_number(next(cell for cell in cells if "," in cell), f"column {name}")


def ambiguous_number(cell: str, place: str) -> Exception:
    return fault(
        "ambiguous_number",
        f"{place}: {cell} is {number(cell, '.')} with a decimal point and {number(cell, ',')} with "
        f"a decimal comma; say which with {setting('decimal', '.')} or {setting('decimal', ',')}",
    )


def _instants(name: str, cells: list[str], day_first: bool | None) -> list[float]:
    """The cells as seconds, or nothing unless every one is a date or a time."""
    first = _all_seconds(cells, day_first is not False)
    if first and (day_first is not None or all(cell[:4].isdigit() for cell in cells)):
        return first
    second = _all_seconds(cells, day_first is False)
    if first and second and first != second:
        cell = next(cell for cell, a, b in zip(cells, first, second, strict=True) if a != b)
        raise fault(
            "ambiguous_date",
            f"column {name}: the date {cell} may have its day or its month first; "
            f"say which with {setting('day_first')} or {setting('day_first', False)}",
        )
    return first or second


def _all_seconds(cells: list[str], day_first: bool) -> list[float]:
    instants = []
    for cell in cells:
        if (instant := seconds(cell, day_first)) is None:
            return []
        instants.append(instant)
    return instants


def _block(
    position: int,
    present: list[int],
    values: Sequence[Label],
    codes: NDArray[Any],
    size: int,
    categorical: bool,
) -> Block:
    """Spread the values of the `present` codes over the rows. Code -1 finds a spare last slot."""

    def spread(slots: Sequence[Label], gap: float, dtype: DTypeLike) -> NDArray[Any]:
        lookup: NDArray[Any] = np.full(size + 1, gap, dtype)
        lookup[present] = np.array(slots, dtype)
        return lookup.take(codes)[:, np.newaxis]

    columns = np.array([position])
    kinds = set(map(type, values))
    if not categorical and kinds <= {float}:
        return Block(columns, spread(values, np.nan, np.float64))
    if not categorical and kinds == {int}:
        low, high = int(min(values)), int(max(values))
        complete = spread([1] * len(values), 0, bool).all()
        for dtype in (np.int64, np.uint64):
            if complete and np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max:
                return Block(columns, spread(values, 0, dtype))
        if max(-low, high) <= LARGEST_EXACT:
            return Block(columns, spread(values, np.nan, np.float64), whole=True)
    labels = sorted(set(values), key=lambda label: (isinstance(label, str), label))
    index = {label: code for code, label in enumerate(labels)}
    ranks = [index[value] for value in values]
    in_order = ranks == present and len(present) == size
    indices = codes[:, np.newaxis] if in_order else spread(ranks, -1, np.min_scalar_type(-1 - size))
    return Block(columns, indices, labels, categorical=categorical)
