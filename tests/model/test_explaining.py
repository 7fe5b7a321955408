import functools
import re

import numpy as np
import pytest

import mrmr_logic as ml
from mrmr_logic.model.audit import prepare_as
from mrmr_logic.model.explaining import explain
from mrmr_logic.terms import Atom
from tests import naive
from tests.recorded import LOGTALK, WINE

GREEDY = ["mrmr", "mim", "cmim", "cmi", "jmi", "jmi3", "disr", "jmim", "njmim", "jim"]


@functools.cache
def wine():
    return ml.load_dataset(WINE, target="class")


@functools.cache
def table(seed=0):
    random = np.random.default_rng(seed)
    y = random.integers(0, 3, 400)
    X = np.where(random.random((400, 7)) < 0.4, y[:, None], random.integers(0, 3, (400, 7)))
    return X, y, ml.Dataset.from_table(X, y)


def why(model, feature, data=None):
    return " ".join(explain(model, Atom(feature), data and prepare_as(model, data)))


@pytest.mark.parametrize(
    ("options", "feature", "expected"),
    [
        ("[]", "flavanoids", "The first pick goes by relevance."),
        ("[criterion(jim)]", "flavanoids", "goes by Gini gain"),
        ("[forced_features([ash])]", "ash", "ash was forced at step 1 of 10."),
        ("[selection_strategy(top_k(1))]", "hue", "the budget of 1 pick was spent"),
        ("[selection_strategy(positive_mid)]", "hue", "after 5 picks it was the best left, but"),
        ("[selection_strategy(positive_mid)]", "ash", "the best left was hue, whose MID of -0.07"),
        ("[criterion(nmi)]", "hue", "hue was kept"),
        ("[criterion(nmi)]", "total_phenols", "removed as redundant with flavanoids"),
        ("[criterion(nmi),threshold(0.2)]", "ash", "not above the threshold of 0.2"),
    ],
)
def test_the_model_alone_gives_the_reason(options, feature, expected):
    assert expected in why(ml.learn(wine(), options), feature)


def test_the_bound_from_the_model_alone_holds_in_the_data():
    X, _, data = table()
    model = ml.learn(data, k=3)
    picks = [X[:, int(name[1:])] for name in model.selected_features[:2]]
    for column in (each for each in range(7) if f"x{each}" not in model.selected_features):
        text = why(model, f"x{column}")
        redundancy = np.mean([naive.information([pick], X[:, column]) for pick in picks])
        if found := re.search(r"at least ([\d.]+)\.$", text):
            assert 0 < float(found[1]) <= redundancy + 5e-5
        else:
            assert dict(model.feature_scores)[f"x{column}"] <= model.trace[2].score
            assert text.endswith("even with no redundancy.")


@pytest.mark.parametrize("criterion", GREEDY)
def test_a_loser_s_score_is_what_it_would_have_had_if_forced(criterion):
    data = table()[2]
    model = ml.learn(data, k=3, criterion=criterion)
    *earlier, winner = model.selected_features
    losers = sorted({f"x{column}" for column in range(7)} - {*model.selected_features})
    scores = {}
    for loser in losers:
        forced = ml.learn(data, k=3, criterion=criterion, forced=[*earlier, loser])
        scores[loser] = forced.trace[2].score
        contest = (
            f"was {scores[loser]:.4f} against {model.trace[2].score:.4f} for {winner}: it lost"
        )
        assert contest in why(model, loser, data)
    second = max(losers, key=scores.get)
    assert f"The best of the others was {second} (" in why(model, winner, data)


def test_a_copy_is_told_from_a_loser_and_its_original_is_named():
    X, y, _ = table()
    best = int(ml.learn(table()[2], k=1).selected_features[0][1:])
    data = ml.Dataset.from_table(np.column_stack([X, X[:, best]]), y)
    text = why(ml.learn(data, k=3), "x7", data)
    assert "closest at step 1" in text
    assert f"for x{best}: a tie" in text
    assert f"most redundant with x{best} ({naive.entropy(X[:, best]):.4f} bits)" in text


def test_other_data_with_the_same_columns_adds_no_figures():
    text = why(ml.learn(table()[2], k=2), "x0", table(seed=1)[2])
    assert text.endswith("so it can add nothing.")


def test_every_feature_of_recorded_models_is_explained_with_its_data():
    explained = 0
    for path in sorted((LOGTALK / "exports").glob("*.pl"))[::5]:
        model = ml.load_selector(path)
        file = LOGTALK / "datasets" / f"{model.dataset}.lgt"
        prepared = prepare_as(model, ml.load_dataset(file)) if file.exists() else None
        for feature in prepared.positions if prepared else ():
            text = " ".join(explain(model, feature, prepared))
            assert "add nothing" not in text
            assert ("it lost" if "was picked" in text else "it led") not in text
            explained += 1
    assert explained > 100
