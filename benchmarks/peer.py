"""Run real praznik on the same numbers."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Answer(NamedTuple):
    seconds: float
    selection: list[int]


def rscript() -> str:
    found = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    return found or sys.exit("Set RSCRIPT to an Rscript that has praznik and data.table.")


def praznik(X: Any, y: np.ndarray, budgets: Mapping[str, int]) -> dict[str, Answer]:
    columns = [column for _, column in pd.DataFrame(X).items()] + [pd.Series(y, dtype="category")]
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "cells").open("wb") as cells:
            Path(folder, "kinds").write_text("".join(_write(each, cells) for each in columns))
        runs = [str(each) for run in budgets.items() for each in run]
        command = [rscript(), Path(__file__).with_name("praznik.R"), folder, str(len(y)), *runs]
        lines = subprocess.check_output(command, text=True).splitlines()
    answers = map(str.split, lines)
    return {
        name: Answer(float(seconds), list(map(int, picks))) for name, seconds, *picks in answers
    }


def _write(column: pd.Series, cells: Any) -> str:
    kind = {"f": "double", "b": "logical", "O": "factor"}.get(column.dtype.kind, "integer")
    values = column.cat.codes if kind == "factor" else column
    cells.write(values.to_numpy(np.float64 if kind == "double" else np.int32).tobytes())
    return f"{kind}\n"
