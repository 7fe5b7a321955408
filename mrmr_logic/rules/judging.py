"""From the rules that fire to the violations that a reader sees: placed, in order, and few."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..phrases import printable
from ..terms import Atom, Integer, Place, Term
from .facts import Facts, Path
from .operations import Source, text_of
from .program import Program, library
from .session import Session

VIOLATION = ("violation", 3)
MOST_SHOWN = 5  # of one rule's violations in one part


class Violation(NamedTuple):
    """A broken rule. The place is None for a term that was not read from a text."""

    rule: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line, self.column) if self.line and self.column else None

    def __str__(self) -> str:
        text = f"{self.rule}: {self.message}"
        return f"{printable(str(self.place))}: {text}" if self.place else text


class Fault(NamedTuple):
    """One answer of `violation(Rule, At, Message)`. It stands for `weight` items."""

    path: Path
    rule: str
    part: str
    message: str
    weight: int = 1


def faults(program: Program, facts: Facts, sources: Mapping[str, Source] = {}) -> list[Fault]:
    """What the program's `violation/3` says of the facts, and of any further sources."""
    rows = Session(program, {**facts.sources, **sources}).rows(*VIOLATION)
    return sorted(_fault(rule, message, *facts.locate(subject)) for rule, subject, message in rows)


def policy_faults(policy: Program, facts: Facts) -> list[Fault]:
    """What a user's rules say. They blame features too, and one may be named like a part.

    Such a name means the part only in a rule that has it in its head and in none of its goals.
    """
    about_parts = {
        rule.head[:2]
        for rule in policy.rules[VIOLATION]
        if not any(rule.head[1] in goal.args for goal in rule.body)
    }
    found = []
    for rule, subject, message in Session(policy, facts.sources).rows(*VIOLATION):
        part, path = facts.locate(subject)
        if (rule, subject) not in about_parts and (feature := facts.feature_path(subject)):
            part, path = "", feature
        found.append(_fault(rule, message, part, path))
    return sorted(found)


def _fault(rule: Term, message: Term, part: str, path: Path) -> Fault:
    return Fault(path, text_of(rule), part, text_of(message))


def causes(program: Program, facts: Facts) -> list[Fault]:
    """The faults of a program that judges witnesses, less those that follow from another."""
    found = faults(program, facts)
    if any(facts.unjudged(fault.part, fault.path) for fault in found):
        facts.witnesses = MOST_SHOWN
        found = faults(program, facts)
    if len(found) > 1:
        rows = [
            (Atom(fault.rule), Atom(fault.part), Integer(facts.position(fault.part, fault.path)))
            for fault in found
        ]
        session = Session(library("parts", "causes"), {**facts.sources, "found": lambda: rows})
        hidden = set(session.rows("consequence", 3))
        independent = [fault for fault, row in zip(found, rows, strict=True) if row not in hidden]
        # Two faults may each pass for the other's cause, and then both are shown.
        found = independent or found
    return [fault._replace(weight=1 + facts.unjudged(fault.part, fault.path)) for fault in found]


def summarised(found: Iterable[Fault], facts: Facts) -> list[Violation]:
    """Place the faults. Where one rule fires all over a list, the first stands for the rest."""
    alike: dict[tuple[str, str], list[Fault]] = {}
    for fault in found:
        alike.setdefault((fault.rule, fault.part), []).append(fault)
    shown = []
    for group in alike.values():
        total = sum(fault.weight for fault in group)
        summary = f"{group[0].message} (and {total - 1:,} more like it)"
        shown += group if total <= MOST_SHOWN else [group[0]._replace(message=summary)]
    return [
        Violation(fault.rule, fault.message, *(facts.place(fault.path) or ()))
        for fault in sorted(shown)
    ]
