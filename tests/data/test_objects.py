"""Logtalk dataset objects: what is read, and what is refused."""

import pytest

import mrmr_logic as ml
from tests.recorded import LOGTALK

OBJECT = """\
:- object(tiny, implements(feature_dataset_protocol)).
attribute_values(a, continuous).
example_count(3).
example(1, [a-1], x).
example(2, [a-2], y).
{}
:- end_object.
"""


def load(tmp_path, text, **keywords):
    (tmp_path / "any.lgt").write_text(text)
    return ml.load_dataset(tmp_path / "any.lgt", **keywords)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("example(N, [a-N], y) :- between(3, 3, N).", "by a clause with a body"),
        ("attribute_values(b, L) :- labels(L).", "by a clause with a body"),
        (":- if(fail). example(3, [a-3], y). :- endif.", "under a condition"),
        (":- include(more).", "included file"),
    ],
)
def test_what_would_need_running_is_refused_with_its_line(tmp_path, line, cause):
    with pytest.raises(ml.PrologError, match=rf"any\.lgt:6:\d+: .*{cause}"):
        load(tmp_path, OBJECT.format(line))


def test_other_clauses_are_no_part_of_the_data(tmp_path):
    data = load(tmp_path, OBJECT.format("example(3, [a-3], y). size(N) :- example_count(N)."))
    assert ml.learn(data).selected_features == ["a"]


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    with pytest.raises(ml.PrologError, match="no :- end_object"):
        load(tmp_path, OBJECT.format("").removesuffix(":- end_object.\n"))


@pytest.mark.parametrize(
    ("value", "message"),
    [("tall", "6:15: a value of a must be a number"), ("1.0Inf", "6:15: only finite numbers")],
)
def test_a_faulty_cell_is_named_with_its_place(tmp_path, value, message):
    with pytest.raises(ml.PrologError, match=message):
        ml.learn(load(tmp_path, OBJECT.format(f"example(3, [a-{value}], y).")))


def test_a_missing_value_can_be_a_category(tmp_path):
    model = ml.learn(load(tmp_path, OBJECT.format("example(3, [], z).")), missing="category")
    assert model.record.occupied == [3]


def test_an_object_is_chosen_by_name():
    path = LOGTALK / "datasets" / "three_objects.lgt"
    assert ml.load_dataset(path, name="three_objects_draft").example_count == 10
    with pytest.raises(ml.PrologError, match="did you mean three_objects_draft") as raised:
        ml.load_dataset(path, name="three_objects_drat")
    assert str(raised.value.term) == "existence_error(object,three_objects_drat)"


def test_a_choice_for_tables_is_refused_and_not_ignored():
    with pytest.raises(ml.PrologError, match="is for tables"):
        ml.load_dataset(LOGTALK / "datasets" / "iris.lgt", ignore=["sepal_width"])
