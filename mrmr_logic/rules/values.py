"""Terms as constants for pyDatalog, and tables of them.

pyDatalog rounds floats and takes `1` and `1.0` for one constant. So only atoms and integers reach
it as plain values. Every other term goes in a box, which it can do nothing with but compare.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from ..terms import Atom, Compound, Integer, List, Term, subterms

_HASHED_SUBTERMS = 40


class Box:
    """Only the start of a large term is hashed, so a list of any length is quick to box."""

    __slots__ = ("_hash", "is_large", "term")

    def __init__(self, term: Term) -> None:
        self.term = term
        if isinstance(term, (Compound, List)):
            start = [
                each.name if type(each) is Compound else "[|]" if type(each) is List else each
                for each in islice(subterms(term), _HASHED_SUBTERMS)
            ]
            self._hash, self.is_large = hash(tuple(start)), len(start) == _HASHED_SUBTERMS
        else:
            self._hash, self.is_large = hash(term), False

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and (self.term is other.term or self.term == other.term)


Value: TypeAlias = str | int | Box
Row: TypeAlias = tuple[Value, ...]
Call: TypeAlias = tuple[Value | None, ...]  # None stands for an argument that is not bound
Index: TypeAlias = dict[Call, list[Row]]


def encode(term: Term) -> Value:
    if isinstance(term, Atom):
        return term.name
    return term.value if isinstance(term, Integer) else Box(term)


def decode(value: Value) -> Term:
    if isinstance(value, Box):
        return value.term
    return Atom(value) if isinstance(value, str) else Integer(value)


class Table:
    """The rows of a relation, indexed on whichever columns it is asked by."""

    __slots__ = ("_indexes", "rows")

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        self._indexes: dict[tuple[int, ...], Index] = {}

    def select(self, call: Call) -> Sequence[Row]:
        columns = tuple([column for column, value in enumerate(call) if value is not None])
        index = self._indexes.get(columns)
        if index is None:
            index = self._indexes[columns] = _indexed({}, columns, self.rows)
        return index.get(tuple([call[column] for column in columns]), ())

    def extend(self, rows: Sequence[Row]) -> None:
        self.rows += rows
        for columns, index in self._indexes.items():
            _indexed(index, columns, rows)


def _indexed(index: Index, columns: tuple[int, ...], rows: Iterable[Row]) -> Index:
    for row in rows:
        index.setdefault(tuple([row[column] for column in columns]), []).append(row)
    return index
