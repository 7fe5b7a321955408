"""Run rules on pyDatalog. This is the only module that imports it.

Predicates that call each other make one component, and each component is a pyDatalog program of
its own. To it, every other predicate is a finished table, so a negation never sees half an answer.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from pyDatalog import Logic, pyEngine

from ..terms import Term, Variable, make_list
from .clauses import Goal, Key, Rule
from .operations import Operation
from .patterns import match_all
from .values import Box, Call, Row, decode, encode

Const, Literal = pyEngine.Const, pyEngine.Literal
Primitive = Callable[[Any, Any], None]
Result = TypeVar("Result")


class Context(Protocol):
    """What a component asks of the session that runs it."""

    def lookup(self, key: Key, call: Call) -> Sequence[Row]: ...

    def spend(self, steps: int, rule: Rule) -> None: ...


class Component:
    def __init__(self, rules: Sequence[Rule], *, recursive: bool, metered: bool) -> None:
        self._database: dict[str, Any] = {}
        self._predicates: dict[object, Any] = {}
        self._names = (f"mrmr_logic {number}" for number in itertools.count())
        self._privately(None, lambda: self._assert(rules, recursive, metered))

    def ask(self, key: Key, call: Call, context: Context) -> list[Row]:
        terms = [
            pyEngine.Var(str(column)) if value is None else Const(value)
            for column, value in enumerate(call)
        ]
        rows: list[Row] = self._privately(context, Literal(self._predicates[key], terms).ask)
        return rows

    def _privately(self, context: Context | None, action: Callable[[], Result]) -> Result:
        """Act with a state of our own in place of the thread's, which may be a host program's.

        `Logic()` would also reset the host's parser and its count of variables.
        """
        thread = vars(Logic.tl)
        theirs = thread.copy()
        vars(pyEngine.Fresh_var.tl).setdefault("counter", 0)
        try:
            thread["logic"] = SimpleNamespace(
                Db=self._database, Pred_registry={}, context=context, **_IDLE
            )
            return action()
        finally:
            thread.clear()
            thread.update(theirs)

    def _assert(self, rules: Sequence[Rule], recursive: bool, metered: bool) -> None:
        for key in {rule.key for rule in rules}:
            self._predicates[key] = self._predicate(key[1])
            self._predicates[key].recursive = recursive
        for rule in rules:
            body = [self._literal(goal) for goal in rule.body]
            if metered:
                body.append(Literal(self._predicate(1, _succeed), [_Meter(rule, recursive)]))
            head = Literal(self._predicates[rule.key], _terms(rule.head))
            pyEngine.assert_(pyEngine.Clause(head, body))

    def _literal(self, goal: Goal) -> Any:
        if isinstance(goal.callee, Operation):
            predicate = self._predicate(len(goal.args), _operate(goal.callee, goal.args))
        elif goal.kind == "all":
            predicate = self._predicate(len(goal.args), _collect(goal.callee))
        else:
            if goal.callee not in self._predicates:
                self._predicates[goal.callee] = self._predicate(len(goal.args), _read(goal.callee))
            predicate = self._predicates[goal.callee]
        negated = goal.kind == "fails"
        return Literal(f"~{predicate.name}" if negated else predicate, _terms(goal.args))

    def _predicate(self, arity: int, primitive: Primitive | None = None) -> Any:
        # A name of ours: pyDatalog reads meaning into `.` and `]`, and resolvers are process-wide.
        predicate = pyEngine.Pred(next(self._names), arity)
        predicate.prearity, predicate.prim = arity, primitive
        return predicate


_IDLE = dict.fromkeys(["Tasks", "Recursive_Tasks", "Recursive", "Subgoals", "Goal"])


class _Meter(pyEngine.Term):  # type: ignore[misc]
    """A term in a rule's last goal. pyDatalog substitutes into it at each step, which it counts."""

    def __init__(self, rule: Rule, recursive: bool) -> None:
        self.id = "meter"
        self._rule = rule
        self._recursive = recursive

    def subst(self, bindings: dict[object, Any]) -> "_Meter":
        values = bindings.values() if self._recursive else ()
        Logic.tl.logic.context.spend(1 + sum(_weight(each.id) for each in values), self._rule)
        return self

    def shuffle(self, _: object) -> "_Meter":
        return self

    def get_tag(self, _: object) -> str:
        return "meter"


def _weight(value: object) -> int:
    """The steps that a value's size costs: one that keeps growing would take few, but long ones."""
    if isinstance(value, Box):
        return 2_000 if value.is_large else 0
    return value.bit_length() // 64 if isinstance(value, int) else 0


def _terms(args: Iterable[Term]) -> list[Any]:
    return [
        pyEngine.Var(arg.name) if isinstance(arg, Variable) else Const(encode(arg)) for arg in args
    ]


def _call(literal: Any) -> Call:
    return tuple([term.id if type(term) is Const else None for term in literal.terms])


def _answer(literal: Any, subgoal: Any, rows: Sequence[Row]) -> None:
    # pyDatalog takes the last answer first.
    for row in reversed(rows):
        fact = Literal(literal.pred, list(map(Const, row)))
        if literal.unify(fact) is not None:
            subgoal.fact(fact)


def _succeed(_: Any, subgoal: Any) -> None:
    subgoal.fact(True)


def _read(key: Key) -> Primitive:
    def primitive(literal: Any, subgoal: Any) -> None:
        _answer(literal, subgoal, Logic.tl.logic.context.lookup(key, _call(literal)))

    return primitive


def _collect(key: Key) -> Primitive:
    def primitive(literal: Any, subgoal: Any) -> None:
        inputs = tuple(term.id for term in literal.terms[:-1])
        rows = Logic.tl.logic.context.lookup(key, inputs + (None,) * (key[1] - len(inputs)))
        found = make_list([decode(row[len(inputs)]) for row in rows])
        _answer(literal, subgoal, [(*inputs, encode(found))])

    return primitive


def _operate(operation: Operation, args: tuple[Term, ...]) -> Primitive:
    names = [arg.name for arg in args if isinstance(arg, Variable)]
    _, outputs, solve = operation

    def primitive(literal: Any, subgoal: Any) -> None:
        call = list(zip(names, _call(literal), strict=True))
        known = {name: decode(value) for name, value in call if value is not None}
        rows = []
        for found in solve(known):
            bindings = known.copy()
            if match_all(outputs, found, bindings):
                row = [encode(bindings[name]) if value is None else value for name, value in call]
                rows.append(tuple(row))
        _answer(literal, subgoal, rows)

    return primitive
