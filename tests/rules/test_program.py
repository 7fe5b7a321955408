import pytest

from mrmr_logic.rules import Program, library
from mrmr_logic.terms import PrologError, parse_clauses


def load(text):
    return library("parts", "vocabulary").extended(parse_clauses(text, "p.dl"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(F) :-\n  selcted(F).", "p.dl:2:3: undefined .* selcted/1; did you mean selected/1"),
        ("a(F) :- score(F).", "p.dl:1:9: undefined predicate score/1; did you mean score/2"),
        (r"a(F) :- selected(F), \+ (gone(F), true).", "undefined predicate gone/1"),
        ("a(F, G) :- selected(F).", "p.dl:1:1: unsafe variable G"),
        ("a(_).", "unsafe variable _"),
        (r"a(F) :- \+ selected(F).", "p.dl:1:12: unsafe variable F"),
        (r"a :- \+ selected(F).", "unsafe variable F"),
        ("a(F) :- selected(F), S > 1.", "p.dl:1:22: unsafe variable S"),
        ("a(F) :- (selected(F) ; true).", "unsafe variable F"),
        ('a("{Gone}") :- selected(_).', "unsafe variable Gone"),
        ("a(I) :- item(Part, I, _).", "unsafe variable Part"),
        (r"a :- \+ a.", "p.dl:1:1: unstratified negation"),
        ("a(F) :- feature(F), \\+ b(F).\nb(F) :- a(F).", "p.dl:1:24: unstratified negation"),
        ("a(L) :- findall(X, a(X), L).", "unstratified"),
        (":- mode(a(+)). a(X) :- a(X).", "calls itself"),
        ("selected(x).", "selected/1 is built in"),
        ("X is Y :- score(X, Y).", "is/2 is built in"),
        ("a :- score(_, S), S > high.", "high is not a number"),
        ("a :- X.", "expected a predicate"),
        ("a(F) :- (selected(F) -> true ; fail).", "p.dl:1:10: Datalog has no cut or if-then-else"),
        ("a(F) :- selected(F), !.", "Datalog has no cut"),
        ("user:a(F) :- selected(F).", "p.dl:1:1: Datalog has no : in a head"),
        ("a(F) => selected(F).", "Datalog has no => in a head"),
        ("a :- quit.", "undefined predicate quit/0$"),
        ("3.", "expected a predicate"),
        (":- initialization(halt).", "found a directive"),
        ("a :- " + "(true ; true), " * 40 + "true.", "over 256 alternatives"),
        ("a :- " + "true, " * 3000 + "true.", "too long or too deep"),
    ],
)  # fmt: skip
def test_a_bad_rule_is_refused_with_its_place(text, message):
    with pytest.raises(PrologError, match=message) as caught:
        load(text)
    assert caught.value.place.file == "p.dl"


def test_a_later_clause_cannot_close_a_cycle_through_a_negation():
    program = load(r"b(x). a(F) :- feature(F), \+ b(F).")
    with pytest.raises(PrologError, match="unstratified"):
        program.extended(parse_clauses("b(F) :- a(F)."))


def test_extending_a_program_leaves_it_as_it_was():
    first = Program().extended(parse_clauses("a(1)."))
    second = first.extended(parse_clauses("b(X) :- a(X)."))
    assert (first.predicates, second.predicates) == ([("a", 1)], [("a", 1), ("b", 1)])
