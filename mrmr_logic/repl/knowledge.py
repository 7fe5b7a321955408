"""The rules that queries are put to: the model's vocabulary, the data's, and the user's own."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..rules import Program, library
from ..rules.clauses import CONTROL, Key, key_of
from ..terms import Clause, Compound, Term, Variable, parse_clauses, subterms

TYPED = ""  # the origin of the rules that come from no file
_DATA_PREDICATES = """
:- given(column(-Name)).
:- given(target(-Name)).
:- given(mutual_information(+A, +B, -Bits)).
"""

_serial = itertools.count()


class Knowledge:
    """A change that the loader refuses leaves the rules as they were."""

    def __init__(self) -> None:
        base = library("parts", "vocabulary").extended(parse_clauses(_DATA_PREDICATES))
        self._base = replace(base, sealed=base.sealed | base.given)
        self._origins: Mapping[str, Sequence[Clause]] = {}
        self.program: Program = self._base

    @property
    def clauses(self) -> list[Clause]:
        return [clause for clauses in self._origins.values() for clause in clauses]

    def add(self, clause: Clause) -> None:
        self.consult(TYPED, [*self._origins.get(TYPED, ()), clause])

    def consult(self, origin: str, clauses: Sequence[Clause]) -> None:
        """A file that is loaded again replaces its earlier self."""
        self._adopt({**self._origins, origin: clauses})

    def abolish(self, key: Key) -> None:
        remaining = {
            origin: [clause for clause in clauses if defined_by(clause) != key]
            for origin, clauses in self._origins.items()
        }
        self._adopt(remaining)

    def _adopt(self, origins: Mapping[str, Sequence[Clause]]) -> None:
        clauses = [clause for clauses in origins.values() for clause in clauses]
        self.program = self._base.with_terms([(_rule(each.term), each.place) for each in clauses])
        self._origins = origins


def defined_by(clause: Clause) -> Key:
    match clause.term:
        case Compound(":-", (head, _)):
            return key_of(head, clause.place)
    return key_of(clause.term, clause.place)


def _rule(term: Term) -> Term:
    match term:
        case Compound(":-", (head, body)):
            return Compound(":-", (head, over_columns(body)))
    return term


def over_columns(goal: Term) -> Term:
    """The goal, in which each variable of `mutual_information/3` ranges over the columns.

    A name needs no such goal, and so reaches the engine, which can say that it is misspelt.

    >>> from mrmr_logic.terms import read_term
    >>> print(over_columns(read_term("mutual_information(age, B, MI)")))
    column(B),mutual_information(age,B,MI)
    """
    calls = (each.name for each in subterms(goal) if isinstance(each, Compound))
    if "mutual_information" not in calls:
        return goal
    match goal:
        case Compound("mutual_information" as name, (first, second, bits)):
            pair = [_named(first), _named(second)]
            goal = Compound(name, (*pair, bits))
            for each in reversed(pair):
                if isinstance(each, Variable):
                    goal = Compound(",", (Compound("column", (each,)), goal))
        case Compound(name, args) if (name, len(args)) in CONTROL:
            goal = Compound(name, tuple(map(over_columns, args)))
    return goal


def _named(term: Term) -> Term:
    return Variable(f"_ {next(_serial)}") if term == Variable("_") else term
