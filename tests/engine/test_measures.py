import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrmr_logic.engine import measures, scanner
from mrmr_logic.engine.groups import joint
from tests import naive
from tests.tables import categories, engine_of

FORMULAS = {
    measures.joint_information: lambda x, w, y: naive.information([x, w], y),
    measures.conditional_information: lambda x, w, y: naive.information([x], y, [w]),
    measures.symmetric_relevance: naive.symmetric,
    measures.joint_gini_gain: lambda x, w, y: naive.gini_gain([x, w], y),
    measures.mutual_information: lambda x, w, y: naive.information([x], w),
    measures.normalized_information: lambda x, w, y: naive.normalized(x, w),
}


@pytest.fixture(autouse=True, scope="module")
def tiles_for_the_smallest_tables_too():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "_FEWEST_CELLS", 0)
        yield


@pytest.mark.parametrize("measure", FORMULAS)
@settings(max_examples=40)
@given(categories(), st.sampled_from([1, 3]), st.booleans())
def test_each_measure_equals_its_formula(measure, table, stride, paired):
    X, y = table
    engine, columns = engine_of(X, y), X.T.tolist()
    context, w = engine.variable(0), columns[0]
    if paired:
        middle = len(columns) // 2
        context = joint(context, engine.variable(middle))
        w = list(zip(w, columns[middle], strict=True))
    wanted = np.arange(0, len(columns), stride)
    expected = [FORMULAS[measure](x, w, y.tolist()) for x in columns[::stride]]
    assert engine.measure(measure, context, wanted) == pytest.approx(expected, abs=1e-12)


@given(categories(), st.booleans())
def test_logtalks_information_is_exact_in_either_order(table, other_first):
    X, y = table
    engine, columns = engine_of(X, y), X.T.tolist()
    found, occupied = engine.logtalk_information(
        engine.variable(0), np.arange(len(columns)), other_first=other_first
    )
    pairs = [(columns[0], x) if other_first else (x, columns[0]) for x in columns]
    assert found.tolist() == [naive.logtalk_information(*pair) for pair in pairs]
    assert occupied.tolist() == [len(set(x)) for x in columns]


@pytest.mark.parametrize("measure", FORMULAS)
@pytest.mark.parametrize(("height", "width", "levels"), [(9000, 130, 10), (700, 1700, 40)])
def test_the_number_of_threads_changes_no_bit(measure, height, width, levels):
    random = np.random.default_rng(0)
    X, y = random.integers(levels, size=(height, width)), random.integers(3, size=height)
    engines = [engine_of(X, y, threads) for threads in (1, 2, 3, 5)]
    found = [each.measure(measure, each.variable(1)) for each in engines]
    assert all(np.array_equal(found[0], other) for other in found[1:])
    last = FORMULAS[measure](X[:, -1].tolist(), X[:, 1].tolist(), y.tolist())
    assert found[0][-1] == pytest.approx(last, abs=1e-12)


@pytest.mark.parametrize("height", [1020, 1021, 1022, 1023])
@pytest.mark.parametrize("levels", [2, 5, 6])
def test_logtalks_tables_count_every_row_whether_or_not_they_take_turns(height, levels):
    X = np.random.default_rng(height).integers(levels, size=(height, 3))
    engine, columns = engine_of(X, X[:, 0]), X.T.tolist()
    found, _ = engine.logtalk_information(engine.target, np.arange(3), other_first=False)
    assert found.tolist() == [naive.logtalk_information(x, columns[0]) for x in columns]


@pytest.mark.parametrize("levels", [64, 65, 256, 257, 65_536, 65_537])
def test_no_category_is_lost_where_codes_grow_wider(levels):
    rows = np.arange(2 * levels)
    engine = engine_of(np.array([rows % levels] * 8).T, rows % 2)
    own, bits = engine.variable(0), [np.log2(levels)] * 8
    assert engine.measure(measures.mutual_information, own) == pytest.approx(bits, abs=1e-12)
    found, occupied = engine.logtalk_information(own, np.arange(8), other_first=False)
    assert found == pytest.approx(bits, abs=1e-9)
    assert occupied.tolist() == [levels] * 8


@pytest.mark.parametrize("measure", FORMULAS)
def test_lists_of_columns_are_answered_in_their_order_whatever_was_asked_before(measure):
    random = np.random.default_rng(1)
    X = random.integers(random.choice([2, 7, 64, 100, 999], 200), size=(600, 200))
    engine = engine_of(X, random.integers(3, size=600), threads=3)
    contexts = [engine.variable(column) for column in range(4)]
    expected = np.array([engine.measure(measure, context) for context in contexts])
    for count in (40, 40, 1, 0, 150):
        columns = random.permutation(200)[:count]
        assert np.array_equal(engine.measure_each(measure, contexts, columns), expected[:, columns])
