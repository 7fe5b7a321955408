"""Immutable Prolog terms. Equality is Prolog's identity: `1`, `1.0` and `'1'` all differ."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Atom:
    name: str


@dataclass(frozen=True, slots=True)
class Integer:
    value: int


@dataclass(frozen=True, slots=True, eq=False)
class Float:
    value: float

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Float) and self.value.hex() == other.value.hex()

    def __hash__(self) -> int:
        return hash(self.value.hex())


@dataclass(frozen=True, slots=True)
class String:
    text: str


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Compound:
    name: str
    args: tuple["Term", ...]


@dataclass(frozen=True, slots=True)
class List:
    """A list, held flat. `tail` is None unless the list is partial or improper."""

    items: tuple["Term", ...]
    tail: "Term | None" = None


@dataclass(frozen=True, slots=True)
class Nil:
    """The empty list, which is atomic and differs from the atom `'[]'`."""


NIL = Nil()

Term: TypeAlias = Atom | Integer | Float | String | Variable | Compound | List | Nil
