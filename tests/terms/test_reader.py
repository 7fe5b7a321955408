import threading
from random import Random

import pytest
from lark import Lark
from lark.lexer import Lexer

from mrmr_logic.terms import (
    NIL,
    Atom,
    Compound,
    Float,
    Integer,
    List,
    Place,
    PrologError,
    Rational,
    String,
    Variable,
    pair,
    parse_clauses,
    parse_terms,
    read_term,
    read_terms,
)
from mrmr_logic.terms.operators import STANDARD
from mrmr_logic.terms.scanner import Scanner
from mrmr_logic.terms.source import Source
from mrmr_logic.terms.syntax import GRAMMAR
from tests.recorded import FIXTURES, LOGTALK, cases
from tests.terms import generated

RECORDED = cases("terms/terms.jsonl.gz")
A, B, ONE = Atom("a"), Atom("b"), Integer(1)


def without_runs(text):
    return Scanner(Source(text, None), takes_runs=False).clause(needs_dot=False)


def outcome(read, text):
    try:
        return read(text)
    except PrologError as error:
        return error.term, error.place


def test_recorded_text_is_read_and_written_as_swi_prolog_does():
    readable = [case for case in RECORDED if "writeq" in case]
    assert len(readable) == 1366
    for case in readable:
        term = read_term(case["text"])
        assert str(term) == case["writeq"]
        assert read_term(case["writeq"]) == term


@pytest.mark.parametrize("text", [case["text"] for case in RECORDED if "error" in case])
def test_text_that_both_prologs_reject_is_a_syntax_error(text):
    with pytest.raises(PrologError) as caught:
        read_term(text)
    assert caught.value.term.name == "syntax_error"


def test_the_operator_table_is_the_recorded_one():
    lines = (FIXTURES / "terms" / "operators.pl").read_text().splitlines()
    for declaration in map(read_term, lines):
        priority, kind, name = declaration.args
        operator = (STANDARD.prefix if kind.name[0] == "f" else STANDARD.infix)[name.name]
        assert operator.priority == priority.value
        assert (operator.left == priority.value) == kind.name.startswith("y")
        assert (operator.right == priority.value) == kind.name.endswith("y")
    assert sum(map(len, STANDARD)) == len(lines)


def test_the_grammar_has_no_conflicts():
    class NoLexer(Lexer):
        def __init__(self, configuration): ...
        def lex(self, *states): ...

    text = GRAMMAR.read_text(encoding="utf-8")
    assert Lark(text, start="clause", parser="lalr", lexer=NoLexer, strict=True).rules


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("-0xff", Integer(-255)),
        ("16'FF", Integer(255)),
        ("0' ", Integer(32)),
        ("0'é", Integer(233)),
        ("0'.", Integer(46)),
        ("1E5", Float(1e5)),
        ("-1.0Inf", Float(float("-inf"))),
        ("1.5NaN", Float(float("nan"))),
        ("2r4", Rational(1, 2)),
        ("4r2", Integer(2)),
        ("`ab`", List((Integer(97), Integer(98)))),
        ('"a\\\n   b"', String("ab")),
        ("'\\u00e9\\s\\x41'", Atom("é A")),
        ("Größe", Variable("Größe")),
        ("a\xa0-\xa01", pair(A, ONE)),
        ("f()", Compound("f", ())),
        ("[ /* none */ ]", NIL),
        ("'[|]'(a, [b|T])", List((A, B), Variable("T"))),
        ("[a|[]]", List((A,))),
        ("[a -1]", List((pair(A, ONE),))),
        ("[table-1]", List((pair(Atom("table"), ONE),))),
        ("[table-1|b]", List((pair(Atom("table"), ONE),), B)),
        ("[(table-1)]", List((Compound("table", (Integer(-1),)),))),
        ("'.'(a, '.'(b, []))", List((A, B))),
        ("[1.0e-5, a-1.0e-5]", List((Float(1e-5), pair(A, Float(1e-5))))),
        ("['a,b'-'c)']", List((pair(Atom("a,b"), Atom("c)")),))),
        ("a-(a,b)", pair(A, Compound(",", (A, B)))),
        ("- = a", Compound("=", (Atom("-"), A))),
        ("\\ ^", Compound("\\", (Atom("^"),))),
        ("1:1:a", Compound(":", (ONE, Compound(":", (ONE, A))))),
        ("a.% note", A),
    ],
)
def test_text_is_read_as(text, term):
    assert read_term(text) == term


def test_runs_change_neither_terms_nor_errors_on_fuzzed_text():
    random = Random(1)
    for _ in range(3000):
        text = f"[{generated.junk(random)}]"
        found = outcome(lambda text: Scanner(Source(text, None)).clause(needs_dot=False), text)
        assert found == outcome(without_runs, text), text


def test_fuzzed_text_gives_a_term_that_round_trips_or_a_printable_error():
    random, accepted = Random(2), 0
    for _ in range(4000):
        text = generated.junk(random)
        try:
            term = read_term(text)
        except PrologError as error:
            assert error.place and str(error).replace("\n", "").isprintable(), text
        else:
            accepted += 1
            assert read_term(str(term)) == term, text
    assert accepted > 200


def test_a_file_declares_operators_for_its_own_later_clauses():
    text = ":- op(700, xfx, [in]). :- public(op(100, yf, !)). a in b! !. :- op(0, xfx, in). in."
    assert [str(term) for term in parse_terms(text)[2::2]] == ["in(a,!(!(b)))", "in"]
    with pytest.raises(PrologError):
        read_term("a in b")


def test_pairs_follow_a_redeclared_minus():
    with pytest.raises(PrologError):
        parse_terms(":- op(0, yfx, -). f([a-b]).")


def test_clauses_carry_the_comments_before_them():
    first, second = parse_clauses("% one\n/* two */ a(/* inside */ 1). % three\nb.\n% last", "f")
    assert [comment.text for comment in first.comments] == ["% one", "/* two */"]
    assert (first.place, first.comments[1].place) == (Place("f", 2, 11), Place("f", 2, 1))
    assert [comment.text for comment in second.comments] == ["% three"]


@pytest.mark.parametrize("newline", [b"\r\n", b"\r"])
def test_a_byte_order_mark_and_line_ends_change_nothing(tmp_path, newline):
    clean = LOGTALK / "datasets" / "handwritten.lgt"
    saved = tmp_path / "saved.lgt"
    saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", newline))
    assert read_terms(saved) == read_terms(clean)


def test_gnu_prologs_exports_are_the_same_terms_as_swi_prologs():
    exports = list((LOGTALK / "exports-gnu").iterdir())
    assert exports
    for export in exports:
        assert read_terms(export) == read_terms(LOGTALK / "exports" / export.name)


def test_threads_read_with_their_own_operators():
    results = {}

    def read(kind):
        terms = parse_terms(f":- op(200, {kind}, to)." + " a to b to c." * 500)
        results[kind] = {str(term) for term in terms[1:]}

    threads = [threading.Thread(target=read, args=[kind]) for kind in ("xfy", "yfx")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {"xfy": {"to(a,to(b,c))"}, "yfx": {"to(to(a,b),c)"}}
