"""Learning and exporting, against what real Logtalk gave."""

import pytest

import mrmr_logic as ml
from tests.recorded import LOGTALK, cases

CASES = {case["id"]: case for case in cases("logtalk/learn.jsonl")}
EXPORTS = [name for name, case in CASES.items() if "export" in case]
ERRORS = [name for name, case in CASES.items() if "error" in case]


def learned(name):
    data = ml.load_dataset(LOGTALK / "datasets" / f"{CASES[name]['dataset']}.lgt")
    return data, ml.learn(data, CASES[name]["options"])


def test_every_recorded_case_is_here():
    assert (len(EXPORTS), len(ERRORS)) == (149, 82)


@pytest.mark.parametrize("name", EXPORTS)
def test_the_export_is_logtalks_byte_for_byte(name, tmp_path):
    ml.export_to_file(*learned(name), "selector", tmp_path / "model.pl")
    assert (tmp_path / "model.pl").read_bytes() == (LOGTALK / CASES[name]["export"]).read_bytes()


@pytest.mark.parametrize("name", EXPORTS)
def test_a_loaded_model_is_the_learned_one_and_exports_unchanged(name, tmp_path):
    path = LOGTALK / CASES[name]["export"]
    loaded, (_, model) = ml.load_selector(path), learned(name)
    assert loaded == model
    assert (loaded.trace, loaded.feature_scores) == (model.trace, model.feature_scores)
    ml.export_to_file(None, loaded, "selector", tmp_path / "model.pl")
    assert (tmp_path / "model.pl").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("name", ERRORS)
def test_the_error_term_is_logtalks(name):
    with pytest.raises(ml.PrologError) as raised:
        learned(name)
    expected = CASES[name]["error"]
    # Logtalk fails silently on a dataset with no example_count/1. We say what is wrong.
    expected = "existence_error(procedure,example_count/1)" if expected == "fail" else expected
    assert ml.write_term(raised.value.term) == expected


@pytest.mark.parametrize("path", sorted((LOGTALK / "print").iterdir()), ids=lambda path: path.stem)
def test_print_selector_prints_what_logtalk_does(path, capsys):
    ml.print_selector(learned(path.stem)[1])
    assert capsys.readouterr().out == path.read_text("utf-8")


@pytest.mark.parametrize("path", sorted((LOGTALK / "exports-gnu").iterdir()), ids=lambda p: p.stem)
def test_gnu_prologs_export_is_the_same_clause(path):
    assert ml.read_terms(path) == ml.export_to_clauses(*learned(path.stem), "selector")
