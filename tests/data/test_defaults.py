"""What happens to each kind of column in a table."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import mrmr_logic as ml

ROWS = 200
RANDOM = np.random.default_rng(0)
Y = np.arange(ROWS) % 2
SIGNAL = Y + RANDOM.normal(size=ROWS)


def learned(column, y=Y, name="it", **keywords):
    frame = pd.DataFrame({"signal": SIGNAL, "noise": SIGNAL[::-1] ** 2, name: column})
    return ml.learn(ml.Dataset.from_table(frame, y), **keywords)


def fate(model, name="it"):
    specs = dict(zip(model.record.features, map(str, model.record.specs), strict=True))
    return specs.get(name) or model.training.decisions.left_out[name]


def with_cells(column, **cells):
    column = list(column)
    for row, value in cells.items():
        column[int(row[1:])] = value
    return column


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (np.array(["a", "b", "c", "d"])[np.arange(ROWS) % 4], "categorical"),
        (Y == 1, "categorical"),
        (pd.Categorical(np.arange(ROWS) % 30), "categorical"),
        (np.arange(ROWS) % 10 * 0.37, "categorical"),
        (np.arange(ROWS) % 10 * 1000, "categorical"),
        (np.arange(ROWS) % 11, "equal_frequency(10)"),
        (np.where(np.arange(ROWS) < 189, 0, np.arange(ROWS)), "equal_frequency(10)"),
        (pd.to_datetime(np.arange(ROWS), unit="D"), "equal_frequency(10)"),
        ([f"name{row % 41}" for row in range(ROWS)], "too many distinct labels"),
        ([f"name{row % 40}" for row in range(ROWS)], "categorical"),
        (np.arange(ROWS) + 1000, "an identifier"),
        (np.arange(ROWS) + 1000.0, "an identifier"),
        (np.arange(ROWS) + 2**62, "an identifier"),
        (np.arange(ROWS) * 7, "equal_frequency(10)"),
        (np.full(ROWS, 3.5), "constant"),
        (np.where(Y, 1, np.nan), "constant"),
        (np.full(ROWS, np.nan), "empty"),
    ],
)
def test_a_column_takes_its_kind_from_its_values(column, expected):
    assert fate(learned(column)) == expected


@pytest.mark.parametrize("name", ["id", "ID", "user_id", "PassengerId", "Customer ID", "index"])
def test_distinct_whole_numbers_named_as_an_id_are_left_out(name):
    assert fate(learned(np.arange(ROWS) * 7, name=name), name) == "an identifier"


@pytest.mark.parametrize("name", ["acid", "PAID", "width"])
def test_other_names_do_not_make_an_id(name):
    assert fate(learned(np.arange(ROWS) * 7, name=name), name) == "equal_frequency(10)"


def test_a_table_of_ranks_is_kept():
    ranks = RANDOM.random((ROWS, 5)).argsort(0)
    assert len(ml.learn(ml.Dataset.from_table(ranks, Y)).selected_features) == 5


def test_a_column_that_the_cuts_would_collapse_gets_more_bins():
    days = np.where(np.arange(ROWS) < 14, np.arange(ROWS), 999)
    model = learned(days, y=days < 999)
    assert model.selected_features[0] == "it"
    assert "feature_discretization(it,equal_frequency(15))" in map(str, model.options)
    assert model.cut_points["it"] == [13.0]
    ml.check_selector(model.term)


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ({"keep": ["it"]}, "equal_frequency(10)"),
        ({"categorical": "it"}, "categorical"),
        ({"ignore": "noise,it"}, "ignored"),
        ({"forced": ["it"]}, "equal_frequency(10)"),
        ({"options": "[feature_discretization(it, equal_width(2))]"}, "equal_width(2)"),
    ],
)
def test_each_default_has_an_override(keywords, expected):
    assert fate(learned(np.arange(ROWS), **keywords)) == expected


def test_few_numbers_can_be_made_continuous():
    assert fate(learned(np.arange(ROWS) % 5, continuous=["it"])) == "equal_frequency(10)"


def test_incomplete_rows_are_excluded_jointly_and_counted_by_spelling():
    model = learned(with_cells(SIGNAL, r0="NA", r1="?", r2="?", r3=None))
    assert model.record.usable_count == ROWS - 4
    assert model.training.decisions.missing == {"NA": 1, "?": 2, "null": 1}
    complete = pd.DataFrame({"signal": SIGNAL, "noise": SIGNAL[::-1] ** 2, "it": SIGNAL})[4:]
    assert model.trace == ml.learn(ml.Dataset.from_table(complete, Y[4:])).trace


def test_a_column_that_varies_only_in_excluded_rows_is_left_out():
    model = learned(np.arange(ROWS) == 0, y=with_cells(Y, r0=None))
    assert fate(model) == "constant in the complete rows"


def test_missing_can_be_a_category_that_tells_of_the_target():
    model = learned(np.where(Y, SIGNAL, np.nan), missing="category")
    assert (model.trace[0].feature, model.trace[0].relevance) == ("it", pytest.approx(1))
    assert model.record.usable_count == ROWS


@pytest.mark.parametrize(
    ("column", "y", "cause", "remedy"),
    [
        (
            np.where(np.arange(ROWS) < 60, SIGNAL, np.nan),
            Y,
            r"140 of the 200 rows.*it \(140\)",
            {"missing": "drop"},
        ),
        (np.where(Y, SIGNAL, np.nan), Y, "every row of the class 0", {"missing": "category"}),
        (with_cells(SIGNAL, r6="n/a"), Y, "row 7: column it .* holds n/a", {"ignore": ["it"]}),
        (with_cells(SIGNAL, r6=np.inf), Y, "row 7: column it .* inf", {"categorical": ["it"]}),
        (Y, SIGNAL, "every feature would look perfect", {"target_bins": 5}),
        (Y, np.arange(ROWS) % 31, "every feature would look perfect", {"categorical": ["target"]}),
    ],
)
def test_a_refusal_names_the_cause_and_a_keyword_that_settles_it(column, y, cause, remedy):
    with pytest.raises(ml.PrologError, match=cause) as raised:
        learned(column, y)
    [(keyword, value)] = remedy.items()
    assert f"{keyword}={value!r}" in str(raised.value)
    assert ml.valid_selector(learned(column, y, **remedy).term)


def test_a_misspelt_column_gets_the_nearest_name():
    with pytest.raises(ml.PrologError, match=r"did you mean signal\?"):
        learned(Y, ignore=["singal"])


def test_text_cannot_be_binned():
    with pytest.raises(ml.PrologError, match="row 1: column it is to be read as numbers"):
        learned(np.where(Y, "a", "b"), continuous=["it"])


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (np.full(ROWS, np.nan), "last has no values; name another with target="),
        (np.where(np.arange(ROWS) < 9, Y, np.nan), "Use target=.* to name another target, or"),
        (SIGNAL, r"\(the last column\).*name another with target=.*, bin it with"),
    ],
)
def test_a_last_column_that_is_no_target_asks_for_the_right_one(last, message):
    with pytest.raises(ml.PrologError, match=message):
        ml.learn(ml.Dataset.from_table(pd.DataFrame({"y": Y, "signal": SIGNAL, "last": last})))


def test_a_target_without_a_name_is_just_the_target():
    with pytest.raises(ml.PrologError, match=r"^the target has so many distinct values"):
        learned(Y, SIGNAL)


@pytest.mark.parametrize("X", [pd.DataFrame(), np.zeros((3, 0)), [[], []]])
def test_a_table_without_columns_is_refused(X):
    with pytest.raises(ml.PrologError, match="X has no columns"):
        ml.Dataset.from_table(X)


def test_a_saved_index_is_neither_the_target_nor_a_feature(tmp_path):
    frame = pd.DataFrame({"signal": SIGNAL, "y": Y}, index=Y * 5)
    frame.to_parquet(tmp_path / "saved.parquet")
    for data in (
        ml.Dataset.from_table(pa.table(frame)),
        ml.load_dataset(tmp_path / "saved.parquet"),
    ):
        model = ml.learn(data)
        assert (model.training.decisions.target, model.selected_features) == ("y", ["signal"])


def test_a_column_may_be_named_as_its_frame_spells_it():
    frame = pd.DataFrame({" y": Y, "a, b ": SIGNAL, "e\u0301": SIGNAL**2, "c": SIGNAL})
    model = ml.learn(ml.Dataset.from_table(frame, target=" y"), ignore="a, b ", forced="e\u0301")
    assert model.selected_features == ["é", "c"]


def test_a_target_column_does_not_become_a_feature_beside_y():
    with pytest.raises(ml.PrologError, match="both y and target='y' give the classes"):
        ml.Dataset.from_table(pd.DataFrame({"signal": SIGNAL, "y": Y}), Y, target="y")


@pytest.mark.parametrize(
    ("y", "advice"),
    [
        ([f"name{row}" for row in range(ROWS)], "perfect; take each value as a class"),
        ([None] * 150 + [0, 1] * 25, "Use missing='drop' to drop"),
    ],
)
def test_no_other_column_is_suggested_in_place_of_y(y, advice):
    with pytest.raises(ml.PrologError, match=advice):
        learned(Y, y)


def test_words_that_differ_only_in_case_stay_apart_and_are_pointed_out():
    model = learned(["Aa", "aa", "AA", "aa"] * 50, np.array(["Yes", "no", "yes", "no"] * 50))
    assert (model.record.occupied[-1], model.training.classes) == (3, 3)
    assert model.training.decisions.notices == [
        "target: values such as 'Yes' and 'yes' are taken as different",
        "it: values such as 'AA' and 'Aa' are taken as different",
    ]
    assert learned(["a", "b"] * 100).training.decisions.notices == []
