"""Predicates that call each other, derived round by round until nothing is new.

pyDatalog's own search can spin for ever, deaf to Ctrl-C, on a cycle of three or more subgoals. So
it is given one round at a time, in which each rule joins at least one row from the round before.
"""

from collections.abc import Iterator, Sequence

from .clauses import Key, Rule
from .engine import Context, RuleSet
from .values import Call, Row, Table


class Recursion:
    def __init__(self, rules: Sequence[Rule], *, metered: bool) -> None:
        self._keys = list(dict.fromkeys(rule.key for rule in rules))
        first = [rule for rule in rules if all(goal.callee not in self._keys for goal in rule.body)]
        later = [each for rule in rules for key in self._keys for each in _fed_anew(rule, key)]
        self._first = RuleSet(first, metered=metered)
        self._later = RuleSet(later, metered=metered, recursive=True)

    def ask(self, key: Key, call: Call, context: Context) -> Sequence[Row]:
        rounds, rules = _Rounds(self._keys, context), self._first
        while rounds.add({each: rules.ask(each, (None,) * each[1], rounds) for each in self._keys}):
            rules = self._later
        return rounds.lookup(key, call)


class _Rounds:
    """The rows derived so far, in front of the session's."""

    def __init__(self, keys: Sequence[Key], context: Context) -> None:
        self._context = context
        self._tables = {key: Table(()) for key in keys}

    def add(self, derived: dict[Key, Sequence[Row]]) -> bool:
        """Keep a round's rows, and say whether any was new."""
        for key, rows in derived.items():
            new = [row for row in rows if not self._tables[key].select(row)]
            self._tables[key].extend(new)
            self._tables[_newest(key)] = Table(new)
        return any(self._tables[_newest(key)].rows for key in derived)

    def lookup(self, key: Key, call: Call) -> Sequence[Row]:
        table = self._tables.get(key)
        return table.select(call) if table else self._context.lookup(key, call)

    def spend(self, steps: int, rule: Rule) -> None:
        self._context.spend(steps, rule)


def _newest(key: Key) -> Key:
    return f"$newest {key[0]}", key[1]


def _fed_anew(rule: Rule, key: Key) -> Iterator[Rule]:
    """For each goal on `key`, the rule with that goal first and reading only the newest rows."""
    for index, goal in enumerate(rule.body):
        if goal.callee == key:
            others = rule.body[:index] + rule.body[index + 1 :]
            yield rule._replace(body=(goal._replace(callee=_newest(key)), *others))
