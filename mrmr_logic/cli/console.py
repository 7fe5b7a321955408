"""Exit statuses, and what goes to standard error."""

import errno
import sys
from pathlib import Path

from ..phrases import printable

FINE, FINDING, UNUSABLE = 0, 1, 2


def notify(notice: str) -> None:
    print(notice, file=sys.stderr)


def complain(error: Exception) -> None:
    notify(f"mrmr-logic: {describe(error)}")


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        file = "standard output" if error.filename is None else error.filename or "''"
        return printable(f"{file}: {error.strerror}")
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def refuse_overwriting(output: str | None, *inputs: str | None) -> None:
    """A slip of the hand must not replace the data with what was made from it."""
    if not output or not Path(output).is_file():
        return
    if any(source and Path(source).exists() and Path(source).samefile(output) for source in inputs):
        raise OSError(errno.EEXIST, "the output would replace the input", output)
