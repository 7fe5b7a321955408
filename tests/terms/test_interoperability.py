"""Real Prolog systems read what we write as the same term, and we read what they write."""

from itertools import count, islice
from random import Random

import pytest

from mrmr_logic.terms import (
    NIL,
    Atom,
    Compound,
    Float,
    Integer,
    List,
    parse_terms,
    read_term,
    read_terms,
    subterms,
)
from mrmr_logic.terms.types import children
from tests.prologs import for_each_term
from tests.recorded import LOGTALK
from tests.terms import generated

# A term as lists of numbers alone, so that no quoting or operator is left to get wrong twice.
SPELL_OUT = """
spelt(T, T) :- ( number(T) ; T == [] ), !.
spelt(T, [0, Codes]) :- atom(T), !, atom_codes(T, Codes).
spelt([H|T], [1, First, Rest]) :- !, spelt(H, First), spelt(T, Rest).
spelt(T, [2, Codes|Spelt]) :-
    T =.. [Name|Args], atom_codes(Name, Codes), maplist(spelt, Args, Spelt).
"""
ISO_OPERATORS = {"-", "+", "*", "/", "=", "is", "mod", ":-", ",", ";", "->", "\\+", "^", ":", "<"}


def rebuilt(spelt):
    if not isinstance(spelt, List):
        return spelt
    tag, first, *rest = spelt.items
    if tag == Integer(1):
        tail = rebuilt(rest[0])
        if isinstance(tail, List):
            return List((rebuilt(first), *tail.items), tail.tail)
        return List((rebuilt(first),), None if tail is NIL else tail)
    name = "".join(chr(code.value) for code in children(first))
    return Compound(name, tuple(map(rebuilt, rest))) if rest else Atom(name)


def clauses(terms):
    return "".join(f"{term} .\n" for term in terms)


def is_portable(term):
    """GNU Prolog reads `- 1` as a number, and has operators of its own, such as `#`."""
    for each in subterms(term):
        if getattr(each, "name", None) in {*generated.OPERATORS, "#", ".."} - ISO_OPERATORS:
            return False
    return not any(f"- {digit}" in str(term) for digit in range(10))


def test_swi_prolog_writes_random_terms_as_we_do():
    random = Random(6)
    terms = [generated.term(random) for _ in range(3000)]
    assert for_each_term("swipl", clauses(terms), "writeq(Term)") == list(map(str, terms))


@pytest.mark.parametrize("system", ["swipl", "gprolog"])
def test_random_terms_are_the_same_terms_there_and_back(system):
    random = Random(7)
    terms = (generated.term(random, 3, generated.ASCII_NAMES) for _ in count())
    terms = list(islice(filter(is_portable, terms) if system == "gprolog" else terms, 1500))
    goal = "spelt(Term, Spelt), write(Spelt), nl, writeq(Term), nl, write_canonical(Term)"
    lines = list(map(read_term, for_each_term(system, clauses(terms), goal, SPELL_OUT)))
    assert list(map(rebuilt, lines[::3])) == terms
    assert lines[1::3] == terms
    assert lines[2::3] == terms


@pytest.mark.parametrize("system", ["swipl", "gprolog"])
def test_recorded_models_are_the_same_terms_there_and_back(system):
    models = [term for path in sorted(LOGTALK.glob("exports/*")) for term in read_terms(path)]
    if system == "gprolog":
        # It has neither Unicode nor big integers.
        models = [each for each in models if str(each).isascii() and "0" * 20 not in str(each)]
    assert len(models) > 100
    lines = for_each_term(system, clauses(models), "writeq(Term), write(' .')")
    assert parse_terms("\n".join(lines)) == models


def test_features_named_as_operators_come_back_from_gnu_prolog():
    scores = read_term("[(table)-0.5, (dynamic)-1, (mod)-2, (-)-3, a-(public), 'it\\'s'- -1]")
    [line] = for_each_term("gprolog", clauses([scores]), "op(0, fx, table), writeq(Term)")
    assert "table-0.5" in line
    assert read_term(line) == scores


def test_swi_prolog_spells_floats_of_every_size_as_we_do():
    floats = [Float(digits * 10.0**power) for power in range(-323, 308) for digits in (1, -1.2345)]
    floats += [Float(1e15 + 0.5), Float(1234567890123456.0), Float(9007199254740993.0)]
    assert for_each_term("swipl", clauses(floats), "writeq(Term)") == list(map(str, floats))
