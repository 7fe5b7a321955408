"""From a clause in Prolog syntax to plain, safe Datalog rules.

In a plain rule every argument is a variable or a constant, and every goal comes after the goals
that bind its inputs. Patterns become matching goals, and a negated conjunction a rule of its own.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..terms import (
    NIL,
    Atom,
    Compound,
    Integer,
    List,
    Place,
    PrologError,
    String,
    Term,
    Variable,
    abridged,
    children,
    domain_error,
    place_of,
)
from . import operations
from .arithmetic import COMPARISONS, not_evaluable
from .operations import BUILT_INS, SLOT, Operation
from .patterns import variables

Key: TypeAlias = tuple[str, int]  # a predicate's name and arity

CONTROL = {(",", 2), (";", 2), ("\\+", 1), ("not", 1), ("\\=", 2), ("forall", 2), ("findall", 3)}
RESERVED = {*CONTROL, *BUILT_INS, ("=", 2), ("is", 2), *((name, 2) for name in COMPARISONS)}
MOST_BRANCHES = 256

_serial = itertools.count()


class Goal(NamedTuple):
    """A goal that `holds` or `fails`, or whose answers are `all` put in its last argument."""

    callee: Key | Operation
    args: tuple[Term, ...]
    needs: tuple[str, ...]
    source: Term
    kind: Literal["holds", "fails", "all"] = "holds"


Ways: TypeAlias = list[Goal]  # the ways in which one goal could run, by what is bound


class Rule(NamedTuple):
    key: Key
    modes: str
    head: tuple[Term, ...]
    body: tuple[Goal, ...]
    place: Place | None


class Branch(NamedTuple):
    goals: list[Term]
    outputs: tuple[Term, ...] = ()


def key_of(term: Term, place: Place | None) -> Key:
    if isinstance(term, Atom | Compound):
        return term.name, len(children(term))
    message = f"expected a predicate, such as selected(F), but found {abridged(term)}"
    raise refusal("callable", term, message, place)


def refusal(kind: str, culprit: Term, message: str, place: Place | None) -> PrologError:
    return domain_error(kind, culprit, message, place_of(culprit) or place)


def answer_variables(body: Term) -> list[str]:
    """The variables whose values a query asks for."""
    match body:
        case Compound("," | ";", (left, right)):
            names = answer_variables(left) + answer_variables(right)
        case Compound("findall", (_, _, result)):
            names = variables(result)
        case _ if _is_control(body):
            names = []
        case _:
            names = variables(body)
    return [name for name in dict.fromkeys(names) if name != "_"]


class Compiler:
    """Collects the plain rules of one clause."""

    def __init__(self, modes: Mapping[Key, str], place: Place | None) -> None:
        self._modes = modes
        self._place = place
        self.rules: list[Rule] = []

    def add(self, head: Term, body: Term | None) -> None:
        key = key_of(head, self._place)
        for goals in [[]] if body is None else self._branches(body):
            self._add_rule(head, self._modes.get(key, "-" * key[1]), goals)

    def _add_rule(self, head: Term, modes: str, goals: list[Term]) -> None:
        args, plain = self._plain_clause(head, modes, goals)
        inputs = [arg for arg, mode in zip(args, modes, strict=True) if mode == "+"]
        bound = set(variables(*inputs))
        ordered = self._in_order(plain, bound)
        self._require(variables(*args), bound, head)
        self.rules.append(Rule(key_of(head, self._place), modes, args, ordered, self._place))

    def _branches(self, body: Term) -> list[list[Term]]:
        """A body as alternatives, each a list of goals."""
        match body:
            case Compound(",", (left, right)):
                pairs = itertools.product(self._branches(left), self._branches(right))
                branches = [first + second for first, second in pairs]
            case Compound(";", (left, right)):
                branches = self._branches(left) + self._branches(right)
            case _:
                return [[body]]
        if len(branches) > MOST_BRANCHES:
            message = f"this rule has over {MOST_BRANCHES} alternatives; split it into several"
            raise refusal("rule", body, message, self._place)
        return branches

    def _plain_clause(
        self, head: Term, modes: str, goals: list[Term]
    ) -> tuple[tuple[Term, ...], list[Ways]]:
        args: list[Term] = []
        before: list[Ways] = []
        after: list[Ways] = []
        templates = _templates(head)
        for arg, mode, template in zip(children(head), modes, templates, strict=True):
            if SLOT.search(template):
                args.append(_fresh())
                after.append([_operating(operations.wording(template, args[-1]), head)])
            else:
                args.append(_flat(_named(arg), head, before if mode == "+" else after))
        slots = [name for template in templates for name, _ in SLOT.findall(template)]
        uses = Counter([*variables(head, *goals), *slots])
        body = [choices for goal in goals for choices in self._plain(goal, uses)]
        return tuple(args), before + body + after

    def _plain(self, goal: Term, uses: Counter[str]) -> list[Ways]:
        """The plain goals that a goal stands for."""
        match goal:
            case Compound("\\+" | "not", (inner,)):
                return [[self._negation(inner, goal, uses)]]
            case Compound("\\=", sides):
                return [[self._negation(Compound("=", sides), goal, uses)]]
            case Compound("forall", (case, claim)):
                exception = Compound(",", (case, Compound("\\+", (claim,))))
                return [[self._negation(exception, goal, uses)]]
            case Compound("findall", (template, inner, result)):
                return self._collection(template, inner, result, goal, uses)
            case Compound("->" | "*->", (_, _)) | Atom("!"):
                message = r"Datalog has no cut or if-then-else; write (If, Then ; \+ If, Else)"
                raise refusal("rule", goal, message, self._place)
        key, args = key_of(goal, self._place), tuple(map(_named, children(goal)))
        if ways := self._operations(key, args, goal):
            return [[_operating(each, goal) for each in ways]]
        matches: list[Ways] = []
        args = tuple(_flat(arg, goal, matches, args[:index]) for index, arg in enumerate(args))
        modes = self._modes.get(key, "")
        needs = variables(*(arg for arg, mode in zip(args, modes, strict=False) if mode == "+"))
        return [*matches, [Goal(key, args, tuple(needs), goal)]]

    def _operations(self, key: Key, args: tuple[Term, ...], goal: Term) -> list[Operation]:
        if key == ("=", 2):
            return [operations.matching(*args), operations.matching(*reversed(args))]
        if key == ("is", 2):
            return [operations.computing(args[0], self._expression(args[1], goal))]
        if key[0] in COMPARISONS and key[1] == 2:
            return [operations.comparing(key[0], *(self._expression(each, goal) for each in args))]
        return [operations.calling(*BUILT_INS[key], args)] if key in BUILT_INS else []

    def _expression(self, expression: Term, goal: Term) -> Term:
        if culprit := not_evaluable(expression):
            message = f"{abridged(culprit)} is not a number or a known arithmetic function"
            raise refusal("evaluable", goal, message, self._place)
        return expression

    def _negation(self, inner: Term, goal: Term, uses: Counter[str]) -> Goal:
        shared = _shared(goal, uses)
        # A name that is used only once, under a negation, is more likely a slip than a `_`.
        shared += [name for name in variables(goal) if uses[name] == 1 and name[0] != "_"]
        direct = [] if _is_control(inner) else self._plain(inner, uses)
        if len(direct) == 1 and len(direct[0]) == 1:
            [[plain]] = direct
        else:
            plain = self._auxiliary(shared, inner, list(map(Branch, self._branches(inner))))
        return plain._replace(needs=(*plain.needs, *shared), kind="fails")

    def _collection(
        self, template: Term, inner: Term, result: Term, goal: Term, uses: Counter[str]
    ) -> list[Ways]:
        shared = _shared(Compound(",", (template, inner)), uses)
        plain = self._auxiliary(shared, inner, _told_apart(template, self._branches(inner)))
        matches: list[Ways] = []
        args = (*plain.args, _flat(_named(result), goal, matches))
        return [[plain._replace(args=args, kind="all")], *matches]

    def _auxiliary(self, shared: list[str], source: Term, branches: list[Branch]) -> Goal:
        """The call of a new predicate, which takes the shared variables and has a rule a branch."""
        name, inputs = f"${next(_serial)}", tuple(map(Variable, shared))
        modes = "+" * len(inputs) + "-" * len(branches[0].outputs)
        for goals, outputs in branches:
            self._add_rule(Compound(name, (*inputs, *outputs)), modes, goals)
        return Goal((name, len(modes)), inputs, tuple(shared), source)

    def _in_order(self, pending: list[Ways], bound: set[str]) -> tuple[Goal, ...]:
        """The goals as written, except that each waits until its inputs are bound."""
        ordered: list[Goal] = []
        while pending:
            ways = ((index, way) for index, choices in enumerate(pending) for way in choices)
            index, goal = next(
                (each for each in ways if bound.issuperset(each[1].needs)), (0, pending[0][0])
            )
            self._require(goal.needs, bound, goal.source)
            if goal.kind != "fails":
                bound.update(variables(*goal.args))
            ordered.append(goal)
            del pending[index]
        return tuple(ordered)

    def _require(self, names: Iterable[str], bound: set[str], source: Term) -> None:
        for name in names:
            if name not in bound:
                shown = "_" if name.startswith("$") else name
                message = f"unsafe variable {shown}: no positive goal gives it a value"
                raise refusal("safe_rule", source, message, self._place)


def _is_control(goal: Term) -> bool:
    return isinstance(goal, Compound) and (goal.name, len(goal.args)) in CONTROL


def _told_apart(template: Term, alternatives: list[list[Term]]) -> list[Branch]:
    """The branches of a `findall`, which give the template, their number and their variables.

    A predicate is a set of rows, so the template alone would count two equal scores as one.
    """
    named = [
        [each if _is_control(each) else _named(each) for each in goals] for goals in alternatives
    ]
    bound = [
        [Variable(name) for each in goals for name in answer_variables(each)] for goals in named
    ]
    width = max(map(len, bound))
    return [
        Branch(goals, (template, Integer(number), *own, *[NIL] * (width - len(own))))
        for number, (goals, own) in enumerate(zip(named, bound, strict=True))
    ]


def _fresh() -> Term:
    return Variable(f"${next(_serial)}")


def _named(term: Term) -> Term:
    """The term with a name of its own for each `_`."""
    if isinstance(term, Compound):
        return Compound(term.name, tuple(map(_named, term.args)))
    if isinstance(term, List):
        return List(tuple(map(_named, term.items)), term.tail and _named(term.tail))
    return _fresh() if isinstance(term, Variable) and term.name == "_" else term


def _is_flat(term: Term) -> bool:
    return isinstance(term, Variable) or not any(variables(term))


def _flat(term: Term, source: Term, matches: list[Ways], taken: Sequence[Term] = ()) -> Term:
    """A variable or a constant to stand for the term.

    A pattern, or a variable that an earlier argument has `taken`, adds a goal to `matches`.
    """
    if _is_flat(term) and not (isinstance(term, Variable) and term in taken):
        return term
    whole = _fresh()
    sides: Iterator[tuple[Term, ...]] = itertools.permutations((term, whole))
    matches.append([_operating(operations.matching(*each), source) for each in sides])
    return whole


def _templates(head: Term) -> list[str]:
    """The text of each argument that may hold slots: a string, or the message of a violation.

    Any other atom may be a feature's name, braces and all.
    """
    texts = [arg.text if isinstance(arg, String) else "" for arg in children(head)]
    match head:
        case Compound("violation", (_, _, Atom(message))):
            texts[-1] = message
    return texts


def _operating(operation: Operation, source: Term) -> Goal:
    names = dict.fromkeys([*operation.needs, *variables(*operation.outputs)])
    return Goal(operation, tuple(map(Variable, names)), operation.needs, source)


def _shared(goal: Term, uses: Counter[str]) -> list[str]:
    """The goal's variables that the rest of the clause uses too."""
    inside = Counter(variables(goal))
    return [name for name, count in inside.items() if name != "_" and uses[name] > count]
