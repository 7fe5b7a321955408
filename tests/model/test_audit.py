import shutil

import numpy as np
import pandas as pd
import pytest

import mrmr_logic as ml
from mrmr_logic.cli import main
from mrmr_logic.selection.criteria import CRITERIA
from tests.forgeries import FORGERIES, WINE_TABLE, audited, edited, wine
from tests.recorded import LOGTALK, WINE


def test_every_recorded_export_is_true_of_its_dataset(capsys):
    folders = [str(LOGTALK / name) for name in ("exports", "exports-gnu")]
    assert main(["check", *folders, "--data", str(LOGTALK / "datasets")]) == 0
    assert capsys.readouterr().out.count(": valid\n") == 169


@pytest.mark.parametrize("criterion", [*CRITERIA, "nmi"])
def test_a_model_of_any_criterion_is_true_of_its_data(criterion):
    forced = None if criterion == "nmi" else ["ash"]
    assert audited(ml.learn(wine(), criterion=criterion, forced=forced, bins=4)) == []


@pytest.mark.parametrize(("rule", "forge", "words"), FORGERIES)
def test_a_self_consistent_forgery_is_valid_but_fails_the_audit(rule, forge, words):
    model, data = forge()
    assert ml.valid_selector(model)
    found = [each for each in audited(model, data) if each.rule == rule]
    assert words in found[0].message
    assert found[0].line == 1


def test_only_the_first_step_that_parts_is_named():
    model = ml.learn(wine(), k=6, forced=["flavanoids", "ash"])
    forged = edited(model, options=ml.learn(wine(), k=6).record.options)
    assert [each.message[:16] for each in audited(forged)] == ["step 2 takes ash"]


def test_last_bits_and_the_ties_that_they_flip_pass():
    twins = WINE_TABLE[["flavanoids", "hue", "class"]].assign(hue=WINE_TABLE["flavanoids"])
    data = ml.Dataset.from_table(twins)
    model = ml.learn(data, k=1)
    nudged = float(np.nextafter(model.trace[0].relevance, 2))
    flipped = edited(
        model,
        relevance=[model.trace[0].relevance, nudged],
        selected=["hue"],
        trace=[model.trace[0]._replace(feature="hue", relevance=nudged, score=nudged)],
    )
    assert audited(flipped, data) == []


def test_column_types_come_from_the_model_and_ignoring_excuses_a_column():
    table = WINE_TABLE.assign(
        serial=np.arange(178), hue=WINE_TABLE["hue"].mask(WINE_TABLE.index < 9)
    )
    data = ml.Dataset.from_table(table, target="class")
    model = ml.learn(data, categorical=["ash"], keep=["serial"], ignore=["hue"])
    assert "audit-omitted" in [each.rule for each in audited(model, data)]
    assert audited(model, data.choosing(ignore=["hue"])) == []


def test_a_target_that_is_not_last_is_found_if_only_one_column_can_be_it():
    moved = pd.concat([WINE_TABLE["class"], WINE_TABLE.drop(columns="class")], axis=1)
    model = ml.learn(wine(), k=2)
    assert audited(model, ml.Dataset.from_table(moved)) == []
    with pytest.raises(ml.PrologError, match="name the target"):
        audited(
            model,
            ml.Dataset.from_table(moved.assign(hue2=moved["hue"]).iloc[:, [0, 14, *range(1, 14)]]),
        )


def test_a_folder_of_tables_is_paired_by_the_header(tmp_path, capsys):
    (tmp_path / "data").mkdir()
    shutil.copy(WINE, tmp_path / "data")
    ml.export_to_file(ml.load_dataset(WINE), ml.learn(wine(), k=2), "m", tmp_path / "paired.pl")
    ml.export_to_file(wine(), ml.learn(wine(), k=2), "m", tmp_path / "alone.pl")
    assert main(["check", str(tmp_path), "--data", str(tmp_path / "data")]) == 2
    out, err = capsys.readouterr()
    assert out.endswith("paired.pl: valid\n")
    assert "no dataset named data" in err
