import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyDatalog import Logic, pyDatalog, pyEngine

from mrmr_logic.model.checking import valid_selector
from mrmr_logic.rules import Facts, Program, Session, library
from mrmr_logic.terms import Integer, PrologError, parse_clauses, read_term
from tests.rules.models import MRMR, model, wide


def answers(session, goal):
    return [" ".join(map(str, each.values())) for each in session.query(read_term(goal))]


def session_of(text, **sources):
    return Session(Program().extended(parse_clauses(text, "p.dl")), sources)


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("selected(F)", ["a", "b"]),
        (r"score(F, S), S > 0.1, \+ selected(F)", ["c 0.25"]),
        (r"\+ selected(F), S < 1, score(F, S)", ["0.25 c"]),
        ("step(2, F, _, _R, Mid)", ["b 0.375"]),
        ("option(feature_discretization(F, equal_width(B)))", ["c 4"]),
        (r"feature(F), \+ discretization(F, equal_width(_))", ["a"]),
        ("findall(N, occupied_categories(_F, N), L), sum_list(L, Sum)", ["[4,2,4] 10"]),
        ("findall(N, occupied_categories(_, N), L)", ["[4,2,4]"]),
        (r"findall(x, (feature(F), \+ step(_, F, _, _)), L)", ["[x]"]),
        ("findall(N, (rank(_, N) ; occupied_categories(F, N), selected(F)), L)", ["[1,2,3,4,2]"]),
        ("findall(F, (selected(F) ; rank(F, 1)), L)", ["[a,b,a]"]),
        ("forall(selected(F), feature(F))", [""]),
        ("(rejected(F, _) ; rank(F, 3))", ["c"]),
        ("[X, Y|Rest] = [1, 2, 3]", ["1 2 [3]"]),
        ("X is -7 // 2, Y is 1 / 4, Z is max(2, 3) * 2", ["-3 0.25 6"]),
        (f"X is {10**4000} * {10**4000}, sum_list([{10**4000}, 0.5], Y)", ["1.0Inf 1.5NaN"]),
        ("score(F, F)", []),
        ("step(_, F, R, R)", ["a 1.0"]),
        (r"selected(F), \+ step(_, F, R, R)", ["b"]),
        (r"member(X, [1, 2, 3]), \+ member(X, [2]), Y is X * X, Y > 1", ["3 9"]),
        ("findall(F, selected(F), [])", []),
        ("selected(F), F > 0", []),
        ("selected(c)", []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_query_gives_its_bindings_in_the_order_of_the_facts(goal, expected):
    session = Session(library("parts", "vocabulary"), Facts.of_model(model(MRMR)).sources)
    assert answers(session, goal) == expected


def test_constants_keep_their_type_and_their_last_bit():
    values = ["1", "1.0", "'1'", '"1"', "0", "0.0", "-0.0", "[]", "'[]'", "1.0000000000000002"]
    session = session_of("".join(f"v({value})." + "\n" for value in values))
    assert answers(session, "v(X), v(Y), X = Y") == [f"{value} {value}" for value in values]
    assert answers(session, "v(X), X =:= 1") == ["1", "1.0"]


def test_names_that_mean_something_to_pydatalog_or_python_are_plain_names():
    session = session_of("'a.b[1]'('__import__(\"os\")'). '~c'(X) :- 'a.b[1]'(X).")
    assert answers(session, "'~c'(X)") == ["'__import__(\"os\")'"]


def test_a_callers_function_is_asked_only_for_what_is_needed_and_only_once():
    asked = []

    def double(number):
        asked.append(number.value)
        return [(Integer(2 * number.value),)]

    text = ":- given(double(+, -)). n(1). n(2). twice(X, Y) :- n(X), double(X, Y)."
    session = session_of(text, double=double)
    assert answers(session, "twice(2, Y)") == answers(session, "double(2, Y)") == ["4"]
    assert asked == [2]


def test_a_session_works_on_after_an_interrupt():
    outcomes = iter([KeyboardInterrupt, None])

    def slow():
        if interrupt := next(outcomes):
            raise interrupt
        return [(Integer(1),)]

    session = session_of(":- given(slow(-)). a(X) :- slow(X).", slow=slow)
    with pytest.raises(KeyboardInterrupt):
        answers(session, "a(X)")
    assert answers(session, "a(X)") == ["1"]


@pytest.mark.parametrize(
    "rules",
    [
        "n(0).\nn(Y) :- n(X), Y is X + 1.",
        "n(z).\nn(s(X, X)) :- n(X).",
        "n([]).\nn([B|X]) :- n(X), member(B, [0, 1]).",
        'n("a").\nn("{X!s}{X!s}") :- n(X).',
        "d(X) :- member(X, [0,1,2,3,4,5,6,7,8,9]).\nn(A) :- d(A), " + "d(_), " * 12 + "A > 9.",
    ],
)
def test_a_rule_that_would_not_end_is_stopped(rules, monkeypatch):
    monkeypatch.setattr("mrmr_logic.rules.session.STEPS", 20_000)
    session = session_of(rules)
    with pytest.raises(PrologError, match=r"p.dl:2:1: this rule was stopped"):
        answers(session, "n(X)")
    assert answers(session, "X is 1 + 1") == ["2"]


def test_the_limit_on_steps_grows_with_the_facts(monkeypatch):
    monkeypatch.setattr("mrmr_logic.rules.session.STEPS", 10)
    session = Session(library("parts", "vocabulary"), Facts.of_model(model(wide(500))).sources)
    assert len(answers(session, r"score(F, S), S > 0, \+ selected(F)")) == 499


_NODES = range(4)
_RECURSIVE = r"""
    node(X) :- member(X, [0, 1, 2, 3]).
    edge(X, Y) :- member(X-Y, %s).
    path(X, Y) :- edge(X, Y).
    path(X, Z) :- path(X, Y), path(Y, Z).
    odd(X, Y) :- edge(X, Y).
    odd(X, Z) :- edge(X, Y), even(Y, Z).
    even(X, Z) :- odd(X, Y), edge(Y, Z).
    open(X, Y) :- edge(X, Y), \+ path(Y, Y).
    open(X, Z) :- open(X, Y), \+ path(Z, Z), edge(Y, Z).
    apart(X, Y) :- node(X), node(Y), \+ path(X, Y), \+ even(Y, X).
"""


def _joined(left, right):
    return {(x, z) for x, y in left for middle, z in right if y == middle}


def _closure(start, step):
    while not (more := _joined(start, step)) <= start:
        start = start | more
    return start


@settings(max_examples=40)
@given(st.sets(st.tuples(st.sampled_from(_NODES), st.sampled_from(_NODES))))
def test_recursion_and_negation_agree_with_a_naive_fixed_point(edges):
    path, two = _closure(edges, edges), _joined(edges, edges)
    even = _closure(two, two)
    safe = {(x, y) for x, y in edges if (y, y) not in path}
    pairs = itertools.product(_NODES, _NODES)
    expected = {
        "path": path,
        "even": even,
        "open": _closure(safe, safe),
        "apart": {(x, y) for x, y in pairs if (x, y) not in path and (y, x) not in even},
    }
    session = session_of(_RECURSIVE % f"[{','.join(f'{x}-{y}' for x, y in sorted(edges))}]")
    for name, rows in expected.items():
        assert sorted(answers(session, f"{name}(X, Y)")) == sorted(f"{x} {y}" for x, y in rows)
        assert set(answers(session, f"{name}(X, 1)")) == {f"{x}" for x, y in rows if y == 1}


def test_a_hosts_own_pydatalog_state_is_untouched(monkeypatch):
    monkeypatch.setitem(pyEngine.Python_resolvers, "violation/3", lambda *_: [(1, 2, 3)])
    monkeypatch.setattr(pyEngine, "Float_Precision", 2)
    logic = Logic()
    pyDatalog.load("+ size('scores', 99)\nbig(X) <= size(X, 99)")
    before = dict(logic.Db), dict(pyEngine.Python_resolvers)
    assert valid_selector(model(MRMR))
    assert not valid_selector(model(MRMR, "0.375 => 0.37500000000000006"))
    assert Logic(True) is logic
    assert (logic.Db, pyEngine.Python_resolvers, pyEngine.Float_Precision) == (*before, 2)
    assert pyDatalog.ask("big(X)").answers == [("scores",)]


def test_threads_share_the_rules_and_get_their_own_verdicts():
    library.cache_clear()
    models = [model(MRMR), model(MRMR, "0.375 => 0.25")] * 40
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(valid_selector, models)) == [True, False] * 40
