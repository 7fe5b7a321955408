"""Prolog terms: their types, reader and writer."""

from .errors import Place, PrologError
from .types import NIL, Atom, Compound, Float, Integer, List, Nil, String, Term, Variable

__all__ = [
    "NIL",
    "Atom",
    "Compound",
    "Float",
    "Integer",
    "List",
    "Nil",
    "Place",
    "PrologError",
    "String",
    "Term",
    "Variable",
]
