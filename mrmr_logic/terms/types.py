"""Immutable Prolog terms. Equality is Prolog's identity: `1`, `1.0` and `'1'` all differ.

These are plain classes because dataclasses are slow both to define and to construct.
"""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NoReturn, TypeAlias

_set = object.__setattr__


class _Term:
    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("terms are immutable")

    __delattr__ = __setattr__

    def _fields(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field) for field in self.__match_args__)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[Any, ...]]:
        return type(self), self._fields()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._fields()))})"

    def __str__(self: Any) -> str:
        from .writer import write_term

        return write_term(self)


class Atom(_Term):
    __slots__ = __match_args__ = ("name",)
    name: str

    def __init__(self, name: str) -> None:
        _set(self, "name", name)

    def __eq__(self, other: object) -> bool:
        return type(other) is Atom and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


class Integer(_Term):
    __slots__ = __match_args__ = ("value",)
    value: int

    def __init__(self, value: int) -> None:
        _set(self, "value", value)

    def __eq__(self, other: object) -> bool:
        return type(other) is Integer and self.value == other.value

    def __hash__(self) -> int:
        return hash(self.value)


class Float(_Term):
    """A double. `0.0` and `-0.0` differ, and NaN is identical to itself."""

    __slots__ = __match_args__ = ("value",)
    value: float

    def __init__(self, value: float) -> None:
        _set(self, "value", value)

    def __eq__(self, other: object) -> bool:
        return type(other) is Float and self.value.hex() == other.value.hex()

    def __hash__(self) -> int:
        return hash(self.value) if self.value == self.value else 0


class Rational(_Term):
    """A fraction in lowest terms that is not an integer, written `1r3`."""

    __slots__ = __match_args__ = ("numerator", "denominator")
    numerator: int
    denominator: int

    def __init__(self, numerator: int, denominator: int) -> None:
        _set(self, "numerator", numerator)
        _set(self, "denominator", denominator)


class String(_Term):
    __slots__ = __match_args__ = ("text",)
    text: str

    def __init__(self, text: str) -> None:
        _set(self, "text", text)


class Variable(_Term):
    __slots__ = __match_args__ = ("name",)
    name: str

    def __init__(self, name: str) -> None:
        _set(self, "name", name)


class Nil(_Term):
    """The empty list, which is atomic and differs from the atom `'[]'`."""

    __slots__ = ()

    def __reduce__(self) -> Any:
        return "NIL"


class _Nested(_Term):
    """A term with subterms, which may nest deeper than Python's stack allows."""

    __slots__ = ("_hash", "_origin")

    def __eq__(self: Any, other: Any) -> bool:
        if type(other) is not type(self):
            return False
        try:
            return bool(self._fields() == other._fields())
        except RecursionError:
            return _flattened(self) == _flattened(other)

    def __hash__(self: Any) -> int:
        known: int | None = getattr(self, "_hash", None)
        if known is None:
            try:
                known = hash(self._fields())
            except RecursionError:
                for inner in reversed(list(subterms(self))[1:]):
                    hash(inner)
                known = hash(self._fields())
            _set(self, "_hash", known)
        return known

    def __reduce__(self: Any) -> tuple[Callable[..., object], tuple[Any, ...]]:
        return _unflattened, (_flattened(self),)

    def __repr__(self) -> str:
        return f"read_term({str(self)!r})"


class Compound(_Nested):
    __slots__ = __match_args__ = ("name", "args")
    name: str
    args: tuple["Term", ...]

    def __init__(self, name: str, args: tuple["Term", ...]) -> None:
        _set(self, "name", name)
        _set(self, "args", args)

    def _fields(self) -> tuple[Any, ...]:
        return self.name, self.args


class List(_Nested):
    """A non-empty list, held flat. `tail` is None unless the list is partial or improper."""

    __slots__ = __match_args__ = ("items", "tail")
    items: tuple["Term", ...]
    tail: "Term | None"

    def __init__(self, items: tuple["Term", ...], tail: "Term | None" = None) -> None:
        _set(self, "items", items)
        _set(self, "tail", tail)


NIL = Nil()

Term: TypeAlias = Atom | Integer | Float | Rational | String | Variable | Compound | List | Nil


def children(term: Term) -> tuple[Term, ...]:
    """The arguments of a compound, or the items of a list and then its tail."""
    if isinstance(term, List):
        return term.items if term.tail is None else (*term.items, term.tail)
    return term.args if isinstance(term, Compound) else ()


def subterms(term: Term) -> Iterator[Term]:
    """The term and everything in it, in reading order, however deep.

    >>> [str(each) for each in subterms(Compound("f", (List((Atom("a"),)), Integer(1))))]
    ['f([a],1)', '[a]', 'a', '1']
    """
    waiting = [term]
    while waiting:
        term = waiting.pop()
        yield term
        if isinstance(term, _Nested):
            waiting += children(term)[::-1]


def _flattened(term: Term) -> list[Any]:
    """The subterms, with a name or "has a tail", and a count, in place of each nested one."""
    return [
        (each.name if isinstance(each, Compound) else each.tail is not None, len(children(each)))
        if isinstance(each, Compound | List)
        else each
        for each in subterms(term)
    ]


def _unflattened(entries: list[Any]) -> Term:
    built: list[Term] = []
    for entry in reversed(entries):
        if isinstance(entry, tuple):
            label, count = entry
            inner = tuple(built.pop() for _ in range(count))
            if isinstance(label, str):
                entry = Compound(label, inner)
            else:
                entry = List(inner[:-1], inner[-1]) if label else List(inner)
        built.append(entry)
    return built[0]
