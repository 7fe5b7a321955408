"""The one loader, for the built-in rules, policy files and the REPL."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..phrases import printable
from ..terms import Atom, Clause, Compound, Place, Term, abridged, parse_clauses, read_text
from .clauses import RESERVED, Compiler, Goal, Key, Rule, key_of, refusal
from .engine import RuleSet
from .operations import Operation
from .recursion import Recursion
from .values import Table, encode

RULE_FILES = Path(__file__).with_name("dl")
# Taken for plain predicates, these would make a rule that never fires.
_PROLOG_ONLY = {(":", 2), ("::", 2), ("-->", 2), ("=>", 2)}


@dataclass(frozen=True, eq=False)
class Program:
    """Checked rules. A program never changes, so threads and models can share one.

    `given` predicates get their rows from a session's sources. `sealed` ones are built in.
    """

    rules: dict[Key, tuple[Rule, ...]] = field(default_factory=dict)
    modes: dict[Key, str] = field(default_factory=dict)
    given: frozenset[Key] = frozenset()
    sealed: frozenset[Key] = frozenset()
    _compiled: dict[Key, RuleSet | Recursion | Table] = field(default_factory=dict, init=False)

    @property
    def predicates(self) -> list[Key]:
        """The name and arity of all that a rule may call, apart from the built-in goals."""
        return sorted(key for key in {*self.rules, *self.given} if not _is_internal(key))

    def extended(self, clauses: Iterable[Clause]) -> "Program":
        """This program and a user's clauses, which cannot alter a built-in predicate."""
        return self.with_terms([(clause.term, clause.place) for clause in clauses])

    def with_terms(self, clauses: Sequence[tuple[Term, Place | None]]) -> "Program":
        rules, modes, given = dict(self.rules), dict(self.modes), set(self.given)
        definitions: list[tuple[Term, Term | None, Place | None]] = []
        for term, place in clauses:
            match term:
                case Compound(":-", (Compound("given" | "mode" as kind, (template,)),)):
                    key = self._definable(template, place)
                    modes[key] = _modes(template, place)
                    if kind == "given":
                        given.add(key)
                case Compound(":-" | "?-", (_,)):
                    raise refusal("rule", term, "expected a rule, but found a directive", place)
                case Compound(":-", (head, body)):
                    definitions.append((head, body, place))
                case _:
                    definitions.append((term, None, place))
        added = [rule for each in definitions for rule in self._plain(*each, modes)]
        grouped: dict[Key, list[Rule]] = {}
        for rule in added:
            grouped.setdefault(rule.key, []).append(rule)
            modes[rule.key] = rule.modes
        rules.update((key, (*rules.get(key, ()), *more)) for key, more in grouped.items())
        program = Program(rules, modes, frozenset(given), self.sealed)
        program._check(added)
        return program

    def compiled(self, key: Key) -> RuleSet | Recursion | Table:
        """A predicate as it is run: a table if it is all facts. It is built on first use."""
        if key not in self._compiled:
            cycle = [other for other in self._reach(key) if key in self._reach(other)]
            rules = [rule for member in cycle or [key] for rule in self.rules[member]]
            if any(rule.body or "+" in rule.modes for rule in rules):
                runner = Recursion if cycle else RuleSet
                self._compiled[key] = runner(rules, metered=key not in self.sealed)
            else:
                rows = (tuple(map(encode, rule.head)) for rule in rules)
                self._compiled[key] = Table(dict.fromkeys(rows))
        return self._compiled[key]

    def _plain(
        self, head: Term, body: Term | None, place: Place | None, modes: dict[Key, str]
    ) -> list[Rule]:
        self._definable(head, place)
        compiler = Compiler(modes, place)
        try:
            compiler.add(head, body)
        except RecursionError:
            raise refusal("rule", head, "this rule is too long or too deep", place) from None
        return compiler.rules

    def _definable(self, head: Term, place: Place | None) -> Key:
        key = key_of(head, place)
        if key in RESERVED or key in self.sealed:
            message = f"{indicator(key)} is built in; give your own predicate another name"
            raise refusal("new_predicate", head, message, place)
        if key in _PROLOG_ONLY:
            message = f"Datalog has no {key[0]} in a head; write name(Arguments) :- Goals."
            raise refusal("rule", head, message, place)
        return key

    def _check(self, added: Iterable[Rule]) -> None:
        for rule, callee, goal in _calls(added):
            if callee not in self.rules and callee not in self.given:
                message = undefined(callee, self.predicates)
                raise refusal("defined_predicate", goal.source, message, rule.place)
        # A new clause can close a cycle through an old one, so all of a user's rules are looked at.
        unsealed = [key for key in self.rules if key not in self.sealed]
        for rule, callee, goal in _calls(rule for key in unsealed for rule in self.rules[key]):
            if goal.kind != "holds" and rule.key in self._reach(callee):
                message = f"unstratified negation: {abridged(goal.source)} depends on this rule"
                raise refusal("stratified_rule", goal.source, message, rule.place)
            if "+" in rule.modes and not _is_internal(rule.key) and rule.key in self._reach(callee):
                message = f"{indicator(rule.key)} calls itself, so it cannot have a + argument"
                raise refusal("safe_rule", goal.source, message, rule.place)

    def _reach(self, key: Key) -> dict[Key, None]:
        """The predicates that this one depends on."""
        reached: dict[Key, None] = {}
        pending = [key]
        while pending:
            for callee in self._callees.get(pending.pop(), ()):
                if callee not in reached:
                    reached[callee] = None
                    pending.append(callee)
        return reached

    @functools.cached_property
    def _callees(self) -> dict[Key, list[Key]]:
        return {key: [each for _, each, _ in _calls(rules)] for key, rules in self.rules.items()}


@functools.cache
def library(*names: str) -> Program:
    """The program made of these built-in rule files."""
    program = Program().extended([clause for name in names for clause in rule_file(name)])
    return replace(program, sealed=frozenset({*program.rules, *program.given}))


@functools.cache
def rule_file(name: str) -> list[Clause]:
    path = RULE_FILES / f"{name}.dl"
    return list(parse_clauses(read_text(path), str(path)))


def indicator(key: Key) -> str:
    return f"{printable(key[0])}/{key[1]}"


def undefined(key: Key, known: Iterable[Key], otherwise: str = "") -> str:
    """Say that a predicate is undefined, and suggest a known one whose name is all but the same."""
    import difflib

    keys = sorted({*known, *RESERVED}, key=lambda each: (abs(each[1] - key[1]), each))
    names = difflib.get_close_matches(key[0], [name for name, _ in keys], n=1, cutoff=0.75)
    advice = (f"; did you mean {indicator(each)}?" for each in keys if each[0] in names)
    return f"undefined predicate {indicator(key)}{next(advice, otherwise)}"


def _is_internal(key: Key) -> bool:
    """Whether the compiler made the predicate up, for a negation, a `findall` or a query."""
    return key[0].startswith("$")


def _modes(template: Term, place: Place | None) -> str:
    """`+Name` or `+` marks an argument that callers must bind."""
    if not isinstance(template, Compound):
        raise refusal("modes", template, "expected modes, such as near(+, -)", place)
    signs = (each.name if isinstance(each, Atom | Compound) else "" for each in template.args)
    return "".join("+" if sign == "+" else "-" for sign in signs)


def _calls(rules: Iterable[Rule]) -> Iterator[tuple[Rule, Key, Goal]]:
    for rule in rules:
        for goal in rule.body:
            if not isinstance(goal.callee, Operation):
                yield rule, goal.callee, goal
