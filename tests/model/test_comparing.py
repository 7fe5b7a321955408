import itertools

import numpy as np
import pytest

import mrmr_logic as ml
from mrmr_logic.model.comparing import differences
from tests.recorded import LOGTALK, WINE

MODEL = LOGTALK / "exports" / "s007.pl"


def edited(old, new):
    text = str(ml.load_selector(MODEL).term)
    assert old in text
    return ml.Selector.from_term(ml.read_term(text.replace(old, new)))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {"bins": 3}, "  discretization: equal_frequency(10) -> equal_frequency(3)"),
        ({}, {"bins": 3}, "  10 -> 3: alcohol, malic_acid, ash, alcalinity_of_ash and 9 more"),
        ({}, {"ignore": ["ash"]}, "  only in the first: ash"),
        ({}, {"forced": ["alcohol"]}, "  alcohol: position 2 -> 1"),
        ({}, {"forced": ["alcohol"]}, "  forced_features: (none) -> [alcohol]"),
        ({}, {"criterion": "nmi"}, "  criterion: mrmr -> nmi"),
        ({"criterion": "nmi"}, {"criterion": "nmi", "threshold": 0.15}, "removals:"),
        ({"criterion": "jmi"}, {"criterion": "jmi", "bins": 9}, "trace:"),
        ({}, {"options": "[discretization(equal_frequency(10))]"}, "options:"),
    ],
)
def test_each_kind_of_difference_is_named(first, second, expected):
    wine = ml.load_dataset(WINE, target="class")
    assert expected in differences(ml.learn(wine, **first), ml.learn(wine, **second))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("(0)])", "(0),author(kim)])", ["diagnostics:", "  author: (none) -> kim"]),
        ("(0)])", "(0),example_count(9)])", ["terms:", "  only in the second: example_count(9)"]),
        (
            "candidate_count(6),selected_count(6)",
            "selected_count(6),candidate_count(6)",
            ["terms:", "  candidate_count(6) -> selected_count(6)"],
        ),
        (
            "1.2466703903287306",
            "1.2466703903287308",
            ["scores:", "  1 value changed by rounding alone (1e-12 or less)"],
        ),
        ("1.2466703903287306", "1.5", ["scores:", "  grade: 1.2467 -> 1.5000 (+0.253)"]),
    ],
)
def test_the_smallest_edit_is_found(old, new, expected):
    assert differences(ml.load_selector(MODEL), edited(old, new)) == expected


def test_names_stay_text_and_keep_their_type():
    report = differences(edited("owner", "1"), edited("owner", "'1'"))
    assert report[1:3] == ["  only in the first: 1", "  only in the second: '1'"]
    report = differences(edited("owner", "'a\\nb\\e[0m'"), ml.load_selector(MODEL))
    assert "".join(report).isprintable()


def test_recorded_exports_differ_exactly_when_their_terms_do():
    models = [ml.load_selector(path) for path in sorted((LOGTALK / "exports").glob("*.pl"))[::6]]
    for first, second in itertools.product(models, repeat=2):
        assert bool(differences(first, second)) == (first.term != second.term)


def test_ten_thousand_changed_features_make_a_short_report():
    X = np.random.default_rng(0).normal(size=(40, 10_000))
    data = ml.Dataset.from_table(X, X[:, 0] > 0)
    report = differences(ml.learn(data, bins=3, k=50), ml.learn(data, bins=4, k=50))
    assert len(report) < 50
    assert max(map(len, report)) < 120
    assert "  3 -> 4: x0, x1, x2, x3 and 9,996 more" in report
