import mrmr_logic as ml
from mrmr_logic.cli import main
from tests.recorded import LOGTALK

MODEL = LOGTALK / "exports" / "s007.pl"


def test_the_functor_and_the_layout_are_no_difference(tmp_path, capsys):
    (tmp_path / "bare.pl").write_text(f"{ml.load_selector(MODEL).term}.".replace(",", ",\n"))
    assert main(["diff", str(MODEL), str(tmp_path / "bare.pl")]) == 0
    assert capsys.readouterr().out == "The models are the same.\n"


def test_a_difference_is_a_finding(tmp_path, capsys):
    data = ml.load_dataset(LOGTALK / "datasets" / "mixed.lgt")
    ml.export_to_file(data, ml.learn(data, k=4), "selector", tmp_path / "four.pl")
    assert main(["diff", str(MODEL), str(tmp_path / "four.pl")]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "options:",
        "  selection_strategy: top_k(6) -> top_k(4)",
        "selection:",
        "  only in the first: age, delta",
        "diagnostics:",
        "  termination: candidates_exhausted -> budget_reached",
    ]


def test_an_invalid_model_is_unusable(tmp_path, capsys):
    broken = MODEL.read_text().replace("selected_count(6)", "selected_count(5)")
    (tmp_path / "broken.pl").write_text(broken)
    assert main(["diff", str(MODEL), str(tmp_path / "broken.pl")]) == 2
    assert "broken.pl:6:" in capsys.readouterr().err
