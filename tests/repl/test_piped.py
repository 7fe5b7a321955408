import io
import shutil
import sys

import pandas as pd
import pytest

import mrmr_logic as ml
from mrmr_logic.cli import main
from mrmr_logic.repl import commands
from tests import naive
from tests.commands import run
from tests.recorded import FIXTURES, LOGTALK, WINE

MODEL, MIXED = LOGTALK / "exports" / "s007.pl", LOGTALK / "datasets" / "mixed.lgt"
POLICY = FIXTURES.parent / "examples" / "policy.dl"


@pytest.fixture
def repl(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def converse(text, *arguments, status=0):
        typed = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        assert main(["repl", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return out.split("\n", sum(not isinstance(each, str) for each in arguments))[-1], err

    return converse


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("selected(grade).", "true.\n"),
        ("selected(nobody).", "false.\n"),
        ("selected(F), fail.", "false.\n"),
        ("\\+ false.", "true.\n"),
        ("assertz(name('cost {USD}')).\nname(N).", "true.\nN = 'cost {USD}'.\n"),
        ("rank(F, N), N < 3.", "F = grade, N = 1 ;\nF = region, N = 2.\n"),
        ("score(grade, S).", "S = 1.2466703903287306.\n"),
        ("?- rank(F, 1).", "F = grade.\n"),
        ("rank(F, 1)", "F = grade.\n"),
        ("rank(F, 1) % no dot", "F = grade.\n"),
        ("rank(F, 1). rank(F, 2).", "F = grade.\nF = region.\n"),
        ("\ufeffrank(F,\r\n 1).\r\n", "F = grade.\n"),
        ("rank(F, % The best.\n\n 1). % Isn't it?\n", "F = grade.\n"),
        ("/* A note.\nIt's long.\n*/\nrank(F, 1).\n% The end", "F = grade.\n"),
        ("X = 'a. % b',\nY = 0'%.", "X = 'a. % b', Y = 37.\n"),
        ("X = (a :- b).", "X = (a:-b).\n"),
        ("halt.\nrank(F, 1).", ""),
        ("", ""),
    ],
)
def test_answers_read_as_a_prolog_top_level_prints_them(repl, typed, printed):
    assert repl(typed, MODEL) == (printed, "")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("selected(F.", "expected ) to close"),
        ("X = 'open.", "never closed"),
        ("selcted(F).", "did you mean selected/1?"),
        ("chek.", "did you mean check/0?"),
        ("X > 1.", "unsafe variable X"),
        ("42.", "expected a predicate"),
        ("X.", "expected a predicate"),
        ("selected(F), show, rank(F, 1).", "show/0 is a command"),
        ("load('absent.pl').", "absent.pl: No such file"),
        ("load(Wine).", "in quotes"),
        ("load('a\\0\\b').", "a file name"),
        ("export(f(x)).", "a file name"),
        ("export('absent/model.pl').", "No such file"),
        ("check(hard).", "check(strict)"),
        ("learn.", "no dataset is loaded"),
        ("mutual_information(age, grade, MI).", "no dataset is loaded"),
        ("why(grad).", "did you mean grade?"),
        ("selected(zip).\nselected(F) :- rank(F, 1).", "built in"),
        ("assert(mutual_information(a, b, 1)).", "built in"),
        ("why(F) :- selected(F).", "is a command"),
        ("abolish(selected/1).", "a predicate that you added"),
        ("assert(p(0)).\np(X) :- selected(X), \\+ p(X).", "unstratified"),
        ("assert(n(0)).\nn(X) :- n(Y), X is Y + 1.\nn(X).", "may never end"),
        ("true, " * 2000 + "true.", "too"),
        ("X = " + "[" * 500_000 + ".", "limit"),
        ("\x00\x1b[2J.", "syntax error"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_is_explained_and_the_next_query_is_answered(repl, typed, cause):
    out, err = repl(f"{typed}\nrank(F, 1).\n", MODEL)
    assert cause in err
    assert len(err) < 500
    assert "\x1b" not in err
    assert out.endswith("F = grade.\n")


@pytest.mark.parametrize(
    "form", ["X = {}.", "selected({}).", "why({}).", "assert(p({})).\np(X).", "load({}).", "{}."]
)
def test_a_term_nested_2000_deep_is_survived(repl, form):
    out, err = repl(form.format("f(" * 2000 + "a" + ")" * 2000) + "\nrank(F, 1).", MODEL)
    assert out.endswith("F = grade.\n")
    assert len(err) < 500
    assert "Error" not in err


def test_bytes_that_are_not_text_are_survived(repl):
    out, err = repl(b"\xff\xfe\x01.\nrank(F, 1).\n", MODEL)
    assert "syntax error" in err
    assert out == "F = grade.\n"


def test_a_fault_of_our_own_is_survived(repl, monkeypatch):
    monkeypatch.setattr(commands, "text_table", lambda model: 1 / 0)
    out, err = repl("show.\nrank(F, 1).", MODEL)
    assert "ZeroDivisionError" in err
    assert out == "F = grade.\n"


def test_an_invalid_model_can_be_checked_and_queried_but_not_exported(repl, tmp_path):
    broken = tmp_path / "broken.pl"
    broken.write_text(MODEL.read_text().replace("selected_count(6)", "selected_count(5)"))
    out, err = repl("load('broken.pl').\nselected_count(N).\ncheck.\nexport('copy.pl').")
    loaded, _, count, violation, verdict = out.splitlines()
    assert "invalid" in loaded
    assert (count, verdict) == ("N = 5.", "false.")
    assert violation.startswith("broken.pl:6:")
    assert violation in err
    assert not (tmp_path / "copy.pl").exists()


def test_files_are_loaded_by_what_they_hold(repl, tmp_path):
    shutil.copy(MODEL, "best.model")
    shutil.copy(MIXED, "mixed.pl")
    (tmp_path / "rules.pl").write_text("top(F) :- rank(F, 1).")
    out, err = repl(
        "top(F), mutual_information(F, target, _).", "best.model", "mixed.pl", "rules.pl"
    )
    assert out.splitlines()[1:] == [
        "% mixed.pl: dataset mixed, 48 rows",
        "% rules.pl: 1 clause",
        "F = grade.",
    ]
    assert err == ""


def test_only_a_directive_makes_a_file_a_dataset(repl, tmp_path):
    (tmp_path / "noted.pl").write_text(f"/*\n:- object(old).\n*/\n{MODEL.read_text()}")
    (tmp_path / "mixed.pl").write_text(MIXED.read_text().replace(":- object(", ":- /**/ object("))
    out, err = repl("audit.", tmp_path / "noted.pl", tmp_path / "mixed.pl")
    assert (out, err) == ("% The model is true of the dataset.\ntrue.\n", "")


def test_a_file_that_cannot_be_loaded_spoils_only_the_exit_status(repl):
    out, err = repl("rank(F, 1).", "absent.pl", MODEL, status=2)
    assert out == "F = grade.\n"
    assert "absent.pl" in err


def test_a_model_is_chosen_from_several_by_its_number(repl, tmp_path):
    other = LOGTALK / "exports" / "s001.pl"
    (tmp_path / "two.pl").write_text(other.read_text() + MODEL.read_text())
    out, err = repl("load('two.pl', 2), export('copy.pl').\nload('two.pl', 3).")
    assert "model 2 of 2" in out
    assert "holds 2 models" in err
    assert (tmp_path / "copy.pl").read_bytes() == MODEL.read_bytes()


def test_rules_are_added_listed_reloaded_and_forgotten(repl, tmp_path):
    (tmp_path / "mine.dl").write_text("banned(age).")
    typed = """load('mine.dl'), load('mine.dl'), assertz(banned(owner)).
        bad(F) :- selected(F),
            banned(F).
        bad(F).
        abolish(bad/1), listing.
        bad(F)."""
    out, err = repl(typed, MODEL)
    assert out.endswith("F = owner ;\nF = age.\nbanned(age).\nbanned(owner).\ntrue.\n")
    assert "undefined predicate bad/1" in err


def test_check_applies_a_loaded_policy(repl):
    out, _ = repl("check(strict).\nassert(forbidden(age)).\ncheck.", MODEL, POLICY)
    assert out.startswith("% The model is valid.\ntrue.\n")
    assert out.endswith("forbidden-feature: age must never be selected\nfalse.\n")


def test_learning_and_exporting_give_what_logtalk_gave(repl, tmp_path):
    repl("learn([selection_strategy(top_k(6))]).\nexport('model.pl').", MIXED)
    assert (tmp_path / "model.pl").read_bytes() == MODEL.read_bytes()


def test_the_audit_tells_the_model_s_data_from_other_data(repl):
    out, _ = repl(f"audit.\nload('{WINE}', class).\naudit.", MODEL, MIXED)
    assert out.startswith("% The model is true of the dataset.\ntrue.\n")
    assert out.endswith("false.\n")


def test_why_does_without_a_dataset_that_does_not_fit(repl):
    out, err = repl("why(region).", MODEL, WINE)
    assert out.startswith("region was picked at step 2")
    assert "The dataset is not used" in err


def test_a_command_after_a_query_runs_for_each_answer(repl):
    out, _ = repl("rank(F, N), N < 3, why(F).", MODEL)
    assert "grade was picked at step 1" in out
    assert "region was picked at step 2" in out


def test_an_export_never_replaces_the_data(repl):
    shutil.copy(WINE, "wine.csv")
    _, err = repl("load('wine.csv'), learn.\nexport('./wine.csv').")
    assert "would replace the input" in err
    assert ml.load_dataset("wine.csv").example_count == 178


def test_mutual_information_is_logtalk_s_for_every_pair_of_columns(repl, tmp_path):
    columns = {"a": "xxyyzzxyzx", "b": "pqpqppqqpp", "kind": "uuvvvuuvuv"}
    rows = [columns, *zip(*columns.values(), strict=True)]
    (tmp_path / "small.csv").write_text("".join(f"{','.join(row)}\n" for row in rows))
    out, _ = repl("mutual_information(A, B, MI).", tmp_path / "small.csv", "--header")
    answers = [
        [each.split(" = ")[1] for each in line[:-1].split(", ")] for line in out.splitlines()
    ]
    assert len(answers) == 9
    for first, second, bits in answers:
        expected = naive.logtalk_information(columns[first], columns[second])
        assert float(bits) == pytest.approx(expected, abs=1e-15)


def test_mutual_information_uses_the_model_s_bins_and_works_inside_rules(repl):
    typed = """learn([discretization(equal_width(3))]).
        exact(F) :- score(F, S), mutual_information(F, target, S), mutual_information(class, F, S).
        forall(feature(F), exact(F)), \\+ mutual_information(_, _, -1), target(T).
        mutual_information(alcohl, _, _)."""
    out, err = repl(typed, WINE, "--target", "class")
    assert out.endswith("T = class.\n")
    assert "did you mean alcohol?" in err


def test_a_dataset_alone_names_its_features_and_takes_the_flags(repl):
    typed = """findall(F, feature(F), _All), length(_All, N).
        selected(F).
        learn, discretization(hue, D)."""
    out, err = repl(typed, WINE, "--bins", "3", "--ignore", "ash")
    assert out.startswith("N = 12.\n")
    assert out.endswith("D = equal_frequency(3).\n")
    assert "no model is loaded" in err


@pytest.mark.parametrize(
    "name", ["mim", "cmim", "cmi", "jmi", "jmi3", "disr", "jmim", "njmim", "jim", "nmi"]
)
def test_every_criterion_is_learned_exported_checked_and_explained(repl, name):
    typed = f"""learn([criterion({name})]), export('m.pl', best), load('m.pl'), check, show.
        feature(F), why(F).
        diff('m.pl'), criterion(C)."""
    out, err = repl(typed, MIXED)
    assert out.endswith(f"% The models are the same.\nC = {name}.\n")
    assert out.count("which ranks") == 6
    assert err == ""


def test_names_stay_text(repl, tmp_path):
    names = ["it's", "two\nlines", "$x$", "[bold]<b>", "\x1b[31mred", "\x9b2J\u202e", "{F}"]
    data = ml.Dataset.from_table(pd.DataFrame(dict.fromkeys(names, (0, 1, 1, 0))), [0, 1, 1, 1])
    ml.export_to_file(data, ml.learn(data), "selector", "odd.pl")
    out, err = repl("feature(F).\nshow.\nwhy(F).", tmp_path / "odd.pl")
    assert out.replace("\n", "").isprintable()
    answers = [line[4:].removesuffix(" ;") for line in out.splitlines()[: len(names)]]
    assert [ml.read_term(answer).name for answer in answers] == names
    assert err == ""


def test_the_help_names_every_command_and_only_predicates_that_exist(repl):
    out, _ = repl("help.")
    assert all(name in out for name, _ in commands.COMMANDS)
    goals = out.partition("About the model:")[2].replace("About the dataset:", "").split(")")[:-1]
    assert len(goals) > 20
    assert repl("".join(f"{goal}).\n" for goal in goals), MODEL, MIXED)[1] == ""


def test_a_piped_model_needs_no_heavy_library(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run("repl", MODEL, input="check.\nwhy(age).\nrank(F, 1).\n")
    assert done.stdout.endswith("F = grade.\n")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "lark" in imported
    assert not imported & {"numpy", "numba", "polars", "prompt_toolkit", "matplotlib"}


@pytest.mark.parametrize("filler", ["/* ", "A note.\n"])
def test_a_long_comment_that_is_never_closed_is_refused(repl, filler):
    _, err = repl("/* " + filler * 200_000, MODEL)
    assert "this comment is never closed" in err


def test_the_start_of_a_comment_inside_an_open_quote_does_not_hide_the_dot(repl):
    out, err = repl("load('models/*.pl).\nrank(F, 1).", MODEL)
    assert "this quote is never closed" in err
    assert out == "F = grade.\n"
