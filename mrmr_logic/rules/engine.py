"""Run rules on pyDatalog. This is the only module that imports it.

The rules of each predicate are a pyDatalog program of their own. To it, every predicate that they
call is a finished table, so a negation never sees half an answer.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from pyDatalog import Logic, pyEngine

from ..terms import String, Term, Variable, make_list
from .clauses import Goal, Key, Rule
from .operations import Operation, solutions
from .patterns import variables
from .values import Box, Call, Row, decode, encode

Const, Literal = pyEngine.Const, pyEngine.Literal
Primitive = Callable[[Any, Any], None]
Result = TypeVar("Result")
# What pyDatalog keeps about the query that it is running.
_IDLE = dict.fromkeys(["Tasks", "Recursive_Tasks", "Recursive", "Subgoals", "Goal"])


class Context(Protocol):
    """What rules ask of the session that runs them."""

    def lookup(self, key: Key, call: Call) -> Sequence[Row]: ...

    def spend(self, steps: int, rule: Rule) -> None: ...


class RuleSet:
    def __init__(self, rules: Sequence[Rule], *, metered: bool, recursive: bool = False) -> None:
        self._database: dict[str, Any] = {}
        self._heads: dict[Key, Any] = {}
        self._tables: dict[Key, Any] = {}
        self._names = (f"mrmr_logic {number}" for number in itertools.count())
        self._privately(None, lambda: self._assert(rules, recursive, metered))

    def ask(self, key: Key, call: Call, context: Context) -> Sequence[Row]:
        if key not in self._heads:
            return []
        terms = [
            pyEngine.Var(str(column)) if value is None else Const(value)
            for column, value in enumerate(call)
        ]
        rows: list[Row] = self._privately(context, Literal(self._heads[key], terms).ask)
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
        self._heads = {key: self._predicate(key[1]) for key in {rule.key for rule in rules}}
        for rule in rules:
            body = list(self._body(rule))
            if metered:
                body.append(Literal(self._predicate(1, _succeed), [_Meter(rule, recursive)]))
            head = Literal(self._heads[rule.key], _terms(rule.head))
            pyEngine.assert_(pyEngine.Clause(head, body))

    def _body(self, rule: Rule) -> Iterator[Any]:
        uses = Counter(variables(*rule.head, *(arg for goal in rule.body for arg in goal.args)))
        for goals in _runs(rule.body):
            if isinstance(goals[0].callee, Operation):
                own = Counter(variables(*(arg for goal in goals for arg in goal.args)))
                shared = [name for name, count in own.items() if uses[name] > count]
                predicate = self._predicate(len(shared), _operate(goals, shared))
                yield Literal(predicate, list(map(pyEngine.Var, shared)))
            else:
                yield self._literal(goals[0].callee, goals[0])

    def _literal(self, key: Key, goal: Goal) -> Any:
        if goal.kind == "all":
            return Literal(self._predicate(len(goal.args), _collect(key)), _terms(goal.args))
        if key not in self._tables:
            self._tables[key] = self._predicate(key[1], _read(key))
        table = self._tables[key]
        return Literal(f"~{table.name}" if goal.kind == "fails" else table, _terms(goal.args))

    def _predicate(self, arity: int, primitive: Primitive | None = None) -> Any:
        # A name of ours: pyDatalog reads meaning into `.` and `]`, and resolvers are process-wide.
        predicate = pyEngine.Pred(next(self._names), arity)
        predicate.prearity, predicate.prim = arity, primitive
        return predicate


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
    if not isinstance(value, Box):
        return 0
    length = len(value.term.text) if isinstance(value.term, String) else 0
    return 2_000 if value.is_large else length // 8


def _runs(body: Sequence[Goal]) -> Iterator[list[Goal]]:
    """pyDatalog copies a body at every step, so built-in goals in a row make one literal.

    A goal with many answers ends its run: all joins are pyDatalog's, where the meter sees them.
    """
    run: list[Goal] = []
    for goal in body:
        if run and not isinstance(goal.callee, Operation):
            yield run
            run = []
        run.append(goal)
        if not isinstance(goal.callee, Operation) or goal.callee.enumerates:
            yield run
            run = []
    if run:
        yield run


def _terms(args: Iterable[Term]) -> list[Any]:
    return [
        pyEngine.Var(arg.name) if isinstance(arg, Variable) else Const(encode(arg)) for arg in args
    ]


def _call(literal: Any) -> Call:
    return tuple([term.id if type(term) is Const else None for term in literal.terms])


def _answer(literal: Any, subgoal: Any, rows: Sequence[Row]) -> None:
    # pyDatalog takes the last answer first.
    for row in reversed(rows):
        subgoal.fact(Literal(literal.pred, list(map(Const, row))))


def _succeed(_: Any, subgoal: Any) -> None:
    subgoal.fact(True)


def _read(key: Key) -> Primitive:
    def primitive(literal: Any, subgoal: Any) -> None:
        _answer(literal, subgoal, Logic.tl.logic.context.lookup(key, _call(literal)))

    return primitive


def _collect(key: Key) -> Primitive:
    def primitive(literal: Any, subgoal: Any) -> None:
        *inputs, wanted = _call(literal)
        template, branch = len(inputs), len(inputs) + 1  # the columns that follow the inputs
        rows = Logic.tl.logic.context.lookup(key, (*inputs, *[None] * (key[1] - len(inputs))))
        items = [decode(row[template]) for row in sorted(rows, key=itemgetter(branch))]
        found = encode(make_list(items))
        if wanted in (None, found):
            _answer(literal, subgoal, [(*[each.id for each in literal.terms[:-1]], found)])

    return primitive


def _operate(goals: Sequence[Goal], names: Sequence[str]) -> Primitive:
    run = [
        (goal.callee, goal.kind == "fails") for goal in goals if isinstance(goal.callee, Operation)
    ]

    def primitive(literal: Any, subgoal: Any) -> None:
        call = list(zip(names, _call(literal), strict=True))
        found = solutions(run, {name: decode(value) for name, value in call if value is not None})
        rows = [
            tuple([encode(bindings[name]) if value is None else value for name, value in call])
            for bindings in found
        ]
        _answer(literal, subgoal, rows)

    return primitive
