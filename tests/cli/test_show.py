import io
import json
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import mrmr_logic as ml
from mrmr_logic.cli import main
from tests.commands import run
from tests.recorded import LOGTALK, WINE

MODEL = LOGTALK / "exports" / "s007.pl"


def plotted_texts(model, folder):
    ml.export_to_file(None, model, "selector", folder / "model.pl")
    assert main(["show", str(folder / "model.pl"), "--plot", str(folder / "plot.svg")]) == 0
    return [each.text for each in ElementTree.parse(folder / "plot.svg").findall(".//{*}text")]


def test_the_table_has_a_row_for_each_step(capsys):
    assert main(["show", str(MODEL)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 8
    assert lines[3].split() == ["2", "region", "0.8606", "0.5017", "0.3589"]


def test_json_keeps_every_digit(capsys):
    assert main(["show", str(MODEL), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["selected"][:2] == ["grade", "region"]
    assert shown["trace"][1]["redundancy"] == 0.5017066403153907


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.jpg", b"\xff\xd8")]
)
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert main(["show", str(MODEL), "--plot", str(tmp_path / name)]) == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("steps", "named"), [(1, 1), (30, 30), (200, 0)])
def test_steps_are_named_while_the_names_fit(tmp_path, steps, named):
    X = np.random.default_rng(0).integers(0, 3, (60, 200))
    texts = plotted_texts(ml.learn(ml.Dataset.from_table(X, X[:, 7]), k=steps), tmp_path)
    assert sum(". x" in text for text in texts) == named
    assert {"relevance", "mean redundancy with earlier picks"} <= set(texts)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("[selection_strategy(positive_mid)]", "hue (not picked)"),
        ("[criterion(jmi),forced_features([ash])]", "1. ash (forced)"),
        ("[criterion(nmi)]", "ash (removed)"),
        ("[criterion(nmi),threshold(1)]", "Nothing is selected"),
    ],
)
def test_every_kind_of_model_is_plotted(tmp_path, options, expected):
    model = ml.learn(ml.load_dataset(WINE, target="class"), options)
    assert any(expected in text for text in plotted_texts(model, tmp_path))


@pytest.mark.filterwarnings("error")
def test_names_stay_text_in_the_table_and_the_plot(tmp_path, capsys):
    shown = {
        "$\\frac{$": "$\\frac{$",
        "<b>&'\"": "<b>&'\"",
        "a\nb\x1b[0m": "a\\nb\\x1b[0m",
        "温": "温",
    }
    columns = pd.DataFrame(dict.fromkeys([*shown, "W" * 5000 + "end"], (0, 1, 1, 0) * 3))
    texts = plotted_texts(ml.learn(ml.Dataset.from_table(columns, [0, 1, 1, 1] * 3)), tmp_path)
    table = capsys.readouterr().out
    for number, name in enumerate(shown.values(), 1):
        assert f"{number}. {name}" in texts
        assert name in table
    assert f"5. {'W' * 19}…{'W' * 17}end" in texts


def test_an_unknown_suffix_is_refused_and_the_file_is_kept(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("kept")
    assert main(["show", str(MODEL), "--plot", str(tmp_path / "notes.txt")]) == 2
    assert ".png, .svg" in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "kept"


def test_without_matplotlib_the_message_names_the_extra(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert main(["show", str(MODEL), "--plot", str(tmp_path / "a.png")]) == 2
    assert "mrmr-logic[plot]" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["show", MODEL], ["diff", MODEL, MODEL]])
def test_numpy_is_not_imported(monkeypatch, arguments):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run(*arguments)
    assert done.returncode == 0
    assert "lark" in done.stderr
    assert "numpy" not in done.stderr


def test_a_name_that_the_locale_cannot_spell_is_escaped(tmp_path, monkeypatch):
    model = tmp_path / "model.pl"
    text = (LOGTALK / "exports" / "s007.pl").read_text()
    model.write_text(text.replace("grade", "数"), encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    assert main(["show", str(model)]) == 0
    assert rb"1  \u6570" in written.getvalue()


def test_a_score_beyond_the_doubles_is_infinite(tmp_path, capsys):
    usual, huge = tmp_path / "usual.pl", tmp_path / "huge.pl"
    usual.write_text(f"{ml.learn(ml.Dataset.from_table([[0], [1]], [0, 1])).term}.")
    huge.write_text(usual.read_text().replace("1.0", str(10**400)).replace("0.0", "0"))
    assert main(["show", str(huge)]) == 0
    assert capsys.readouterr().out.split()[-3:] == ["inf", "0.0000", "inf"]
    assert main(["show", str(huge), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == [{"feature": "x0", "relevance": None}]
    assert main(["diff", str(usual), str(huge)]) == 1
    assert "x0: 1.0000 -> inf" in capsys.readouterr().out
    assert main(["show", str(huge), "--plot", str(tmp_path / "a.png")]) == 2
    assert "cannot be drawn" in capsys.readouterr().err
