"""A list of a model or of `learn`'s input, column by column, and the profiles of its items.

A profile holds all that the rules can tell about an item: its types, and how it compares with its
neighbour and with the other lists. Items with one profile get one verdict, so the rules judge a
witness for each, and a model of 100,000 features asks little more of them than one of ten.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain, count, repeat
from typing import TypeAlias

from ..terms import Compound, List, Term
from .arithmetic import value_of
from .values import Value, encode


class Columns:
    """An item's key and value are its first two arguments, or else the item itself."""

    def __init__(self, term: Term) -> None:
        self.items = term.items if isinstance(term, List) else ()

    @cached_property
    def _arguments(self) -> list[tuple[Term, ...]]:
        return [
            item.args if type(item) is Compound and len(item.args) > 1 else (item, item)
            for item in self.items
        ]

    @cached_property
    def keys(self) -> list[Value]:
        return [encode(arguments[0]) for arguments in self._arguments]

    @cached_property
    def values(self) -> list[Term]:
        return [arguments[1] for arguments in self._arguments]

    @cached_property
    def first(self) -> dict[Value, int]:
        """The position, from 1, at which each key first stands."""
        return dict(zip(reversed(self.keys), count(len(self.items), -1), strict=False))

    def forms(self) -> list[object]:
        return [
            (item.name, len(item.args), type(item.args[0]))
            if type(item) is Compound and item.args
            else type(item)
            for item in self.items
        ]

    def repeats(self) -> Iterator[bool]:
        return map(int.__ne__, map(self.first.__getitem__, self.keys), count(1))

    def found_in(self, other: "Columns") -> Iterator[bool]:
        return map(other.first.__contains__, self.keys)

    def aligned_with(self, other: "Columns") -> list[bool]:
        beside = chain(other.keys, repeat(None))
        return [key == theirs for key, theirs in zip(self.keys, beside, strict=False)]


Lists: TypeAlias = Callable[[str], Columns]
Traits: TypeAlias = list[Iterable[object]]


def groups(name: str, lists: Lists) -> list[list[int]]:
    """The positions of a list's items, by profile."""
    own = lists(name)
    traits = _TRAITS[name](own, lists) if name in _TRAITS else [count()]
    found: dict[Hashable, list[int]] = {}
    for position, profile in enumerate(zip(own.forms(), *traits, strict=False), 1):
        found.setdefault(profile, []).append(position)
    return list(found.values())


def _scores(own: Columns, lists: Lists) -> Traits:
    scores = list(map(value_of, own.values))
    declared = list(map(lists("complete_cases").first.get, own.keys))
    ranges = [None if score is None else (type(score), score >= 0, score <= 1) for score in scores]
    return [
        ranges,
        _trends(scores),
        _trends(declared),
        own.repeats(),
        own.found_in(lists("complete_cases")),
    ]


def _complete_cases(own: Columns, lists: Lists) -> Traits:
    return [own.values, own.repeats(), own.found_in(lists("scores"))]


def _discretization(own: Columns, lists: Lists) -> Traits:
    options = lists("options")
    overrides = {key: options.values[position - 1] for key, position in options.first.items()}
    return [own.values, own.aligned_with(lists("complete_cases")), map(overrides.get, own.keys)]


def _occupied_categories(own: Columns, lists: Lists) -> Traits:
    specs = lists("discretization")
    return [
        own.values,
        own.aligned_with(lists("complete_cases")),
        own.aligned_with(specs),
        chain(specs.values, repeat(None)),
    ]


def _options(own: Columns, lists: Lists) -> Traits:
    return [own.values, own.found_in(lists("scores")), own.found_in(lists("features"))]


def _declarations(own: Columns, _: Lists) -> Traits:
    domains = [
        (frozenset(map(type, each.items)), type(each.tail)) if type(each) is List else each
        for each in own.values
    ]
    return [domains, own.repeats()]


def _trends(values: Iterable[float | None]) -> Iterator[Hashable]:
    """How each value compares with the one before it."""
    before = None
    for value in values:
        yield None if before is None or value is None else (before < value, before == value)
        before = value


_TRAITS: dict[str, Callable[[Columns, Lists], Traits]] = {
    "scores": _scores,
    "complete_cases": _complete_cases,
    "discretization": _discretization,
    "occupied_categories": _occupied_categories,
    "options": _options,
    "declarations": _declarations,
    "diagnostics": lambda own, lists: [],
}
