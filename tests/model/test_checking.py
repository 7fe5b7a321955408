import random
import re
from types import SimpleNamespace

import pytest

from mrmr_logic.model.checking import check_selector, valid_selector, violations
from mrmr_logic.model.finding import parse_models, read_models
from mrmr_logic.rules import Session
from mrmr_logic.terms import Compound, PrologError, make_list, read_term, read_terms
from tests.recorded import LOGTALK, cases
from tests.rules.models import INVALID, MRMR, UNREACHABLE, VALID, edited, model, wide

CASES = cases("logtalk/check.jsonl.gz")
EXPORT = LOGTALK / "exports" / "s001.pl"


def rules_of(found):
    return [violation.rule for violation in found]


def verdict(term):
    try:
        check_selector(term)
    except PrologError as error:
        assert error.place
        assert error.term in (read_term("instantiation_error"), _domain_error(term))
        return error.term.name
    return "valid"


def _domain_error(term):
    return Compound("domain_error", (read_term("selector"), term))


def test_the_verdicts_are_logtalks():
    assert len(CASES) == 1200
    assert [c["id"] for c in CASES if verdict(read_term(c["term"])) != c["verdict"]] == []


def test_each_recorded_fault_is_placed_and_nearly_each_gets_one_message():
    found = [violations(read_term(c["term"])) for c in CASES if c["verdict"] == "domain_error"]
    assert len(found) == 683
    assert all(each and all(v.line and v.column for v in each) for each in found)
    assert sum(len(each) > 1 for each in found) <= 22


def test_no_real_export_trips_strict():
    paths = sorted(LOGTALK.glob("exports*/*.pl"))
    assert len(paths) > 149
    assert [v for path in paths for v in violations(read_models(path)[0], strict=True)] == []


@pytest.mark.parametrize("recipe", VALID)
def test_what_a_run_could_produce_is_valid(recipe):
    assert violations(model(*recipe), strict=True) == []


@pytest.mark.parametrize("case", INVALID, ids=lambda case: case[0])
def test_one_edit_breaks_one_rule(case):
    rule, *recipe = case
    assert rules_of(violations(model(*recipe))) == [rule]
    assert not valid_selector(model(*recipe))


@pytest.mark.parametrize("case", UNREACHABLE, ids=lambda case: case[0])
def test_strict_refuses_what_no_run_could_produce(case):
    rule, *recipe = case
    [found] = parse_models(f"{edited(*recipe)}.")
    assert valid_selector(found)
    assert rules_of(violations(found, strict=True)) == [rule]


def test_independent_faults_are_each_reported_at_their_place():
    edits = [
        "0.375 => 0.31",
        "joint => apart",
        "c-4]) => c-0])",
        "evaluations(3) => evaluations(4)",
    ]
    text = edited(MRMR, *edits)
    found = violations(read_term(text))
    assert rules_of(found) == ["mid-formula", "evaluations", "occupied-range", "label"]
    pointed = [text.splitlines()[each.line - 1][each.column - 1 :] for each in found]
    assert [re.match(r"[\w.]+", each)[0] for each in pointed] == ["0.31", "4", "0", "apart"]


def test_all_missing_diagnostics_are_one_violation():
    [found] = violations(model(MRMR, "preparation_mode(joint), => ", "candidate_count(3), => "))
    assert found.message == "the diagnostics lack candidate_count/1, preparation_mode/1"


def test_a_few_faults_of_one_kind_are_listed_and_thousands_are_summarised():
    few = violations(model(wide(50), "f7-9, => f7-8,", "f31-9, => f31-8,"))
    assert [each.message.split()[2] for each in few] == ["f7", "f31"]
    [many] = violations(model(wide(3000, spec="equal_width(4)")))
    assert many.message.endswith("(and 2,999 more like it)")


def test_the_rules_do_no_more_work_on_many_features_than_on_few(monkeypatch):
    def lookups(count):
        calls, lookup = [], Session.lookup
        with monkeypatch.context() as patch:
            patch.setattr(Session, "lookup", lambda *args: calls.append(1) or lookup(*args))
            assert valid_selector(model(wide(count)))
        return len(calls)

    assert lookups(20_000) == lookups(20)


