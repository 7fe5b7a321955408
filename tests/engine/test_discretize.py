import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import KBinsDiscretizer

from mrmr_logic.engine.bins import CATEGORICAL, Binning
from mrmr_logic.engine.codes import Codes
from mrmr_logic.engine.columns import Columns
from mrmr_logic.engine.discretize import Job, discretize
from mrmr_logic.engine.extent import extent
from tests import naive

NAIVE = {
    "equal_width": naive.equal_width,
    "equal_frequency": naive.equal_frequency,
    "categorical": lambda values, _: values,
}
BINS = st.sampled_from([1, 2, 3, 10, 64, 65, 300, 10**12])
FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-3, 3).map(float)
LAYOUTS = {
    "rows": np.ascontiguousarray,
    "columns": np.asfortranarray,
    "rows backwards": lambda matrix: matrix[::-1],
    "columns backwards": lambda matrix: np.asfortranarray(matrix)[:, ::-1],
    "one column repeated": lambda matrix: np.broadcast_to(matrix[:, 8:9].copy(), matrix.shape),
}


def categories_of(matrix, binning, columns=None, rows=None, threads=1):
    source = Columns(matrix, columns, rows)
    codes = Codes(source.width, source.height)
    discretize(Job(source, codes, np.arange(source.width), threads), binning)
    assert all(codes.line(at).max() < codes.levels[at] for at in range(source.width))
    return [naive.dense(codes.line(at).tolist()) for at in range(source.width)]


def binning_of(method, bins):
    return CATEGORICAL if method == "categorical" else Binning(method, bins)


@pytest.mark.parametrize("method", NAIVE)
@given(st.lists(FLOATS, min_size=1), BINS)
def test_floats_fall_in_logtalks_bins(method, values, bins):
    found = categories_of(np.array([values]).T, binning_of(method, bins))
    assert found == [naive.dense(NAIVE[method](values, bins))]


@pytest.mark.parametrize("method", NAIVE)
@pytest.mark.parametrize(
    ("dtype", "base"), [(np.int64, 2**62), (np.uint64, 2**63), (object, 10**30)]
)
@given(offsets=st.lists(st.integers(0, 99), min_size=1), bins=BINS)
def test_integers_that_no_double_holds_stay_apart(method, dtype, base, offsets, bins):
    values = [base + offset for offset in offsets]
    found = categories_of(np.array([values], dtype).T, binning_of(method, bins))
    assert found == [naive.dense(NAIVE[method](values, bins))]


@pytest.mark.parametrize("method", NAIVE)
@given(st.lists(FLOATS, min_size=1), BINS)
def test_missing_values_are_a_last_category_and_move_no_cut(method, values, bins):
    expected = naive.dense(NAIVE[method](values, bins))
    found = categories_of(np.array([[math.nan, *values]]).T, binning_of(method, bins))
    assert found == [[max(expected) + 1, *expected]]


@pytest.mark.parametrize("method", NAIVE)
@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32, np.float64])
def test_memory_order_and_chunking_change_nothing(method, dtype):
    random, binning = np.random.default_rng(1), binning_of(method, 7)
    matrix = random.integers(-random.integers(1, 60, 131), 20, (2100, 131)).astype(dtype)
    expected = categories_of(np.asfortranarray(matrix), binning)
    assert expected[-1] == naive.dense(NAIVE[method](matrix[:, -1].tolist(), 7))
    assert categories_of(matrix, binning, threads=2) == expected
    padded = matrix.repeat(2, 0).repeat(2, 1)
    assert categories_of(padded[::2, ::2], binning) == expected
    assert categories_of(padded, binning, np.arange(0, 262, 2), np.arange(0, 4200, 2)) == expected


