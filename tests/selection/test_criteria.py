import numpy as np
import pytest
from hypothesis import given, settings

from mrmr_logic.selection.criteria import CRITERIA
from mrmr_logic.selection.criteria.mid import MID
from mrmr_logic.selection.greedy import select
from mrmr_logic.selection.nmi import filter_features
from tests import naive
from tests.tables import categories, engine_of

SMALL = categories(rows=(2, 7, 40, 90), widths=(1, 3, 9, 80))


@pytest.mark.parametrize("name", CRITERIA)
@settings(max_examples=25)
@given(SMALL)
def test_each_criterion_equals_its_formula(name, table):
    X, y = table
    k = min(5, X.shape[1])
    expected = naive.select(name, X.T.tolist(), y.tolist(), k)
    steps = select(CRITERIA[name](engine_of(X, y)), k).steps
    assert [step.column for step in steps] == [column for column, _ in expected]
    assert [step.score for step in steps] == pytest.approx([s for _, s in expected], abs=1e-11)


@pytest.mark.parametrize("name", ["cmim", "jmim", "njmim"])
def test_features_that_wake_late_catch_up_on_every_pick(name):
    random = np.random.default_rng(3)
    y = random.integers(2, size=60)
    sources = np.where(random.random((60, 4)) < [0.8, 0.6, 0.5, 0.4], y[:, None], 2)
    X = np.where(random.random((60, 400)) < 0.03, 3, sources.repeat(100, 1))
    expected = naive.select(name, X.T.tolist(), y.tolist(), 6)
    steps = select(CRITERIA[name](engine_of(X, y)), 6).steps
    assert [step.column for step in steps] == [column for column, _ in expected]


@pytest.mark.parametrize("name", CRITERIA)
@settings(max_examples=15)
@given(categories())
def test_permuting_the_rows_changes_nothing(name, table):
    X, y = table
    order = np.random.default_rng(0).permutation(len(y))
    engines = engine_of(X, y), engine_of(X[order], y[order])
    first, second = (select(CRITERIA[name](engine), 5) for engine in engines)
    assert first == second


@given(SMALL)
def test_mid_is_logtalks_loop_to_the_bit(table):
    X, y = table
    engine = engine_of(X, y)
    relevance, _ = engine.logtalk_information(
        engine.target, np.arange(X.shape[1]), other_first=False
    )
    steps = select(MID(engine, relevance), 8).steps
    found = [(step.column, relevance[step.column], step.redundancy, step.score) for step in steps]
    assert found == naive.logtalk_select(X.T.tolist(), y.tolist(), 8)


@given(categories(rows=(7, 90), widths=(1, 3, 20)))
def test_the_nmi_filter_tests_every_pair_of_candidates(table):
    X, y = table
    columns = X.T.tolist()
    relevance = [naive.normalized(x, y.tolist()) for x in columns]
    expected = [
        own > 0.05 + 1e-12
        and not any(
            min(other, naive.normalized(x, w)) > own + 1e-12
            for w, other in zip(columns, relevance, strict=True)
        )
        for x, own in zip(columns, relevance, strict=True)
    ]
    assert filter_features(engine_of(X, y), 0.05).kept.tolist() == expected


def test_cmi_works_on_a_million_rows():
    random = np.random.default_rng(4)
    X = random.integers(10, size=(1_000_000, 12), dtype=np.int8)
    y = (X[:, 3] + X[:, 7] + random.integers(4, size=len(X)) > 10).astype(np.uint8)
    steps = select(CRITERIA["cmi"](engine_of(X, y, threads=2)), 12).steps
    assert {step.column for step in steps[:2]} == {3, 7}
    # By the chain rule, the scores add up to all that the picks say of the target.
    cells = X[:, [step.column for step in steps]] @ 10 ** np.arange(len(steps))
    entropies = [naive.entropy(each.tolist()) for each in (cells, y, cells * 2 + y)]
    assert sum(step.score for step in steps) == pytest.approx(sum(entropies[:2]) - entropies[2])


@pytest.mark.parametrize("name", ["cmim", "jmim", "njmim"])
@pytest.mark.parametrize("picks", [3, 20])
def test_a_sleeping_feature_is_judged_on_every_pick(name, picks):
    random = np.random.default_rng(5)
    y = random.integers(2, size=200)
    X = np.where(random.random((200, 700)) < np.linspace(0.9, 0, 700), y[:, None], 2)
    engine = engine_of(X, y)
    run = CRITERIA[name](engine)
    for column in range(picks):
        run.pick(300 - column * 15)
    terms = [engine.measure(run.measure, member) for member in run.members]
    expected = np.min([*terms, run.relevance] if name == "cmim" else terms, 0)
    best = run.best(run.remaining)
    assert best.score == pytest.approx(expected[run.remaining].max(), abs=1e-12)
    scores = [run.judge(column).score for column in range(301, 700)]
    assert scores == pytest.approx(expected[301:], abs=1e-12)


def test_a_removal_names_the_most_relevant_feature_that_makes_it():
    random = np.random.default_rng(6)
    y = random.integers(2, size=2000)
    best = y ^ (random.random(2000) < 0.2)
    worst, middling = (best ^ (random.random(2000) < noise) for noise in (0.1, 0.02))
    found = filter_features(engine_of(np.array([worst, middling, best]).T, y), 0.05)
    overlaps = [
        pytest.approx(naive.normalized(x.tolist(), best.tolist())) for x in (worst, middling)
    ]
    assert list(found.removals()) == [(0, 2, overlaps[0]), (1, 2, overlaps[1])]


def test_features_that_cannot_win_are_left_asleep(monkeypatch):
    random = np.random.default_rng(7)
    X = random.integers(2, size=(2000, 700))
    engine, asked = engine_of(X, X[:, :4].sum(1)), []
    measure_each = engine.measure_each

    def count(measure, contexts, columns=None):
        asked.append(engine.width if columns is None else len(columns))
        return measure_each(measure, contexts, columns)

    monkeypatch.setattr(engine, "measure_each", count)
    assert {step.column for step in select(CRITERIA["cmim"](engine), 4).steps} == {0, 1, 2, 3}
    assert asked == [700, 64, 64, 64]
