import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_wine, make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import mrmr_logic as ml
from mrmr_logic.sklearn import (
    InformationSelector,
    InformationSelectorCV,
    MRMRSelector,
    NMIFeatureSelector,
)
from tests.recorded import WINE, cases, criteria_table

NMI_CASES = cases("criteria/nmi.jsonl")
X, Y = load_wine(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore")
@parametrize_with_checks(
    [
        MRMRSelector(),
        InformationSelector(),
        NMIFeatureSelector(),
        InformationSelectorCV(LogisticRegression(), k=3, cv=2),
    ]
)
def test_scikit_learns_own_checks_pass(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:No features were selected")
@pytest.mark.parametrize("case", NMI_CASES, ids=lambda c: f"{c['data']}-{c['threshold']}")
def test_the_nmi_selection_is_applybns(case):
    fitted = NMIFeatureSelector(case["threshold"], case["n_bins"]).fit(
        *criteria_table(case["data"])
    )
    assert fitted.get_feature_names_out().tolist() == case["selected"]
    assert fitted.nmi_features_target_ == pytest.approx(case["relevance"], abs=1e-9)
    assert ml.violations(fitted.model_, strict=True) == []


def test_the_nmi_manuals_example_keeps_its_five_features():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X_train, X_test, y_train, _ = train_test_split(X, y, test_size=0.3, random_state=42)
    selector = NMIFeatureSelector(threshold=0.5, n_bins=20).fit(X_train, y_train)
    assert selector.feature_names_in_[selector.selected_features_].tolist() == [
        "mean concavity",
        "mean concave points",
        "worst perimeter",
        "worst concavity",
        "worst concave points",
    ]
    assert selector.transform(X_test).shape == (171, selector.selected_mask_.sum())


def test_a_fitted_selector_holds_the_model_that_the_file_gives():
    selector = pickle.loads(pickle.dumps(MRMRSelector(k=5).fit(X, Y)))
    assert selector.model_ == ml.learn(ml.load_dataset(WINE), k=5)
    assert X.columns[selector.selected_features_].tolist() == selector.model_.selected_features
    assert selector.selection_scores_[0] == np.max(selector.scores_)


def test_a_grid_search_over_processes_gives_the_serial_scores():
    pipeline = make_pipeline(InformationSelector(), GaussianNB())
    grid = {"informationselector__k": [1, 4], "informationselector__criterion": ["mrmr", "cmim"]}
    serial, parallel = (GridSearchCV(pipeline, grid, cv=3, n_jobs=n).fit(X, Y) for n in (1, 2))
    scores = [search.cv_results_["mean_test_score"].tolist() for search in (serial, parallel)]
    assert scores[0] == scores[1]
    assert parallel.best_params_["informationselector__k"] == 4


def mixed_frame():
    return pd.DataFrame(
        {
            "id": np.arange(len(Y)),
            "colour": pd.Categorical(np.where(Y == 0, "red", "white")),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(len(Y)) % 17, "D"),
            "hue": X["hue"].mask(X.index % 9 == 0),
            "count": pd.array(X["proline"].astype(int), "Int64"),
            "same": "x",
        }
    )


def test_a_mixed_frame_keeps_its_types_and_all_its_usable_features():
    frame = mixed_frame()
    selector = MRMRSelector(k=50).fit(frame, Y)
    assert selector.transform(frame).shape == (len(Y), 4)
    kept = selector.set_output(transform="pandas").transform(frame)
    pd.testing.assert_frame_equal(kept, frame[["colour", "day", "hue", "count"]])
    assert np.isnan(selector.scores_).tolist() == [True, False, False, False, False, True]


def test_a_polars_frame_comes_back_as_one():
    selector = MRMRSelector(k=2).set_output(transform="polars")
    assert selector.fit_transform(pl.from_pandas(X), Y).columns == ["alcohol", "flavanoids"]


def test_a_sparse_matrix_gives_the_dense_model_and_stays_sparse():
    counts = np.random.default_rng(0).poisson(0.1 + (Y.to_numpy()[:, None] == np.arange(40) % 20))
    selector = InformationSelector("cmim", k=3)
    kept = selector.fit_transform(sparse.csr_array(counts), Y)
    assert sparse.issparse(kept)
    assert selector.model_ == InformationSelector("cmim", k=3).fit(counts, Y).model_


def test_columns_may_be_named_by_position():
    selector = MRMRSelector(k=2, forced=[2], ignore=[6]).fit(X.to_numpy(), Y)
    assert selector.selected_features_[0] == 2
    assert np.isnan(selector.scores_[6])


def test_a_strategy_in_the_options_takes_the_place_of_k():
    selector = MRMRSelector(k=1, options="[selection_strategy(positive_mid)]").fit(X, Y)
    assert len(selector.selected_features_) > 1
    assert min(selector.selection_scores_) > 0


def test_an_empty_selection_warns_and_says_why():
    with pytest.warns(UserWarning, match="not above the threshold 0.99"):
        NMIFeatureSelector(0.99).fit(X, Y)
    with pytest.warns(UserWarning, match="no single feature tells anything"):
        InformationSelector().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])


