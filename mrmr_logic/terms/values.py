"""Terms from and to Python's values, and their order."""

import math
from collections.abc import Iterable
from typing import Any

from .types import NIL, Atom, Compound, Float, Integer, List, Nil, Rational, String, Term, Variable


def call(name: str, *arguments: object) -> Compound:
    """
    >>> print(call("top_k", 3))
    top_k(3)
    """
    return Compound(name, tuple(map(to_term, arguments)))


def pair(key: Term, value: Term) -> Compound:
    """
    >>> print(pair(Atom("age"), Integer(-1)))
    age- -1
    """
    return Compound("-", (key, value))


def make_list(items: Iterable[Term]) -> List | Nil:
    """
    >>> print(make_list([]), make_list([Atom("a")]))
    [] [a]
    """
    held = tuple(items)
    return List(held) if held else NIL


def to_term(value: Any) -> Term:
    """The term for a Python or numpy value. Text becomes an atom; it is never parsed.

    >>> print(to_term(["Age", 1, 1.0, True]))
    ['Age',1,1.0,true]
    """
    if isinstance(value, str):
        return Atom(str(value))
    if isinstance(value, bool):
        return Atom("true" if value else "false")
    if isinstance(value, int):
        return Integer(int(value))
    if isinstance(value, float):
        return Float(float(value))
    if isinstance(value, Term):
        return value
    if isinstance(value, list | tuple):
        return make_list(map(to_term, value))
    if hasattr(value, "tolist"):
        plain = value.tolist()
        # numpy's long double is the one scalar that `tolist` leaves as it is.
        return to_term(float(plain) if type(plain) is type(value) else plain)
    raise TypeError(f"{type(value).__name__} has no Prolog term")


def to_python(term: Term) -> Any:
    """A str, int or float for an atom, integer or float. Any other term is left as it is.

    >>> to_python(Atom("a")), to_python(Float(1.0)), to_python(NIL)
    ('a', 1.0, Nil())
    """
    if isinstance(term, Atom):
        return term.name
    return term.value if isinstance(term, (Integer, Float)) else term


def is_atomic(term: Term) -> bool:
    """
    >>> is_atomic(NIL), is_atomic(Variable("X"))
    (True, False)
    """
    return not isinstance(term, (Compound, List, Variable))


def order_key(term: Term) -> tuple[Any, ...]:
    """A sort key for Prolog's standard order of atomic terms.

    >>> print(make_list(sorted(map(to_term, ["a", [], 1, 1.0, 0.0, -0.0]), key=order_key)))
    [-0.0,0.0,1.0,1,[],a]
    """
    match term:
        case Atom():
            return 3, term.name
        case Integer():
            return 1, term.value, 2
        case Float():
            return (0,) if math.isnan(term.value) else (1, term.value, math.copysign(1, term.value))
        case Rational():
            from fractions import Fraction

            return 1, Fraction(term.numerator, term.denominator), 2
        case Nil():
            return (2,)
        case String():
            return 4, term.text
    raise TypeError(f"{type(term).__name__} is not atomic")
