"""Arithmetic as Prolog does it: exact on integers, in doubles otherwise."""

import math
import operator
from collections.abc import Callable
from typing import Any

from ..terms import Compound, Float, Integer, Term, Variable
from ..terms.literals import TOO_LARGE
from .patterns import Bindings

FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): operator.truediv,
    ("//", 2): lambda left, right: abs(left) // abs(right) * (1 if left * right >= 0 else -1),
    ("mod", 2): operator.mod,
    ("**", 2): math.pow,
    ("min", 2): min,
    ("max", 2): max,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("sqrt", 1): math.sqrt,
    ("exp", 1): math.exp,
    ("log", 1): math.log,
    ("log2", 1): math.log2,
}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "=<": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": operator.ne,
}


def not_evaluable(expression: Term) -> Term | None:
    """The first part of an expression that is no number, variable or known function."""
    if isinstance(expression, Compound) and (expression.name, len(expression.args)) in FUNCTIONS:
        return next(filter(None, map(not_evaluable, expression.args)), None)
    return None if isinstance(expression, Integer | Float | Variable) else expression


def evaluate(expression: Term, bindings: Bindings) -> float | None:
    """The value, or None if a variable holds no number: a stored `4-1` is never evaluated."""
    if isinstance(expression, Compound):
        operands = [evaluate(each, bindings) for each in expression.args]
        return applied(FUNCTIONS[expression.name, len(operands)], operands)
    return value_of(bindings[expression.name] if isinstance(expression, Variable) else expression)


def applied(function: Callable[..., float], operands: list[float | None]) -> float | None:
    if None in operands:
        return None
    try:
        value = function(*operands)
    except (ArithmeticError, ValueError):
        return math.nan
    if isinstance(value, int) and abs(value) >= TOO_LARGE:  # it could be neither read nor written
        return math.inf if value > 0 else -math.inf
    return value


def value_of(term: Term) -> float | None:
    return term.value if isinstance(term, (Integer, Float)) else None


def number_term(value: float) -> Term:
    return Integer(value) if isinstance(value, int) else Float(value)