def test_the_curve_is_that_of_a_pipeline_cross_validated_for_each_k():
    X, y = make_classification(300, 12, n_informative=3, n_redundant=0, random_state=0)
    chosen = InformationSelectorCV(GaussianNB(), k=5, cv=3).fit(X, y)
    pipelines = [make_pipeline(InformationSelector(k=k), GaussianNB()) for k in range(1, 6)]
    curve = [cross_val_score(pipeline, X, y, cv=3).mean() for pipeline in pipelines]
    assert chosen.cv_results_["mean_test_score"] == pytest.approx(curve)
    assert chosen.n_features_ == chosen.transform(X).shape[1] == np.argmax(curve) + 1


@pytest.mark.parametrize("mask", [list, np.array])
def test_booleans_are_a_mask_of_columns(mask):
    ignored = [position == 6 for position in range(13)]
    assert np.isnan(MRMRSelector(ignore=mask(ignored)).fit(X, Y).scores_).tolist() == ignored
    with pytest.raises(ValueError, match="a mask needs 13 values"):
        MRMRSelector(ignore=mask(ignored[1:])).fit(X, Y)


def test_nmi_bins_neither_text_nor_the_integers_in_a_list_of_rows():
    rows = [[0.1, 1, "0.1"], [0.2, 2, "0.2"], [99.5, 1000, "99.5"], [99.5, 1000, "99.5"]]
    fitted = NMIFeatureSelector().fit(rows, ["0.1", "0.2", "99.5", "99.5"])
    assert fitted.model_.record.occupied == [2, 3, 3]
    assert fitted.model_.training.classes == 3


def test_the_best_number_of_features_is_selected_whatever_the_options_say():
    options = {"options": "[selection_strategy(top_k(6)), forced_features([ash, hue])]"}
    chosen = InformationSelectorCV(
        GaussianNB(), scoring=lambda _, X, y: -X.shape[1], cv=2, selector_params=options
    ).fit(X, Y)
    assert chosen.cv_results_["n_features"].tolist() == [2, 3, 4, 5, 6]
    assert chosen.get_feature_names_out().tolist() == ["ash", "hue"]


def test_a_filter_has_no_curve():
    with pytest.raises(ValueError, match="nmi puts its features in no order"):
        InformationSelectorCV(GaussianNB(), criterion="nmi").fit(X, Y)


@pytest.mark.parametrize("forced", [2, [2]])
def test_learn_forces_a_column_that_a_number_names(forced):
    data = ml.Dataset.from_table(pd.DataFrame(X.to_numpy()), Y)
    assert ml.learn(data, k=1, forced=forced).selected_features == ["2"]


@pytest.mark.parametrize(
    "scoring", [["accuracy", "f1_macro"], {"a": "accuracy"}, lambda *_: {"a": 1}]
)
def test_several_metrics_cannot_choose_a_number_of_features(scoring):
    with pytest.raises(ValueError, match="scoring must be a single metric"):
        InformationSelectorCV(GaussianNB(), scoring=scoring).fit(X, Y)


@pytest.mark.filterwarnings("ignore:No features were selected")
@pytest.mark.parametrize("output", ["default", "pandas", "polars"])
@pytest.mark.parametrize("make", [pd.DataFrame, pl.from_pandas])
def test_an_empty_selection_keeps_its_rows(make, output):
    selector = NMIFeatureSelector(0.99).set_output(transform=output)
    assert selector.fit_transform(make(X), Y).shape == (178, 0)


def test_only_the_first_parameters_are_positional():
    assert repr(MRMRSelector(3, bins=2)) == "MRMRSelector(bins=2, k=3)"
    assert repr(InformationSelector("mim", 3)) == "InformationSelector(criterion='mim', k=3)"
    assert "criterion" not in MRMRSelector().get_params()
    with pytest.raises(TypeError):
        MRMRSelector(3, 2)


def test_masked_cells_are_missing():
    masked = np.ma.masked_greater(X.to_numpy(), 1500)
    assert (
        MRMRSelector().fit(masked, Y).model_ == MRMRSelector().fit(masked.filled(np.nan), Y).model_
    )
