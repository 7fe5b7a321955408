"""The bytes of a file, a pipe or standard input, and which format they are in."""

import gzip
import io
import mmap
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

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


@dataclass(frozen=True)
class Source:
    name: str
    format: Literal["text", "workbook", "parquet"]
    content: bytes | Path
    """The bytes, or the absolute path of a file that is read where it lies."""

    def open(self) -> BinaryIO:
        content = self.content
        return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)

    def view(self) -> bytes | mmap.mmap:
        """The content to search and to slice. A file is mapped, which is quicker than a copy."""
        if isinstance(self.content, bytes):
            return self.content
        with self.open() as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)

    def pieces(self, start: int = 0) -> Iterator[bytes]:
        with self.open() as file:
            file.seek(start)
            yield from iter(partial(file.read, _PIECE), b"")

    def count(self, byte: bytes, start: int = 0) -> int:
        return sum(piece.count(byte) for piece in self.pieces(start))


def open_source(path: str | os.PathLike[str]) -> Source:
    source = _unread(os.fspath(path))
    if source.view()[: len(_GZIP)] == _GZIP:
        source = replace(source, content=_unpacked(source))
    head = source.view()[:16]
    for start, what in _NOT_READ.items():
        if head.startswith(start):
            raise fault("format", f"this is {what}", source.name)
    if head.startswith(_PARQUET):
        return replace(source, format="parquet")
    return replace(source, format="workbook") if head.startswith(_ZIP) else source


def _unread(name: str) -> Source:
    """A pipe can be read only once, and an empty file cannot be mapped."""
    if name == "-":
        return Source("standard input", "text", sys.stdin.buffer.read())
    path = Path(name)
    with path.open("rb") as file:
        stays = path.is_file() and path.stat().st_size
        return Source(name, "text", path.resolve() if stays else file.read())


def _unpacked(source: Source) -> bytes:
    """A piece at a time, so that Ctrl-C is heard."""
    unpacked = io.BytesIO()
    try:
        with source.open() as file:
            shutil.copyfileobj(gzip.GzipFile(fileobj=file), unpacked)
    except (OSError, EOFError, zlib.error) as error:
        raise fault("damaged", f"the gzip file is damaged: {error}", source.name) from None
    return unpacked.getvalue()
