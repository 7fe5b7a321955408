"""A sheet of an Excel workbook, as records."""

import contextlib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...phrases import hint, listed, setting
from ...terms import PrologError
from ..cells import cell_text
from ..faults import fault
from .layout import Record
from .source import Source


@dataclass(frozen=True)
class Sheet:
    file: str
    title: str
    rows: list[tuple[Any, ...]]
    """The values, from the first row and column on, with each formula's last result."""
    notices: list[str]

    unit = "row"

    def records(self, decimal: str | None = None) -> Iterator[Record]:
        width = max(map(len, self.rows), default=0)
        for number, row in enumerate(self.rows, 1):
            yield number, [cell_text(value, decimal) for value in row] + [""] * (width - len(row))


def open_sheet(source: Source, sheet: str | int | None) -> Sheet:
    """The sheet with this name or number, else the first that holds a table."""
    with opened(source, read_only=True) as book:
        sheets = {each.title: each for each in book.worksheets}
        if sheet is None:
            shown = [title for title in sheets if sheets[title].sheet_state == "visible"]
            titles = shown or list(sheets)
            title = next((each for each in titles if _holds_a_table(sheets[each])), titles[0])
        else:
            title = _named(source.name, str(sheet), list(sheets))
        rows = list(_rows(sheets[title]))
    notices = []
    if sheet is None and len(sheets) > 1:
        others = listed([each for each in sheets if each != title])
        notices = [f"read sheet {listed([title])}; {setting('sheet', 'NAME')} reads {others}"]
    return Sheet(source.name, title, rows, notices)


@contextlib.contextmanager
def opened(source: Source, read_only: bool) -> Iterator[Any]:
    from openpyxl import load_workbook

    with source.open() as file, warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it passes over.
        warnings.simplefilter("ignore")
        try:
            yield load_workbook(file, read_only=read_only, data_only=True)
        except (PrologError, MemoryError):
            raise
        except Exception as error:  # A damaged part raises whatever its parser does.
            message = f"not a readable .xlsx workbook: {error}"
            raise fault("damaged", message, source.name) from None


def _rows(sheet: Any, most: int | None = None) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Many writers record a wrong size.
    return map(tuple, sheet.iter_rows(max_row=most, values_only=True))


def _holds_a_table(sheet: Any) -> bool:
    return sum(len(row) - row.count(None) > 1 for row in _rows(sheet, 100)) > 2


def _named(file: str, sheet: str, titles: list[str]) -> str:
    numbered = {str(number): title for number, title in enumerate(titles, 1)}
    if sheet not in titles and sheet not in numbered:
        message = f"there is no sheet {sheet!r}, only {listed(titles)}{hint(sheet, titles)}"
        raise fault("sheet", message, file)
    return sheet if sheet in titles else numbered[sheet]
