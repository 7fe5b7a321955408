"""Read an entry, carry it out, print its answers, and survive whatever went wrong."""

import functools
import io
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator

from ..phrases import printable
from ..rules.clauses import RESERVED
from ..rules.patterns import build
from ..rules.program import indicator, undefined
from ..terms import (
    Atom,
    Compound,
    PrologError,
    Term,
    Variable,
    children,
    existence_error,
    parse_terms,
    subterms,
)
from ..terms.operators import STANDARD
from ..terms.writer import ended, term_text
from .commands import COMMANDS, QUERY, Halt, assertz, command_of
from .entries import entries
from .interrupts import interrupting_only
from .workspace import Workspace

Answer = dict[str, Term]

SCREENFUL = 40  # answers that a terminal gets before it is asked whether it wants the rest
_VALUE_PRIORITY = 699  # that of the right side of `=`


def run(space: Workspace) -> None:
    """Answer standard input until `halt.` or its end."""
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            _converse(space)
        else:
            lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
            for entry in entries(lines):
                _enter(space, entry, lambda _: True)
    except Halt:
        return


def _converse(space: Workspace) -> None:
    from .terminal import Terminal

    terminal = Terminal(space)
    print("Type help. for help, and halt. to leave.")
    with interrupting_only(_enter):
        while True:
            print()
            try:
                for entry in entries(io.StringIO(terminal.read())):
                    _enter(space, entry, terminal.wants_more)
            except KeyboardInterrupt:
                print("% Interrupted.")
            except EOFError:
                return


def _enter(space: Workspace, entry: str, wants_more: Callable[[int], bool]) -> None:
    try:
        for term in parse_terms(entry, QUERY):
            _print_answers(_carry_out(space, term), wants_more)
            sys.stdout.flush()
    except (Halt, BrokenPipeError):
        raise
    except Exception as error:
        sys.stdout.flush()
        space.host.complain(_explained(error))


def _explained(error: Exception) -> Exception:
    if isinstance(error, PrologError | OSError | MemoryError):
        return error
    if isinstance(error, RecursionError):
        return ValueError("this entry is too long, or nested too deeply")
    return ValueError(printable(f"{type(error).__name__}: {error}"))


def _carry_out(space: Workspace, term: Term) -> list[Answer]:
    """Commands before a query run first. Those after it run for each of its answers."""
    match term:
        case Compound("?-" | ":-", (goal,)):
            return _carry_out(space, goal)
        case Compound(":-", (_, _)):
            assertz(space, term)
            return [{}]
    goals = list(_conjuncts(term))
    before = list(itertools.takewhile(command_of, goals))
    after = list(itertools.takewhile(command_of, goals[len(before) :][::-1]))[::-1]
    query = goals[len(before) : len(goals) - len(after)]
    if not _obey(space, before, {}):
        return []
    if not query:
        return [{}]
    _refuse_commands(space, query)
    if before or after:
        term = functools.reduce(lambda rest, goal: Compound(",", (goal, rest)), query[::-1])
    return [answer for answer in space.ask(term) if _obey(space, after, answer)]


def _conjuncts(term: Term) -> Iterator[Term]:
    while isinstance(term, Compound) and (term.name, len(term.args)) == (",", 2):
        first, term = term.args
        yield first
    yield term


def _obey(space: Workspace, goals: Iterable[Term], answer: Answer) -> bool:
    for goal in goals:
        command = command_of(goal)
        assert command is not None
        if command(space, *(_bound(each, answer) for each in children(goal))) is False:
            return False
    return True


def _bound(term: Term, answer: Answer) -> Term:
    if not answer:
        return term
    unbound = {each.name: each for each in subterms(term) if isinstance(each, Variable)}
    return build(term, {**unbound, **answer})


def _refuse_commands(space: Workspace, query: list[Term]) -> None:
    """The rules know nothing of commands, and would only call a misplaced one undefined."""
    defined = {*space.knowledge.program.predicates, *RESERVED}
    for goal in query:
        if not isinstance(goal, Atom | Compound):
            continue
        key = goal.name, len(children(goal))
        if key in COMMANDS:
            message = f"{indicator(key)} is a command, which goes before or after a query"
        elif key not in defined:
            message = undefined(key, [*defined, *COMMANDS], "; help. lists the known ones")
        else:
            continue
        raise existence_error("procedure", goal, message)


def _print_answers(answers: list[Answer], wants_more: Callable[[int], bool]) -> None:
    if not answers:
        print("false.")
    for number, answer in enumerate(answers, 1):
        bindings = [
            f"{name} = {term_text(value, STANDARD, _VALUE_PRIORITY)}"
            for name, value in answer.items()
        ]
        text, left = printable(", ".join(bindings)) or "true", len(answers) - number
        print(f"{text} ;" if left else ended(text))
        if number == SCREENFUL and left and not wants_more(left):
            return
