"""A model file that a release wrote opens, whole, in every later one."""

import pytest

import mrmr_logic as ml
from tests.recorded import FIXTURES, WINE

MODELS = sorted((FIXTURES / "released").glob("*/*.pl"))


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_model_loads_is_true_of_its_data_and_is_written_back_unchanged(path, tmp_path):
    model = ml.load_selector(path)
    assert ml.violations(model, ml.load_dataset(WINE, target="class"), strict=True) == []
    ml.export_to_file(None, model, "selector", tmp_path / "again.pl")
    assert (tmp_path / "again.pl").read_bytes() == path.read_bytes()
