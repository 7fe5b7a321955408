"""Exit statuses, and what goes to standard error."""

import sys

from ..phrases import printable

FINE, FINDING, UNUSABLE = 0, 1, 2


def notify(notice: str) -> None:
    print(notice, file=sys.stderr)


def complain(error: Exception) -> None:
    notify(f"mrmr-logic: {describe(error)}")


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return printable(f"{error.filename or 'standard output'}: {error.strerror}")
    return "out of memory" if isinstance(error, MemoryError) else str(error)
