"""The checks on `learn`'s options and declarations. Each raises the first fault, like Logtalk."""

import functools
from collections.abc import Sequence

from ..terms import Compound, Integer, PrologError, Term, make_list
from .facts import Facts
from .operations import text_of
from .program import library
from .session import Session


# A fault raises, and so is never remembered: its place is always the one in the caller's text.
@functools.lru_cache(maxsize=32)
def check_options(options: Term) -> None:
    """Each option is valid, they make a list, and none conflicts with another.

    >>> from mrmr_logic.terms import read_term
    >>> check_options(read_term("[criterion(jmim3)]"))
    Traceback (most recent call last):
    mrmr_logic.terms.errors.PrologError: <text>:1:2: unknown criterion jmim3; did you mean jmim?
    """
    _raise_first(Facts.of_parts(options=options), "options", "our_options")


def check_feature_names(declarations: Sequence[Term]) -> None:
    """The names of the `attribute_values/2` facts are atomic and distinct."""
    _raise_first(Facts.of_parts(declarations=make_list(declarations)), "feature_names")


def check_declarations(declarations: Sequence[Term]) -> None:
    """Each `attribute_values/2` fact declares `continuous` or a list of labels."""
    _raise_first(Facts.of_parts(declarations=make_list(declarations)), "declarations")


def check_example_count(fact: Compound | None, rows: int) -> None:
    """There is an `example_count/1` fact, and it counts the rows."""
    declared = make_list([fact] if fact else [])
    _raise_first(Facts.of_parts(declared=declared, rows=Integer(rows)), "example_count")


def check_named_features(options: Term, features: Sequence[Term]) -> None:
    """The features that valid options override or force are among these."""
    _raise_first(Facts.of_parts(options=options, features=make_list(features)), "named_features")


def _raise_first(facts: Facts, *files: str) -> None:
    errors = Session(library("parts", *files), facts.sources).rows("error", 4)
    if errors:
        first = min(errors, key=lambda row: (facts.locate(row[1]), str(row[0])))
        _, subject, formal, message = first
        raise PrologError(formal, text_of(message), facts.place(facts.locate(subject)[1]))
