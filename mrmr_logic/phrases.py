"""The recurring parts of messages: settings, hints, counts and users' own text."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar

on_command_line = ContextVar("on_command_line", default=False)


def setting(keyword: str, value: object = True) -> str:
    """A setting as the caller would type it: a flag for the command, else a keyword.

    >>> setting("target_bins", 5), setting("ignore", ["id"])
    ('target_bins=5', "ignore=['id']")
    """
    if not on_command_line.get():
        return f"{keyword}={value!r}"
    import shlex

    flag = keyword.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    values = value if isinstance(value, list) else [value]
    return " ".join(f"--{flag} {shlex.quote(printable(str(each)))}" for each in values)


def hint(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message about a misspelt name, if a known one is near.

    >>> hint("Clas", ["class", "age"])
    '; did you mean class?'
    """
    import difflib

    spellings = {each.casefold(): each for each in known}
    nearest = difflib.get_close_matches(name.casefold(), spellings, n=1)
    return f"; did you mean {printable(spellings[nearest[0]])}?" if nearest else ""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """
    >>> listed(["a", "b", "c", "d"], most=2)
    'a, b and 2 more'
    """
    shown = ", ".join(map(printable, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def printable(text: str) -> str:
    r"""Text on one line, with whatever could drive a terminal spelt as an escape.

    >>> print(printable("a\nb\x1b[0m"))
    a\nb\x1b[0m
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