@pytest.mark.parametrize("bins", [2, 10, 100])
def test_uniform_bins_are_scikit_learns(bins):
    matrix = np.random.default_rng(2).integers(-50, 51, (400, 6)) / 10
    expected = KBinsDiscretizer(bins, encode="ordinal", strategy="uniform").fit_transform(matrix)
    assert categories_of(matrix, Binning("uniform", bins)) == list(map(naive.dense, expected.T))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda x: x,
        lambda x: np.exp(8 * x),
        lambda x: x.round(),
        lambda x: x.clip(2.9),
        lambda x: np.sign(x) * 1.7e308 * np.abs(np.tanh(x)),
        lambda x: x * 5e-324,
        lambda x: np.where(np.arange(len(x)) % 19 == 0, np.nan, x),
        lambda x: np.where(x > 1, np.nan, x),
    ],
)
def test_long_columns_get_the_cuts_that_sorting_gives(spoil):
    column = spoil(np.random.default_rng(3).normal(size=5000))
    present = ~np.isnan(column)
    [found] = categories_of(column[:, None], Binning("equal_frequency", 10))
    expected = naive.dense(naive.equal_frequency(column[present].tolist(), 10))
    assert np.array(found)[present].tolist() == expected


@pytest.mark.parametrize("order", "CF")
def test_a_least_integer_that_comes_late_is_still_the_first_category(order):
    matrix = np.full((5000, 2), 300, order=order)
    matrix[-1], matrix[100] = (299, 250), (301, 300)
    assert categories_of(matrix, CATEGORICAL) == [naive.dense(each.tolist()) for each in matrix.T]


@pytest.mark.parametrize("method", ["equal_width", "equal_frequency"])
@pytest.mark.parametrize("bases", [[2**62], [2**62, -(2**62)], [0, 2**62]])
def test_each_fit_is_of_some_column_where_no_double_holds_the_integers(method, bases):
    source = Columns(np.arange(20)[:, None] + bases)
    job = Job(source, Codes(source.width, source.height), source.columns, 1)
    fits = discretize(job, Binning(method, 4))
    assert sorted(fit.places.tolist() for fit in fits) == [[at] for at in range(len(bases))]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int64, np.uint64])
def test_integers_at_the_ends_of_their_type_keep_their_order(dtype, layout):
    """The spans lie on both sides of the most levels that are coded by their low bytes."""
    ends, spans = np.iinfo(dtype), [1, 2, 63, 64, 65, 127]
    steps = np.random.default_rng(4).integers(spans, size=(1031, len(spans))).astype(dtype)
    matrix = LAYOUTS[layout](np.hstack([ends.min + steps, steps, ends.max - steps]))
    assert categories_of(matrix, CATEGORICAL) == [naive.dense(each.tolist()) for each in matrix.T]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(4099, 131), (323, 2051)])
@pytest.mark.parametrize("dtype", [np.int64, np.float64])
def test_a_column_has_the_range_of_all_its_chunks(dtype, shape, order):
    random = np.random.default_rng(5)
    matrix = np.asarray(random.integers(2, 5, shape), dtype, order)
    columns = np.arange(shape[1])
    matrix[-columns % shape[0], columns] = columns % 2 * 6
    matrix += columns % 300
    found = extent(Columns(matrix), 3)
    assert np.array_equal([found.low, found.high], [matrix.min(0), matrix.max(0)])
    codes = Codes(*shape[::-1])
    discretize(Job(Columns(matrix), codes, columns, 3), CATEGORICAL)
    assert np.array_equal(codes.narrow.T, matrix - found.low)


@pytest.mark.parametrize("order", "CF")
def test_gaps_in_any_row_are_noticed_and_are_no_end(order):
    matrix = np.array(np.random.default_rng(6).normal(size=(703, 9)), order=order)
    matrix[[0, 1, 2, 3, 702], [0, 1, 2, 3, 4]] = matrix[:-1, 5] = matrix[:, 6] = np.nan
    expected = np.fmin.reduce(matrix), np.fmax.reduce(matrix), np.isnan(matrix).any(0)
    np.testing.assert_array_equal(extent(Columns(matrix), 1), expected)
