"""Prolog terms: their types, reader and writer."""

from .errors import Place, PrologError, domain_error, existence_error
from .layout import formatted
from .places import place_of
from .reader import Clause, Comment, parse_clauses, parse_terms, read_term, read_terms
from .source import PROLOG_SUFFIXES, decode, read_text
from .types import (
    NIL,
    Atom,
    Compound,
    Float,
    Integer,
    List,
    Nil,
    Rational,
    String,
    Term,
    Variable,
    children,
    subterms,
)
from .values import call, is_atomic, make_list, order_key, pair, to_python, to_term
from .writer import abridged, write_term, write_terms

__all__ = [
    "NIL",
    "PROLOG_SUFFIXES",
    "Atom",
    "Clause",
    "Comment",
    "Compound",
    "Float",
    "Integer",
    "List",
    "Nil",
    "Place",
    "PrologError",
    "Rational",
    "String",
    "Term",
    "Variable",
    "abridged",
    "call",
    "children",
    "decode",
    "domain_error",
    "existence_error",
    "formatted",
    "is_atomic",
    "make_list",
    "order_key",
    "pair",
    "parse_clauses",
    "parse_terms",
    "place_of",
    "read_term",
    "read_terms",
    "read_text",
    "subterms",
    "to_python",
    "to_term",
    "write_term",
    "write_terms",
]
