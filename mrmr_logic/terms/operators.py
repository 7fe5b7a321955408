"""The operator table, and what a file's `op/3` directives do to it."""

from typing import Literal, NamedTuple

from ..grammar import FOLDER
from .types import Atom, Compound, Integer, List, Term, subterms

ARGUMENT_PRIORITY = 999
CLAUSE_PRIORITY = 1200
Position = Literal["PREFIX", "INFIX", "POSTFIX"]  # as the grammar names them
_POSITIONS: dict[str, Position] = {
    **dict.fromkeys(["fx", "fy"], "PREFIX"),
    **dict.fromkeys(["xfx", "xfy", "yfx"], "INFIX"),
    **dict.fromkeys(["xf", "yf"], "POSTFIX"),
}
_DECLARING = ("op", "module", "public", "protected", "private")


class Operator(NamedTuple):
    """`left` and `right` are the highest priorities of its operands, or -1 where it takes none."""

    name: str
    position: Position
    priority: int
    left: int
    right: int


class Operators(NamedTuple):
    prefix: dict[str, Operator]
    infix: dict[str, Operator]
    postfix: dict[str, Operator]

    def has(self, name: str) -> bool:
        return name in self.infix or name in self.prefix or name in self.postfix

    @property
    def has_pairs(self) -> bool:
        """Whether `-` is still the operator that the short cuts for pairs take it for."""
        return self.infix.get("-") == STANDARD.infix["-"]

    def is_key(self, name: str) -> bool:
        """Whether an argument that starts with this name and a minus is a pair.

        SWI-Prolog reads `[table-1]` as `[table(-1)]`, but only ever writes that in brackets.
        GNU Prolog writes it for the pair, and people mean the pair.
        """
        operator = self.prefix.get(name)
        return operator is None or (operator.priority > ARGUMENT_PRIORITY and name.isidentifier())

    def after(self, clause: Term) -> "Operators":
        """The table for the text that follows a clause. Only a declaration makes a new one."""
        match clause:
            case Compound(":-", (Compound(name) as directive,)) if name in _DECLARING:
                declarations = [each for term in subterms(directive) for each in _declared(term)]
                if declarations:
                    table = Operators(*map(dict.copy, self))
                    for declaration in declarations:
                        table.define(*declaration)
                    return table
        return self

    def define(self, priority: int, kind: str, name: str) -> None:
        highest = {"x": priority - 1, "y": priority, "": -1}
        left, right = (highest[side] for side in kind.split("f"))
        position = _POSITIONS[kind]
        table = {"PREFIX": self.prefix, "INFIX": self.infix, "POSTFIX": self.postfix}[position]
        table.pop(name, None)
        if priority:
            table[name] = Operator(name, position, priority, left, right)


def _declared(term: Term) -> list[tuple[int, str, str]]:
    match term:
        case Compound("op", (Integer(priority), Atom(kind), named)) if (
            0 <= priority <= CLAUSE_PRIORITY and kind in _POSITIONS
        ):
            names = named.items if isinstance(named, List) else (named,)
            return [
                (priority, kind, each.name)
                for each in names
                if isinstance(each, Atom) and each.name not in (",", "|", "{}")
            ]
    return []


def _standard() -> Operators:
    table = Operators({}, {}, {})
    for line in (FOLDER / "operators.txt").read_text(encoding="utf-8").splitlines()[1:]:
        priority, kind, *names = line.split()
        for name in names:
            table.define(int(priority), kind, name)
    return table


STANDARD = _standard()
