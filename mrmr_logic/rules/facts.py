"""A term as neutral facts: its parts, their items and their places. `dl/parts.dl` lists them."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from ..terms import (
    NIL,
    Atom,
    Compound,
    Integer,
    List,
    Place,
    Term,
    Variable,
    children,
    make_list,
    place_of,
)
from .columns import Columns, groups
from .operations import Rows, Source, items_of, numbered
from .values import encode

Path: TypeAlias = tuple[int, ...]

MODEL_ARGUMENTS = ("scores", "selected", "diagnostics")
_MAY_HOLD_VARIABLES = frozenset({Compound, List, Variable})


class Facts:
    """The facts about one term, worked out when a rule asks for them.

    `witnesses` is how many items of each profile `typical/3` gives. `start` is the place of a term
    that does not know its own, such as an atom.
    """

    def __init__(self, term: Term, parts: Mapping[str, Path]) -> None:
        self.term = term
        self.witnesses = 1
        self.start: Place | None = None
        self._paths = parts
        self._parts = {name: _subterms_along(term, path)[-1] for name, path in parts.items()}
        self._columns: dict[str, Columns] = {}
        self._unjudged: dict[tuple[str, int], int] = {}

    @classmethod
    def of_model(cls, model: Term) -> "Facts":
        """The parts of a model are its arguments, and the first copy of each diagnostic."""
        args = model.args if isinstance(model, Compound) else ()
        parts: dict[str, Path] = {}
        if len(args) == len(MODEL_ARGUMENTS):
            parts = {name: (index,) for index, name in enumerate(MODEL_ARGUMENTS)}
            for index, name, _ in _named_values(Columns(args[2])):
                parts.setdefault(name, (2, index, 0))
        return cls(model, parts)

    @classmethod
    def of_parts(cls, **parts: Term) -> "Facts":
        paths = {name: (index,) for index, name in enumerate(parts)}
        return cls(make_list(parts.values()), paths)

    @property
    def sources(self) -> dict[str, Source]:
        return {
            "selector": lambda: [(self.term,)],
            "kind": lambda: [(Atom(self.term.name),)] if isinstance(self.term, Compound) else [],
            "variable": lambda: _first_variable(self.term),
            "part": lambda: [(Atom(name), term) for name, term in self._parts.items()],
            "size": self._sizes,
            "copy": self._copies,
            "setting": self._settings,
            "item": self._items,
            "typical": self._typical,
            "leading_score": self._leading_scores,
            "nth": self._nth,
            "entry": self._entry,
        }

    def locate(self, subject: Term) -> tuple[str, Path]:
        """The part that a rule blames, and the path from the whole term to what it blames there."""
        match subject:
            case Compound("/", (outer, Integer(position))):
                name, path = self.locate(outer)
                return name, (*path, position - 1)
            case Atom(name) if name in self._paths:
                return name, self._paths[name]
            case List(items):
                return "", tuple(each.value - 1 for each in items if isinstance(each, Integer))
        return "", self.feature_path(subject)

    def feature_path(self, feature: Term) -> Path:
        """The path to a feature among the selected, or else the scores. It is empty if absent."""
        for name in ("selected", "scores"):
            if first := self._list(name).first.get(encode(feature)):
                return (*self._paths[name], first - 1)
        return ()

    def place(self, path: Path) -> Place | None:
        """The place in the text, from the outermost term on the path that was read from one."""
        terms = enumerate(_subterms_along(self.term, path))
        places = (place_of(term, path[depth:]) for depth, term in terms)
        return next(filter(None, places), self.start)

    def position(self, name: str, path: Path) -> int:
        """Which item of a part the path leads into, or 0 for the part as a whole."""
        depth = len(self._paths.get(name, path))
        return path[depth] + 1 if depth < len(path) else 0

    def unjudged(self, name: str, path: Path) -> int:
        """How many more items the witness at this path stands for."""
        return self._unjudged.get((name, self.position(name, path)), 0)

    def _list(self, name: str) -> Columns:
        if name not in self._columns:
            self._columns[name] = Columns(self._parts.get(name, NIL))
        return self._columns[name]

    def _sizes(self) -> Rows:
        lists = ((name, items_of(term)) for name, term in self._parts.items())
        return [(Atom(name), Integer(len(items))) for name, items in lists if items is not None]

    def _copies(self) -> Rows:
        copies = _named_values(self._list("diagnostics"))
        return [(Integer(index + 1), Atom(name), value) for index, name, value in copies]

    def _settings(self) -> Rows:
        first: dict[str, tuple[Term, ...]] = {}
        for index, name, value in _named_values(self._list("options")):
            first.setdefault(name, (Atom(name), value, Integer(index + 1)))
        return first.values()

    def _items(self, part: Term) -> Rows:
        return numbered(self._list(_name(part)).items)

    def _typical(self, part: Term) -> Rows:
        name = _name(part)
        items, rows = self._list(name).items, []
        for group in groups(name, self._list):
            shown = group[: self.witnesses]
            rows += [(Integer(position), items[position - 1]) for position in shown]
            self._unjudged[name, group[0]] = 0
            self._unjudged[name, shown[-1]] = len(group) - len(shown)
        return rows

    def _leading_scores(self) -> Rows:
        scores, occupied = self._list("scores"), self._list("occupied_categories")
        leading: dict[Term, Term] = {}
        for key, score in zip(scores.keys, scores.values, strict=True):
            if position := occupied.first.get(key):
                leading.setdefault(occupied.values[position - 1], score)
        return leading.items()

    def _nth(self, part: Term, position: Term) -> Rows:
        items = self._list(_name(part)).items
        if isinstance(position, Integer) and 1 <= position.value <= len(items):
            return [(items[position.value - 1],)]
        return []

    def _entry(self, part: Term, key: Term) -> Rows:
        columns = self._list(_name(part))
        position = columns.first.get(encode(key))
        return [(Integer(position), columns.values[position - 1])] if position else []


def _first_variable(whole: Term) -> Rows:
    path: list[int] = []
    pending = [enumerate([whole])]
    while pending:
        for position, term in pending[-1]:
            if type(term) is Compound and _MAY_HOLD_VARIABLES.isdisjoint(map(type, term.args)):
                continue
            if type(term) is Variable:
                return [(term, make_list(map(Integer, [*path, position][1:])))]
            if type(term) in _MAY_HOLD_VARIABLES:
                path.append(position)
                pending.append(enumerate(children(term), 1))
                break
        else:
            pending.pop()
            del path[-1:]
    return []


def _name(part: Term) -> str:
    return part.name if isinstance(part, Atom) else ""


def _named_values(columns: Columns) -> Iterator[tuple[int, str, Term]]:
    for index, item in enumerate(columns.items):
        if isinstance(item, Compound) and len(item.args) == 1:
            yield index, item.name, item.args[0]


def _subterms_along(term: Term, path: Path) -> list[Term]:
    terms = [term]
    for index in path:
        inside = children(terms[-1])
        if not 0 <= index < len(inside):
            break
        terms.append(inside[index])
    return terms
