import json
import sys
from pathlib import Path

import pytest

import mrmr_logic as ml
from mrmr_logic.cli import main
from tests.commands import run
from tests.recorded import LOGTALK, WINE
from tests.rules.models import MRMR, NMI, edited

POLICY = Path(__file__).parents[2] / "examples" / "policy.dl"
BROKEN = edited(MRMR, "0.375 => 0.31")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(*arguments, files=None):
        for name, text in (files or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode())
        status = main(["check", *map(str, arguments)])
        return status, *capsys.readouterr()

    return check


def test_a_fault_is_named_and_placed(check):
    assert check("m.pl", files={"m.pl": f"selector({BROKEN})."}) == (
        1,
        "m.pl:4:59: mid-formula: step 2 (b) records MID 0.31, "
        "but relevance 0.5 - mean redundancy 0.125 is 0.375\n",
        "",
    )


def test_a_file_may_hold_several_models_under_any_functor_among_other_clauses(check):
    text = f":- dynamic(a/1).\nnote(1).\n'my model'({MRMR}).\n{NMI}.\n"
    assert check("m.pl", files={"m.pl": text}) == (0, "m.pl:3: valid\nm.pl:11: valid\n", "")


def test_a_model_with_a_damaged_functor_is_not_passed_over(check):
    damaged = edited(MRMR, "mrmr_feature_selector([a => mrmr_selector([a")
    status, output, _ = check("m.pl", files={"m.pl": f"a({MRMR}).\nb({damaged})."})
    assert status == 1
    assert "model-functor" in output


@pytest.mark.parametrize(
    "form",
    [
        "user:selector({}).",
        "selector(key, {}).",
        "selector(_, {}, Note).",
        "models([wine-{}]).",
        "selector({}) :- true.",
        "selector(M) :- M = {}.",
        ":- assertz(selector({})).",
        "saved(mrmr_feature_selector({}), 1).",
    ],
)
def test_a_model_is_checked_wherever_it_stands(check, form):
    for model, expected in [
        (MRMR, "m.pl:1: valid"),
        (BROKEN, "m.pl:4:59: mid-formula"),
        (edited(MRMR, "[a,b] => [a,Bee]"), "ground: Bee is a variable"),
        ("mrmr_feature_selector(lost)", "model-functor"),
    ]:
        _, output, _ = check("m.pl", files={"m.pl": f"{form.format(model)}\nother({NMI})."})
        first, second = output.splitlines()
        assert expected in first
        assert second.endswith(": valid")


def test_code_that_only_speaks_of_models_is_passed_over(check):
    text = f"""#!/usr/bin/env swipl
        :- initialization(logtalk_load(mrmr_feature_selector(loader))).
        selector({MRMR}).
        picked(mrmr_feature_selector(_, Selected, _), Selected).
        best(F) :- selector(mrmr_feature_selector([F-_|_], [F|_], _)).
        is_empty :- selector(mrmr_feature_selector(_, [], _))."""
    assert check("m.pl", files={"m.pl": text}) == (0, "m.pl: valid\n", "")


def test_a_fact_in_a_module_is_held_to_its_header(check):
    files = {"m.pl": f"% exported selector predicate: best/1\nuser:selector({MRMR})."}
    assert "but the fact is selector/1" in check("m.pl", "--strict", files=files)[1]


def test_a_model_without_its_dataset_does_not_hide_the_next(check):
    text = (LOGTALK / "exports" / "s007.pl").read_text("utf-8")
    files = {"m.pl": edited(text, "dataset: mixed => dataset: gone") + text}
    status, output, errors = check("m.pl", "--data", LOGTALK / "datasets", files=files)
    assert (status, output) == (2, "m.pl:12: valid\n")
    assert "no dataset named gone" in errors


