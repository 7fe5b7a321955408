"""The built-in goals. They test, compare and compute, and know nothing of models."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ..phrases import hint, listed, printable
from ..terms import (
    NIL,
    Atom,
    Compound,
    Float,
    Integer,
    List,
    Nil,
    String,
    Term,
    Variable,
    abridged,
    is_atomic,
    make_list,
    order_key,
)
from .arithmetic import COMPARISONS, applied, evaluate, number_term, value_of
from .patterns import Bindings, build, match_all, variables

Rows: TypeAlias = Iterable[tuple[Term, ...]]
Source: TypeAlias = Callable[..., Rows]  # from a goal's inputs to rows of its other arguments

SLOT = re.compile(r"\{([A-Z]\w*)(!s)?\}")


class Operation(NamedTuple):
    """A built-in goal. Once `needs` are bound, `solve` gives rows to match with `outputs`."""

    needs: tuple[str, ...]
    outputs: tuple[Term, ...]
    solve: Callable[[Bindings], Rows]
    enumerates: bool = False


def solutions(run: Iterable[tuple[Operation, bool]], known: Bindings) -> list[Bindings]:
    """The bindings under which each operation holds, or fails if it is marked as negated."""
    found = [known]
    for operation, negated in run:
        [known], found = found, []
        for row in operation.solve(known):
            bindings = known.copy()
            if match_all(operation.outputs, row, bindings):
                found.append(bindings)
        if negated:
            found = [] if found else [known]
        if not found:
            break
    return found


def items_of(term: Term) -> tuple[Term, ...] | None:
    """The items of a proper list."""
    if isinstance(term, List) and term.tail is None:
        return term.items
    return () if isinstance(term, Nil) else None


def _test(holds: Callable[..., bool]) -> Source:
    return lambda *terms: [()] if holds(*terms) else []


def _of_type(*types: type) -> Source:
    return _test(lambda term: isinstance(term, types))


def _on_list(source: Source) -> Source:
    return lambda term: [] if (items := items_of(term)) is None else source(items)


def _precedes(left: Term, right: Term) -> bool:
    return is_atomic(left) and is_atomic(right) and order_key(left) < order_key(right)


def _sum(items: tuple[Term, ...]) -> Iterator[tuple[Term]]:
    total = applied(lambda *values: sum(values), list(map(value_of, items)))
    if total is not None:
        yield (number_term(total),)


def numbered(items: tuple[Term, ...]) -> Rows:
    return [(Integer(position), item) for position, item in enumerate(items, 1)]


def _subtract(whole: Term, unwanted: Term) -> Rows:
    removed = set(items_of(unwanted) or ())
    return [(make_list(item for item in items_of(whole) or () if item not in removed),)]


def _functor(term: Term) -> Rows:
    if isinstance(term, Compound):
        return [(Atom(term.name), Integer(len(term.args)))]
    return [(Atom("[|]"), Integer(2))] if isinstance(term, List) else [(term, Integer(0))]


def _suggestion(name: Term, known: Term) -> Rows:
    return [(String(hint(abridged(name), map(abridged, items_of(known) or ()))),)]


# Each with its modes: `+` for an argument that must be bound, `-` for one that it gives. Those that
# start with `-` may give many rows; the others give at most one.
_BUILT_INS: list[tuple[str, str, Source]] = [
    ("true", "", _test(lambda: True)),
    ("fail", "", _test(lambda: False)),
    ("false", "", _test(lambda: False)),
    ("==", "++", _test(lambda left, right: left == right)),
    ("\\==", "++", _test(lambda left, right: left != right)),
    ("@<", "++", _test(_precedes)),
    ("@>", "++", _test(lambda left, right: _precedes(right, left))),
    ("var", "+", _of_type(Variable)),
    ("atom", "+", _of_type(Atom)),
    ("integer", "+", _of_type(Integer)),
    ("float", "+", _of_type(Float)),
    ("number", "+", _of_type(Integer, Float)),
    ("compound", "+", _of_type(Compound, List)),
    ("atomic", "+", _test(is_atomic)),
    ("is_list", "+", _on_list(lambda items: [()])),
    ("is_set", "+", _on_list(_test(lambda items: len(set(items)) == len(items)))),
    ("length", "+-", _on_list(lambda items: [(Integer(len(items)),)])),
    ("member", "-+", _on_list(zip)),
    ("nth1", "-+-", _on_list(numbered)),
    ("list_end", "+-", lambda term: [((term.tail or NIL) if isinstance(term, List) else term,)]),
    ("sum_list", "+-", _on_list(_sum)),
    ("subtract", "++-", _subtract),
    ("functor", "+--", _functor),
    ("arg", "-+-", lambda term: numbered(term.args if isinstance(term, Compound) else ())),
    ("suggestion", "++-", _suggestion),
]
BUILT_INS = {(name, len(modes)): (modes, source) for name, modes, source in _BUILT_INS}


def calling(modes: str, source: Source, args: tuple[Term, ...]) -> Operation:
    inputs = [arg for arg, mode in zip(args, modes, strict=True) if mode == "+"]
    outputs = tuple(arg for arg, mode in zip(args, modes, strict=True) if mode == "-")
    return Operation(
        tuple(variables(*inputs)),
        outputs,
        lambda bindings: source(*[build(each, bindings) for each in inputs]),
        enumerates=modes.startswith("-"),
    )


def matching(known: Term, pattern: Term) -> Operation:
    return Operation(
        tuple(variables(known)), (pattern,), lambda bindings: [(build(known, bindings),)]
    )


def computing(result: Term, expression: Term) -> Operation:
    def solve(bindings: Bindings) -> Rows:
        value = evaluate(expression, bindings)
        return [] if value is None else [(number_term(value),)]

    return Operation(tuple(variables(expression)), (result,), solve)


def comparing(name: str, left: Term, right: Term) -> Operation:
    def solve(bindings: Bindings) -> Rows:
        first, second = evaluate(left, bindings), evaluate(right, bindings)
        holds = first is not None and second is not None and COMPARISONS[name](first, second)
        return [()] if holds else []

    return Operation(tuple(variables(left, right)), (), solve)


def wording(template: str, result: Term) -> Operation:
    """Fill a message in: `{X}` is the term as Prolog writes it, and `{X!s}` a piece of text."""

    def fill(slot: re.Match[str], bindings: Bindings) -> str:
        value = bindings[slot[1]]
        return text_of(value) if slot[2] else abridged(value)

    return Operation(
        tuple(name for name, _ in SLOT.findall(template)),
        (result,),
        lambda bindings: [(String(SLOT.sub(lambda slot: fill(slot, bindings), template)),)],
    )


def text_of(term: Term) -> str:
    """Text without its quotes, or a list without its brackets, made safe for a terminal."""
    if items := items_of(term):
        return listed(sorted(map(abridged, items)), most=20)
    if isinstance(term, String):
        return printable(term.text)
    return printable(term.name) if isinstance(term, Atom) else abridged(term)
