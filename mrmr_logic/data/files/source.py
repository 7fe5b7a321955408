"""The bytes of a file, a pipe or standard input, and which format they are in."""

import contextlib
import gzip
import io
import mmap
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np

from ..faults import fault

# Parquet's mark includes the first byte of a page header, since PAR1 is also a gene's name.
_GZIP, _PARQUET, _ZIP = b"\x1f\x8b", b"PAR1\x15", b"PK\x03\x04"
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook; save it as .xlsx or CSV",
    b"\xfd7zXZ": "compressed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it, or use gzip",
    b"BZh91AY": "compressed with bzip2; unpack it, or use gzip",
    b"ARROW1": "an Arrow file; save it as Parquet",
}
_PIECE = 1 << 20
_UNDECODED_BYTE = re.compile("[\\udc80-\\udcff]")


@dataclass(frozen=True)
class Source:
    name: str
    format: Literal["text", "workbook", "parquet"]
    content: bytes | Path
    """The bytes, or the absolute path of a file that is read where it lies."""

    def open(self) -> BinaryIO:
        content = self.content
        return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)

    def head(self, size: int = _PIECE) -> bytes:
        with self.open() as file:
            return file.read(size)

    @contextlib.contextmanager
    def view(self) -> Iterator[bytes | mmap.mmap]:
        """The content to search and to slice. A file is mapped, which is quicker than a copy."""
        if isinstance(self.content, bytes):
            yield self.content
            return
        with self.open() as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
            yield mapped

    def holds(self, part: bytes, start: int = 0) -> bool:
        with self.view() as data:
            return data.find(part, start) >= 0

    def pieces(self, start: int = 0) -> Iterator[bytes]:
        with self.open() as file:
            file.seek(start)
            yield from iter(partial(file.read, _PIECE), b"")

    def count(self, character: str, start: int = 0) -> int:
        pieces = (np.frombuffer(piece, np.uint8) for piece in self.pieces(start))
        return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def open_source(path: str | os.PathLike[str]) -> Source:
    source = _unread(os.fspath(path))
    if source.head(len(_GZIP)) == _GZIP:
        source = replace(source, content=_unpacked(source))
    head = source.head(16)
    for start, what in _NOT_READ.items():
        if head.startswith(start):
            raise fault("format", f"this is {what}", source.name)
    if head.startswith(_PARQUET):
        return replace(source, format="parquet")
    return replace(source, format="workbook") if head.startswith(_ZIP) else source


def _unread(name: str) -> Source:
    if name == "-":
        return Source("standard input", "text", sys.stdin.buffer.read())
    with Path(name).open("rb") as file:
        path = Path(name).resolve()
        # A pipe, or the deleted file behind a here-document, cannot be opened again. An empty file
        # cannot be mapped, and polars takes only a name that is Unicode.
        stays = path.is_file() and path.stat().st_size and not _UNDECODED_BYTE.search(str(path))
        return Source(name, "text", path if stays else file.read())


def _unpacked(source: Source) -> bytes:
    """A piece at a time, so that Ctrl-C is heard."""
    unpacked = io.BytesIO()
    try:
        with source.open() as file:
            shutil.copyfileobj(gzip.GzipFile(fileobj=file), unpacked)
    except (OSError, EOFError, zlib.error) as error:
        raise fault("damaged", f"the gzip file is damaged: {error}", source.name) from None
    return unpacked.getvalue()