def test_a_folder_is_searched_past_bad_files_and_the_worst_status_wins(check):
    files = {"d/a.pl": "oops(", "d/b.pl": f"{BROKEN}.", "d/e/c.pl": f"{MRMR}."}
    skipped = {"d/notes.txt": "(", "d/.git/x.pl": "("}
    status, output, errors = check("d", "gone.pl", "--json", files=files | skipped)
    reports = [json.loads(line) for line in output.splitlines()]
    assert status == 2
    assert [(each["file"], each["valid"], "error" in each) for each in reports] == [
        ("d/a.pl", False, True),
        ("d/b.pl", False, False),
        ("d/e/c.pl", True, False),
        ("gone.pl", False, True),
    ]
    assert set(reports[1]["violations"][0]) == {"rule", "message", "file", "line", "column"}
    assert "syntax error" in errors
    assert "gone.pl: No such file" in errors


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"d/m.pl": ""}, "d/m.pl: holds no model"),
        ({"d/m.pl": "fact(1)."}, "d/m.pl: holds no model"),
        ({"d/m.txt": ""}, "d: this folder holds no .pl file"),
    ],
)
def test_no_model_is_no_pass(check, files, message):
    status, output, errors = check("d", files=files)
    assert (status, output) == (2, "")
    assert message in errors


def test_crlf_and_a_byte_order_mark_change_nothing(check):
    text = (LOGTALK / "exports" / "s001.pl").read_text("utf-8")
    files = {"m.pl": "\ufeff" + text.replace("\n", "\r\n")}
    assert check("m.pl", "--strict", files=files) == (0, "m.pl: valid\n", "")


def test_only_strict_reads_the_header(check):
    files = {"m.pl": f"% training example count: 10\nselector({MRMR})."}
    assert check("m.pl", files=files)[0] == 0
    assert "header-count" in check("m.pl", "--strict")[1]


def test_the_example_policy_fires(check):
    text = edited(MRMR, "b- => zip_code-", "[a,b] => [a,zip_code]", "(b, => (zip_code,")
    status, output, _ = check("m.pl", "--rules", POLICY, files={"m.pl": f"{text}."})
    assert status == 1
    assert [line.split(": ", 1)[1] for line in output.splitlines()] == [
        "forbidden-feature: zip_code must never be selected",
        "excluded-rows: 1 of 9 rows are excluded: over 5 %",
    ]


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("violation(x, F) :- selected(F).", "must have the form violation(Id, Where"),
        ("", "must have the form violation(Id, Where"),
        ("violation(x, F, no) :- selectd(F).", "p.dl:1:24: undefined predicate"),
    ],
)
def test_a_policy_that_could_never_fire_is_refused(check, policy, message):
    status, _, errors = check("m.pl", "--rules", "p.dl", files={"m.pl": f"{MRMR}.", "p.dl": policy})
    assert status == 2
    assert message in errors


def test_names_stay_text_in_messages(check):
    text = edited(MRMR, r"[a,b] => [a,'\e[2J{Feature}\n']")
    status, output, _ = check("m.pl", files={"m.pl": f"{text}."})
    assert (status, output.count("\n"), "\x1b" in output) == (1, 1, False)
    assert "[2J{Feature}" in output


def test_standard_input_is_checked_without_the_heavy_libraries(monkeypatch):
    monkeypatch.setattr(
        "tests.commands.COMMAND", [sys.executable, "-Ximporttime", "-m", "mrmr_logic"]
    )
    result = run("check", "-", "--strict", input=f"{MRMR}.")
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, result.stdout) == (0, "<stdin>: valid\n")
    assert "pyDatalog" in imported
    assert imported.isdisjoint({"numpy", "numba", "polars", "rich", "sklearn"})


@pytest.mark.parametrize("functor", [":", "+", "/", "a/b", "mod"])
def test_a_functor_of_symbols_agrees_with_its_header(tmp_path, functor):
    ml.export_to_file(None, ml.learn(ml.load_dataset(WINE), k=2), functor, tmp_path / "model.pl")
    assert main(["check", "--strict", str(tmp_path / "model.pl")]) == 0
