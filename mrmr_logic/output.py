"""Write a file whole or not at all."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` once the block has ended without an error.

    A link is followed, and the old file's permissions are kept. A device or a pipe, such as
    `/dev/stdout`, cannot be replaced, and is written directly.
    """
    path = Path(path)
    try:
        is_stream = path.exists() and not path.is_file()
        with path.open("wb") if is_stream else _draft(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        # Name the file that was asked for: a failed write names none, a failed open the draft.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


@contextlib.contextmanager
def _draft(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
