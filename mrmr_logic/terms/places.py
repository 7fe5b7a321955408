"""Find where a subterm stands in the text that it was read from."""

from collections.abc import Sequence

from .builder import Origin
from .errors import Place
from .literals import split_run
from .scanner import Scanner
from .source import Source
from .types import Term, children


def place_of(term: Term, path: Sequence[int] = ()) -> Place | None:
    """The place of a compound or list that was read, or of the subterm at `path` inside it.

    A path holds positions of arguments and items, from 0; a list's tail comes after its items.
    Plain pairs are shared between the lists that hold them, so only a path leads to their place.

    >>> from . import read_term
    >>> print(place_of(read_term("f(x, [a-1, b-2])"), (1, 1, 1)))
    <text>:1:14
    """
    origin: Origin | None = getattr(term, "_origin", None)
    return origin.source.place(_offset(term, origin, path)) if origin else None


def _offset(term: Term, origin: Origin, path: Sequence[int]) -> int:
    for step, index in enumerate(path):
        inside = children(term)
        if not 0 <= index < len(inside):
            break
        start, item = _child(origin, index)
        term, rest = inside[index], path[step + 1 :]
        if item and rest:
            term = Scanner(Source(item, None), takes_runs=False).clause(needs_dot=False)
        inner: Origin | None = getattr(term, "_origin", None)
        if inner is None:
            return start
        if item:
            return start + _offset(term, inner, rest)
        origin = inner
    return origin.start


def _child(origin: Origin, index: int) -> tuple[int, str]:
    """Where a child starts, and its text if it is an item of a run."""
    for part in origin.parts:
        if isinstance(part, int):
            if index == 0:
                return part, ""
            index -= 1
        elif index < part.size:
            *before, item = split_run(origin.source.text[part.start : part.end])[: index + 1]
            layout = len(item) - len(item.lstrip())
            return part.start + sum(map(len, before)) + index + layout, item.strip()
        else:
            index -= part.size
    return origin.start, ""
