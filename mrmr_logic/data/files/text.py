"""Delimited text: its encoding, its separator and its records."""

import codecs
import csv
import io
import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass

from charset_normalizer import from_bytes

from ...phrases import setting
from ..faults import fault
from .layout import Record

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
    file: str
    data: bytes
    """In UTF-8, whatever the file's encoding, and without a byte-order mark."""
    encoding: str
    byte_order_mark: bytes
    separator: str

    unit = "line"

    @property
    def notices(self) -> list[str]:
        if self.encoding == "utf-8":
            return []
        remedy = setting("encoding", "NAME")
        return [f"read as {self.encoding}; if letters look wrong, give {remedy}"]

    @property
    def is_spaced(self) -> bool:
        """Whether spaces follow the separators that belong to no cell."""
        quote_after_space = f'{self.separator} "'.encode()
        return self.separator == " " or (b'"' in self.data and quote_after_space in self.data)

    def records(self, decimal: str | None = None) -> Iterator[Record]:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
        # The reader takes the end of the file for a closing quote, and then runs into this.
        past_the_end = iter([""])
        lines = itertools.chain(_lines(self.data), past_the_end)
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


def open_text(file: str, data: bytes, encoding: str | None, separator: str | None) -> Text:
    mark = next((mark for mark in MARKED if data.startswith(mark)), b"")
    data, encoding = _decoded(file, data, encoding)
    data = data.removeprefix(codecs.BOM_UTF8)
    separator = _SEPARATOR_NAMES.get(separator, separator) if separator else _separator(file, data)
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise fault("separator", f"the separator is one ASCII character or tab, not {separator!r}")
    return Text(file, data, encoding, mark, separator)


def _decoded(file: str, data: bytes, encoding: str | None) -> tuple[bytes, str]:
    if encoding is None:
        matches = from_bytes(
            data, threshold=_MOST_MESS, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )
        match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
        if match is None:
            remedy = setting("encoding", "NAME")
            message = f"this is not UTF-8, UTF-16 or Windows-1252 text; give {remedy}"
            raise fault("encoding", f"{message}, such as cp1250, cp1251 or shift_jis", file)
        name = codecs.lookup(match.encoding).name
        return data if name == "utf-8" else str(match).encode(), name
    try:
        return data.decode(encoding).encode(), codecs.lookup(encoding).name
    except (LookupError, UnicodeError) as error:
        raise fault("encoding", f"cannot be read as {encoding}: {error}", file) from None


def _lines(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")


def _separator(file: str, data: bytes) -> str:
    lines = list(itertools.islice(filter(str.strip, _lines(data)), _SAMPLE_LINES))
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
        raise fault("separator", f"the separator is unclear; give {choices}", file)
    return dialect.delimiter
