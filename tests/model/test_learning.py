import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mrmr_logic as ml
from mrmr_logic.selection.criteria import CRITERIA
from tests.recorded import WINE
from tests.tables import categories

CRITERION_NAMES = [*CRITERIA, "nmi"]


@pytest.fixture(scope="module")
def wine():
    return ml.load_dataset(WINE)


@st.composite
def runs(draw):
    """A dataset, and keywords with which to learn from it."""
    X, y = draw(categories(rows=(7, 65, 300), widths=(1, 3, 12)))
    X = np.where(np.random.default_rng(0).random(X.shape) < 0.01, np.nan, X / 4)
    keywords = {
        "criterion": draw(st.sampled_from(CRITERION_NAMES)),
        "bins": draw(st.sampled_from([None, 2, 100])),
        "missing": draw(st.sampled_from(["drop", "category"])),
        "target_bins": draw(st.sampled_from([None, 2])),
    }
    if keywords["criterion"] != "nmi":
        keywords["forced"] = draw(st.sampled_from([None, ["x0"]]))
        keywords["k"] = draw(st.integers(1, 14))
    if keywords["criterion"] == "mrmr" and draw(st.booleans()):
        keywords |= {"k": None, "options": "[selection_strategy(positive_mid)]"}
    return ml.Dataset.from_table(X, y), keywords


@settings(max_examples=150)
@given(runs())
def test_whatever_is_learned_is_valid_and_survives_a_round_trip(run):
    data, keywords = run
    model = ml.learn(data, **keywords)
    assert ml.violations(model.term, strict=True) == []
    loaded = ml.Selector.from_term(ml.read_term(ml.write_term(model.term)))
    assert loaded.record == model.record


def test_keywords_spell_options(wine):
    spelt = "[selection_strategy(top_k(3)), criterion(jmi), discretization(equal_frequency(4))]"
    assert ml.learn(wine, k=3, criterion="JMI", bins=4) == ml.learn(wine, spelt)


def test_only_our_own_options_change_the_functor(wine):
    assert ml.learn(wine, criterion="mrmr", missing="drop").term.name == "mrmr_feature_selector"
    for options in ("[criterion(mim)]", "[discretization(uniform(5))]", "[forced_features([ash])]"):
        assert ml.learn(wine, options).term.name == "information_feature_selector"


@pytest.mark.parametrize("criterion", CRITERIA)
def test_forcing_the_picks_that_would_be_made_changes_no_step(wine, criterion):
    free = ml.learn(wine, criterion=criterion, k=4)
    assert (
        ml.learn(wine, criterion=criterion, k=4, forced=free.selected_features[:2]).trace
        == free.trace
    )


def test_forced_features_come_first_and_count_towards_k(wine):
    model = ml.learn(wine, k=3, forced=["ash", "magnesium"])
    assert model.selected_features == ["ash", "magnesium", "flavanoids"]


def test_cut_points_are_the_edges_of_the_bins():
    data = ml.Dataset.from_table(np.arange(20.0)[:, None] / 2, np.arange(20) % 2)
    assert ml.learn(data, bins=4).cut_points == {"x0": [2.0, 4.5, 7.0]}
    assert ml.learn(data, "[discretization(equal_width(2))]").cut_points == {"x0": [4.75]}


def large_model(threads=2):
    random = np.random.default_rng(5)
    X = random.normal(size=(5000, 150))
    return ml.learn(ml.Dataset.from_table(X, X[:, :4].sum(1) > 0), threads=threads).term


def test_the_thread_count_changes_nothing():
    assert large_model(1) == large_model(2) == large_model(7)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_learning_works_from_several_threads_and_after_a_fork():
    expected = large_model()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(large_model, [2] * 4)) == [expected] * 4
    with multiprocessing.get_context("fork").Pool(1) as processes:
        assert processes.apply_async(large_model).get(60) == expected


def test_a_functor_stays_inside_its_comment(wine, tmp_path):
    model = ml.learn(wine, k=1)
    ml.export_to_file(wine, model, "a\n:- halt", tmp_path / "model.pl")
    assert ml.read_terms(tmp_path / "model.pl") == ml.export_to_clauses(wine, model, "a\n:- halt")


def test_an_invalid_term_is_not_exported(tmp_path):
    with pytest.raises(ml.PrologError):
        ml.export_to_file(
            None, ml.read_term("mrmr_feature_selector([],[],[])"), "m", tmp_path / "m.pl"
        )
    assert list(tmp_path.iterdir()) == []


def test_a_notebook_shows_a_table_in_which_names_stay_text():
    import pandas as pd

    model = ml.learn(ml.Dataset.from_table(pd.DataFrame({"<b>$x$": [0, 1] * 5}), [0, 1] * 5))
    assert "<td>1</td><td>&lt;b&gt;$x$</td><td>1.0000</td>" in model._repr_html_()


def test_keywords_heed_and_override_a_criterion_in_the_options(wine):
    assert (
        str(ml.learn(wine, "[criterion(nmi)]", bins=4).options[0]) == "discretization(uniform(4))"
    )
    assert ml.learn(wine, "[criterion(jmi)]", criterion="mrmr").trace == ml.learn(wine).trace


def test_edges_that_no_memory_could_hold_are_refused(wine):
    model = ml.learn(wine, f"[discretization(equal_width({10**20}))]")
    with pytest.raises(ValueError, match="too many to list"):
        _ = model.cut_points


@pytest.mark.parametrize("k", [None, 1])
def test_the_keyword_that_drops_rows_overrides_the_option_that_keeps_them(k):
    data = ml.Dataset.from_table([[0], [1], [None], [0]], [0, 1, 1, 0])
    model = ml.learn(data, "[missing_values(category)]", k=k, missing="drop")
    assert (model.record.usable_count, model) == (3, ml.learn(data, k=k))
