"""The text that terms are read from, and places in it."""

import os
import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from ..phrases import printable
from .errors import Place, PrologError
from .types import Atom, Compound

_SHOWN_BEFORE, _SHOWN_AFTER = 50, 25

PROLOG_SUFFIXES = (".pl", ".pro", ".prolog")


class Source:
    def __init__(self, text: str, file: str | None) -> None:
        self.text = _normalized(text)
        self.file = file

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        return Place(self.file, line, offset - self._line_starts[line - 1] + 1)

    def error(self, name: str, cause: str, offset: int) -> PrologError:
        message = f"syntax error: {printable(cause)}\n{self._excerpt(offset)}"
        return PrologError(Compound("syntax_error", (Atom(name),)), message, self.place(offset))

    def _excerpt(self, offset: int) -> str:
        """The line around an offset, and a caret under it."""
        from unicodedata import combining, east_asian_width

        before = self.text[max(0, offset - _SHOWN_BEFORE - 1) : offset].rpartition("\n")[2]
        after = self.text[offset : offset + _SHOWN_AFTER + 1].partition("\n")[0]
        before = f"...{before[1:]}" if len(before) > _SHOWN_BEFORE else before.lstrip(" \t")
        after = f"{after[:-1]}..." if len(after) > _SHOWN_AFTER else after
        before, after = (printable(part.replace("\t", " ")) for part in (before, after))
        spacing = (each for each in before if not combining(each))
        width = sum(2 if east_asian_width(each) in "WF" else 1 for each in spacing)
        return f"    {before}{after}\n    {' ' * width}^"


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a term file."""
    return decode(Path(path).read_bytes(), os.fspath(path))


def decode(content: bytes, file: str | None = None) -> str:
    r"""UTF-8 as text, without a byte-order mark and with `\n` at the end of each line.

    >>> decode(b"\xef\xbb\xbfa.\r\n")
    'a.\n'
    """
    try:
        return _normalized(content.decode())
    except UnicodeDecodeError as error:
        offset = len(_normalized(content[: error.start].decode()))
        source = Source(content[: error.start + 4 * _SHOWN_AFTER].decode(errors="replace"), file)
        cause = f"byte 0x{content[error.start]:02X} is not UTF-8; term files are text in UTF-8"
        raise source.error("illegal_encoding", cause, offset) from None


def _normalized(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
