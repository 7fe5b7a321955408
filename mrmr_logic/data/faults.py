"""Faults in a table as it is read."""

from collections.abc import Callable, Sequence

from ..phrases import printable
from ..terms import PrologError, domain_error


def fault(kind: str, message: str, file: str | None = None) -> PrologError:
    return domain_error("table", kind, printable(f"{file}: {message}" if file else message))


def refuse_duplicates(
    names: Sequence[str],
    file: str | None = None,
    place: Callable[[int], str] = lambda position: f"column {position + 1}",
) -> None:
    if len(set(names)) == len(names):
        return
    first: dict[str, int] = {}
    for position, name in enumerate(names):
        if first.setdefault(name, position) != position:
            both = f"{place(first[name])} and {place(position)}"
            raise fault("duplicate_name", f"{both} have the same name, {name}", file)
