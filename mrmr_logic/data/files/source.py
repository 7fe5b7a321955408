"""The bytes of a file, a pipe or standard input, and which format they are in."""

import gzip
import io
import os
import shutil
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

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


@dataclass(frozen=True)
class Source:
    name: str
    format: Literal["text", "workbook", "parquet"]
    content: bytes | Path
    """The bytes, or the absolute path of a Parquet file, which is read a part at a time."""


def open_source(path: str | os.PathLike[str]) -> Source:
    name = os.fspath(path)
    if name == "-":
        name, data = "standard input", sys.stdin.buffer.read()
    else:
        with Path(name).open("rb", buffering=0) as file:
            if Path(name).is_file():
                if file.read(len(_PARQUET)) == _PARQUET:
                    return Source(name, "parquet", Path(name).resolve())
                file.seek(0)
            data = file.readall()
    if data.startswith(_GZIP):
        try:
            data = _unpacked(data)
        except (OSError, EOFError, zlib.error) as error:
            raise fault("damaged", f"the gzip file is damaged: {error}", name) from None
    for start, what in _NOT_READ.items():
        if data.startswith(start):
            raise fault("format", f"this is {what}", name)
    if data.startswith(_PARQUET):
        return Source(name, "parquet", data)
    return Source(name, "workbook" if data.startswith(_ZIP) else "text", data)


def _unpacked(data: bytes) -> bytes:
    """A piece at a time, so that Ctrl-C is heard."""
    unpacked = io.BytesIO()
    shutil.copyfileobj(gzip.GzipFile(fileobj=io.BytesIO(data)), unpacked)
    return unpacked.getvalue()