def test_judging_witnesses_gives_the_verdict_of_judging_every_feature(monkeypatch):
    text = edited(
        wide(8, "equal_width(3)"),
        "options([ => options([feature_discretization(f5,equal_width(3)),",
    )
    spots = list(re.finditer(r"f\d(?=[-,])|(?<=\d-)(equal_width\(3\)|[\d.]+)", text))
    words = ["f1", "f6", "ghost", "g(x)", "0", "3", "4", "9", "0.25", "0.5", "-1", "categorical"]
    chance = random.Random(1)
    picks = [(chance.choice(spots), chance.choice(words)) for _ in range(150)]
    terms = [read_term(f"{text[: at.start()]} {word}{text[at.end() :]}") for at, word in picks]
    by_witness = list(map(valid_selector, terms))
    monkeypatch.setattr("mrmr_logic.rules.columns._TRAITS", {})
    assert by_witness == list(map(valid_selector, terms))
    assert set(by_witness) == {True, False}


def test_a_fact_from_a_file_stands_for_its_model_but_not_in_logtalks_verdict():
    [fact] = read_terms(EXPORT)
    assert violations(fact) == []
    with pytest.raises(PrologError, match="wrapped in selector/1"):
        check_selector(fact)


def test_an_object_with_a_term_is_checked_by_it():
    assert valid_selector(SimpleNamespace(term=model(MRMR)))
    with pytest.raises(TypeError, match="read_term"):
        violations(MRMR)


def test_a_term_built_in_python_has_violations_without_a_place():
    [found] = violations(Compound("mrmr_feature_selector", (make_list([]),) * 3))
    assert (found.rule, found.line) == ("missing-diagnostic", None)


def test_a_deeply_nested_diagnostic_is_only_data():
    deep = "f(" * 5000 + "%s" + ")" * 5000
    assert valid_selector(model(MRMR, f"[model( => [{deep % 'x'},model("))
    assert verdict(model(MRMR, f"[model( => [{deep % 'X'},model(")) == "instantiation_error"
    assert rules_of(violations(model(MRMR, f"b-2 => b-{deep % 'x'}"))) == ["occupied-range"]


def test_a_policy_sees_the_model_but_cannot_change_the_verdict(tmp_path):
    policy = tmp_path / "policy.dl"
    policy.write_text('count(b, 1). violation(no, F, "not {F}") :- selected(F), count(F, _).')
    [found] = violations(model(MRMR), rules=policy)
    assert (found.rule, found.message, MRMR[found.column - 1]) == ("no", "not b", "b")


@pytest.mark.parametrize(
    ("rule", "pointed"),
    [
        ("violation(no, F, no) :- selected(F), rank(F, 2).", "options],["),
        ("violation(no, options, no) :- selected(options).", "options],["),
        (r"violation(no, F, no) :- feature(F), \+ selected(F).", "scores-0.25"),
        ("violation(no, options, no) :- option(discretization(_)).", "[selection_strategy"),
        ("violation(no, scores, no) :- candidate_count(3).", "[a-1.0"),
        ("violation(no, options/2, no) :- selected(options).", "discretization(equal"),
    ],
)
def test_a_policy_tells_a_feature_from_the_part_of_that_name(tmp_path, rule, pointed):
    text = re.sub(r"\bc\b", "scores", re.sub(r"\bb\b", "options", MRMR))
    (tmp_path / "policy.dl").write_text(rule)
    [found] = violations(read_term(text), rules=tmp_path / "policy.dl")
    assert text.splitlines()[found.line - 1][found.column - 1 :].startswith(pointed)


def test_a_message_in_single_quotes_is_filled_in_but_a_name_with_braces_is_not(tmp_path):
    policy = tmp_path / "policy.dl"
    policy.write_text("wanted('{F}'). violation(no, scores, 'lacks {F}') :- wanted(F).")
    [found] = violations(read_term(MRMR), rules=policy)
    assert found.message == "lacks '{F}'"


def test_a_file_name_in_place_of_a_dataset_is_refused():
    with pytest.raises(TypeError, match="needs a Dataset, not str"):
        violations(read_term(MRMR), data="wine.csv")
