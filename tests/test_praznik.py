import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from mrmr_logic import praznik
from tests.recorded import cases, criteria_table

CASES = cases("criteria/cases.jsonl.gz")
X = np.array([[0.0, 1.0, 5.0], [1.0, 1.0, 4.0], [2.0, 0.0, 5.0], [3.0, 0.0, 4.0]])
Y = np.array([0, 0, 1, 1])


def test_every_recorded_case_is_here():
    assert len(CASES) == 426


@pytest.mark.parametrize("case", CASES, ids=lambda c: f"{c['data']}-{c['criterion']}-{c['k']}")
def test_picks_and_scores_are_prazniks(case):
    keywords = {"positive": True} if case["positive"] else {}
    select = getattr(praznik, case["criterion"].upper())
    result, bound = (
        select(*criteria_table(case["data"]), case["k"], **keywords),
        case["tie_free_prefix"],
    )
    assert result.names[:bound] == case["selected"][:bound]
    assert result.score[:bound] == pytest.approx(case["scores"][:bound], abs=1e-9)
    if bound == len(case["selected"]):
        assert len(result.selection) == bound


def test_k_defaults_to_three_and_a_fraction_is_dropped():
    assert len(praznik.JMI(X, Y).selection) == 3
    assert len(praznik.JMI(X, Y, k=2.9).selection) == 2


def test_factors_and_booleans_are_categories():
    frame = pd.DataFrame({"a": pd.Categorical([0.0, 0.1, 0.0, 9.0]), "b": [True, False] * 2})
    result = praznik.MIM(frame, ["x", "y", "x", "y"], k=2)
    assert (result.names, result.score.tolist()) == (["a", "b"], pytest.approx([np.log(2)] * 2))


@pytest.mark.parametrize(
    "words",
    [
        ["0.1", "0.2", "0.3", "99.5"],
        ["1", "1.0", "01", "1,000"],
        ["2020-01-01", "2020-01-02", "2020-01-03", "2030-01-01"],
        ["true", "TRUE", "false", "False"],
        ["", "a", " a", "NA"],
    ],
)
@pytest.mark.parametrize(
    ("table", "column"),
    [
        (lambda words: [[word] for word in words], list),
        (lambda words: np.array(words)[:, None], np.array),
        (pd.DataFrame, pd.Series),
        (lambda words: pd.DataFrame(words, dtype=object), pd.array),
        (pl.DataFrame, pl.Series),
        (lambda words: pa.table({"a": words}), pa.array),
    ],
)
def test_text_is_a_factor_whatever_it_looks_like(words, table, column):
    assert praznik.MIM(table(words), column(words), k=1).score == pytest.approx([np.log(4)])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((X, Y, 0), "k must be from 1"),
        ((X, Y, 4), "k must be from 1"),
        ((X[:, :2], Y), "k must be from 1"),
        ((X, Y, 3, False, -1), "threads=-1 must be a count"),
        ((pd.DataFrame({"a": ["x", "y", None, "x"]}), Y, 1), "row 3: a is missing"),
        ((pl.DataFrame({"a": ["x", "y", None, "x"]}), Y, 1), "row 3: a is missing"),
        ((X, Y[:3]), "4 rows, but y has 3"),
        ((X[:0], Y[:0]), "no rows"),
        ((X[:, :0], Y), "no columns"),
        ((np.where(X == 4, np.nan, X), Y), "row 2: x2 is missing"),
        ((np.where(X == 3, np.inf, X), Y), "row 4: x0 is missing, NaN or infinite"),
        ((X, [0, None, 1, 1]), "row 2: target is missing"),
    ],
)
def test_what_praznik_refuses_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        praznik.MRMR(*arguments)
