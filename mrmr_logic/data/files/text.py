"""Delimited text: its encoding, its separator and its records."""

import codecs
import contextlib
import csv
import io
import itertools
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from charset_normalizer import from_bytes

from ...phrases import setting
from ..faults import fault
from .layout import Record
from .source import Source

_SEPARATORS = ",;\t|"
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
# In order of preference. A table has too few letters to choose among many, or by how they look:
# with all of them, "âge" is read as Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le"]
# The default suits prose, and rejects a column of short accented words. From about 0.7 on, such a
# column in UTF-8 can pass for UTF-16.
_MOST_MESS = 0.65
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 1 << 15
_LONGEST_CELL = 1 << 24
_FEW_QUOTED_CELLS = 8


@dataclass(frozen=True)
class Text:
    source: Source
    """In UTF-8, whatever the file's encoding."""
    encoding: str
    separator: str

    unit = "line"

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def notices(self) -> list[str]:
        if self.encoding.startswith("utf-8"):
            return []
        remedy = setting("encoding", "NAME")
        return [f"read as {self.encoding}; if letters look wrong, give {remedy}"]

    @cached_property
    def is_quoted(self) -> bool:
        return self.source.holds(b'"')

    @cached_property
    def is_spaced(self) -> bool:
        """Whether spaces follow the separators that belong to no cell."""
        quote_after_space = f'{self.separator} "'.encode()
        return self.separator == " " or (self.is_quoted and self.source.holds(quote_after_space))

    def records(self, decimal: str | None = None) -> Iterator[Record]:
        """Splitting a line costs a fraction of parsing it, and will do if no quotes are needed."""
        separator = re.escape(self.separator)
        needlessly_quoted = re.compile(rf'"(?<![^{separator}]")([^"{separator}]+)"')
        with contextlib.closing(_lines(self.source)) as lines:
            numbered = enumerate(lines, 1)
            for number, line in numbered:
                bare = line.rstrip("\r\n")
                if '"' in bare:
                    bare = needlessly_quoted.sub(r"\1", bare, _FEW_QUOTED_CELLS)
                if bare and '"' not in bare and not self.is_spaced:
                    yield number, bare.split(self.separator)
                else:
                    yield number, self._parsed(number, line, (later for _, later in numbered))

    def _parsed(self, number: int, line: str, later_lines: Iterator[str]) -> list[str]:
        """The record that starts on this line, and takes as many later ones as its quotes span."""
        # The reader takes the end of the file for a closing quote, and then runs into this.
        past_the_end = iter([""])
        lines = itertools.chain([line], later_lines, past_the_end)
        with contextlib.suppress(csv.Error):
            cells = next(
                csv.reader(lines, delimiter=self.separator, skipinitialspace=self.is_spaced)
            )
            if list(past_the_end):
                return cells
        raise fault("quote", f"line {number} opens a quote that never closes", self.file)


def open_text(source: Source, encoding: str | None, separator: str | None) -> Text:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    encoding = encoding or _encoding(source)
    try:
        encoding = codecs.lookup(encoding).name
        if not encoding.startswith("utf-8"):
            with source.view() as data:
                source = replace(source, content=str(data, encoding).encode())
    except (LookupError, UnicodeError) as error:
        raise _undecodable(source, encoding, str(error)) from None
    separator = _SEPARATOR_NAMES.get(separator, separator) if separator else _separator(source)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise fault("separator", f"the separator is one ASCII character or tab, not {separator!r}")
    return Text(source, encoding, separator)


def _encoding(source: Source) -> str:
    matches = from_bytes(
        _sample(source), threshold=_MOST_MESS, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if not matches:
        remedy = setting("encoding", "NAME")
        message = f"this is not UTF-8, UTF-16 or Windows-1252 text; give {remedy}"
        raise fault("encoding", f"{message}, such as cp1250, cp1251 or shift_jis", source.name)
    return min((match.encoding for match in matches), key=_ENCODINGS.index)


def _sample(source: Source) -> bytes:
    """The start of the file, and its first piece that is more than ASCII, in whole characters."""
    pieces = source.pieces()
    sample = next(pieces, b"")
    if sample.isascii():
        sample += next(itertools.filterfalse(bytes.isascii, pieces), b"")
    while not sample[-1:].isascii() and (piece := next(pieces, b"")):
        sample += piece
    return sample


def _undecodable(source: Source, encoding: str, cause: str) -> Exception:
    message = f"cannot be read as {encoding}: {cause}; give {setting('encoding', 'NAME')}"
    return fault("encoding", message, source.name)


def _lines(source: Source) -> Generator[str, None, None]:
    with io.TextIOWrapper(source.open(), "utf-8-sig", newline="") as lines:
        try:
            yield from lines
        except UnicodeDecodeError as error:
            # The error's bytes are those that were read last.
            later = error.object[error.start :] + lines.buffer.read()
            number = source.count("\n") - later.count(b"\n") + 1
            cause = f"line {number} has the byte {later[0]:#x}"
            raise _undecodable(source, "utf-8", cause) from None


def _separator(source: Source) -> str:
    lines = list(itertools.islice(filter(str.strip, _lines(source)), _SAMPLE_LINES))
    lines = lines[: max(_SAMPLE_CHARACTERS // max(map(len, lines), default=1), 6)]
    bare = re.sub(r'"[^"]*"', "x", "".join(lines)).splitlines()
    found = [each for each in _SEPARATORS if 3 * sum(each in line for line in bare) > len(bare)]
    if not found:
        return " " if bare and all(" " in line.strip() for line in bare) else ","
    if len(found) == 1:
        return found[0]
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(bare), delimiters=found)
    if dialect is None or not dialect.delimiter:
        choices = " or ".join(setting("separator", each.replace("\t", "tab")) for each in found)
        raise fault("separator", f"the separator is unclear; give {choices}", source.name)
    return dialect.delimiter
