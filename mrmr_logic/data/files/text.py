"""Delimited text: its encoding, its separator and its records."""

import codecs
import csv
import io
import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from charset_normalizer import from_bytes

from ...phrases import setting
from ..faults import fault
from .layout import Record
from .source import Source

_SEPARATORS = ",;\t|"
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# In order of preference. A table has too few letters to choose among many, or by how they look:
# with all of them, "âge" is read as Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le"]
# The default suits prose, and rejects a column of short accented words. From about 0.7 on, such a
# column in UTF-8 can pass for UTF-16.
_MOST_MESS = 0.65
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 1 << 15
_LONGEST_CELL = 1 << 24


@dataclass(frozen=True)
class Text:
    source: Source
    """In UTF-8, whatever the file's encoding, and without a byte-order mark."""
    encoding: str
    byte_order_mark: bytes
    separator: str

    unit = "line"

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def notices(self) -> list[str]:
        if self.encoding == "utf-8":
            return []
        remedy = setting("encoding", "NAME")
        return [f"read as {self.encoding}; if letters look wrong, give {remedy}"]

    @cached_property
    def is_quoted(self) -> bool:
        return self.source.view().find(b'"') >= 0

    @cached_property
    def is_spaced(self) -> bool:
        """Whether spaces follow the separators that belong to no cell."""
        quote_after_space = f'{self.separator} "'.encode()
        return self.separator == " " or (
            self.is_quoted and self.source.view().find(quote_after_space) >= 0
        )

    def records(self, decimal: str | None = None) -> Iterator[Record]:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
        # The reader takes the end of the file for a closing quote, and then runs into this.
        past_the_end = iter([""])
        lines = itertools.chain(_lines(self.source), past_the_end)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=self.is_spaced)
        line = 1
        try:
            for cells in reader:
                if not operator.length_hint(past_the_end):
                    if cells:
                        raise csv.Error
                    return
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            raise fault(
                "quote", f"line {line} opens a quote that never closes", self.file
            ) from None


def open_text(source: Source, encoding: str | None, separator: str | None) -> Text:
    mark = next(filter(source.view()[:4].startswith, MARKED), b"")
    found = encoding or _encoding(source)
    if encoding or mark or found != "utf_8":
        source = _in_utf8(source, found)
    separator = _SEPARATOR_NAMES.get(separator, separator) if separator else _separator(source)
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise fault("separator", f"the separator is one ASCII character or tab, not {separator!r}")
    return Text(source, codecs.lookup(found).name, mark, separator)


def _encoding(source: Source) -> str:
    """The ASCII at the end of a file, which is most of a table of numbers, tells nothing."""
    pieces = list(map(bytes.isascii, source.pieces()))
    telling = 2 + max((index for index, plain in enumerate(pieces) if not plain), default=-1)
    data = b"".join(itertools.islice(source.pieces(), telling))
    matches = from_bytes(
        data, threshold=_MOST_MESS, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if not matches:
        remedy = setting("encoding", "NAME")
        message = f"this is not UTF-8, UTF-16 or Windows-1252 text; give {remedy}"
        raise fault("encoding", f"{message}, such as cp1250, cp1251 or shift_jis", source.name)
    return min((match.encoding for match in matches), key=_ENCODINGS.index)


def _in_utf8(source: Source, encoding: str) -> Source:
    try:
        text = str(source.view(), encoding)
        return replace(source, content=text.removeprefix("\ufeff").encode())
    except (LookupError, UnicodeError) as error:
        raise fault("encoding", f"cannot be read as {encoding}: {error}", source.name) from None


def _lines(source: Source) -> Iterator[str]:
    with io.TextIOWrapper(source.open(), "utf-8", newline="") as lines:
        yield from lines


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
