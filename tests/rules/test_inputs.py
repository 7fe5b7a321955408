import re

import pytest

from mrmr_logic import rules
from mrmr_logic.terms import Atom, PrologError, parse_terms, read_term
from tests.recorded import cases
from tests.rules.models import BAD_OPTIONS
from tests.rules.recorded_inputs import ERRORS, first_error

_DECIDED_BY_RULES = re.compile(
    r"mixed|numeric_names|bad_(name|declared|type|labels?|count)_|bad_twice_and"
)


def _is_decided_by_rules(case):
    return _DECIDED_BY_RULES.match(case["dataset"]) and case["error"] != "type_error(number,east)"


@pytest.mark.parametrize(
    "case", [*filter(_is_decided_by_rules, ERRORS)], ids=lambda case: case["id"]
)
def test_errors_are_logtalks(case):
    expected = case["error"].replace("fail", "existence_error(procedure,example_count/1)")
    assert str(first_error(case).term) == expected


def test_the_options_of_every_recorded_export_pass():
    for case in cases("logtalk/learn.jsonl"):
        if "export" in case:
            assert rules.check_options(read_term(case["options"])) is None


@pytest.mark.parametrize(("text", "formal", "advice"), BAD_OPTIONS)
def test_our_options_are_refused_with_advice_and_a_place(text, formal, advice):
    with pytest.raises(PrologError, match=re.escape(advice)) as caught:
        rules.check_options(read_term(text))
    assert caught.value.term == read_term(formal)
    assert caught.value.place


def test_only_the_first_of_each_option_can_conflict():
    shadowed = "[selection_strategy(top_k(2)),selection_strategy(positive_mid),criterion(jmi)]"
    assert rules.check_options(read_term(shadowed)) is None


def test_one_bad_override_among_thousands_is_found():
    names = [f"f{index}" for index in range(3000)]
    options = read_term(f"[{','.join(f'feature_discretization({n},categorical)' for n in names)}]")
    rules.check_options(options)
    with pytest.raises(PrologError, match="names f1234, which is not"):
        rules.check_named_features(options, [Atom(name) for name in names if name != "f1234"])


def test_a_misspelt_forced_feature_gets_a_hint():
    with pytest.raises(PrologError, match="did you mean age") as caught:
        rules.check_named_features(read_term("[forced_features([agee])]"), [Atom("age")])
    assert str(caught.value.term) == "domain_error(unknown_feature,agee)"


def test_a_fault_is_placed_in_the_text_that_was_passed():
    for text, column in [("[oops(1)]", 2), ("[  oops(1)]", 4)]:
        with pytest.raises(PrologError) as caught:
            rules.check_options(read_term(text))
        assert caught.value.place.column == column


def test_names_that_differ_only_in_type_are_distinct():
    names = ["1", "1.0", "'1'", "0.0", "-0.0", "[]", "'[]'", "1.0"]
    text = "".join(f"attribute_values({name}, continuous).\n" for name in names)
    declarations = parse_terms(text, "set.lgt")
    rules.check_feature_names(declarations[:-1])
    with pytest.raises(PrologError, match=r"set.lgt:8:18: the feature 1\.0 is declared twice"):
        rules.check_feature_names(declarations)
