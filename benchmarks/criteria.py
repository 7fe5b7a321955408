"""Every criterion and interface beside praznik, on two threads."""

import statistics
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

import mrmr_logic as ml
from mrmr_logic import praznik
from mrmr_logic.sklearn import MRMRSelector, NMIFeatureSelector

from . import peer
from .measuring import header, peak_bytes, row, seconds
from .shapes import SHAPES, table

FULL_SCAN = ("MRMR", "JMI", "JMI3", "DISR", "JIM", "CMI")
OTHERS = ("MIM", "CMIM", "JMIM", "NJMIM")


def report(shapes: Sequence[str], seed: int, stretch: float) -> None:
    header("times praznik", "mean", *FULL_SCAN, *OTHERS, "same picks")
    interfaces = []
    for name in shapes:
        (X, y), k = table(name, seed, stretch), SHAPES[name].k
        # praznik's CMI crashes beyond a few picks on many rows.
        budgets = {each: 3 if each == "CMI" else k for each in FULL_SCAN + OTHERS}
        theirs = peer.praznik(X, y, budgets)
        ratios, same = [], 0
        for criterion, budget in budgets.items():
            select = partial(getattr(praznik, criterion), X, y, budget, threads=2)
            ratios.append(theirs[criterion].seconds / seconds(select))
            same += select().selection.tolist() == theirs[criterion].selection
        mean = statistics.geometric_mean(ratios[: len(FULL_SCAN)])
        title = f"{name} ({X.shape[0]:,} x {X.shape[1]:,})"
        row(title, f"**{mean:.1f}**", *(f"{each:.1f}" for each in ratios), f"{same} of 10")
        interfaces.append((name, _interfaces(X, y, k, theirs["MRMR"].seconds)))
    header("MRMR", *interfaces[0][1])
    for name, figures in interfaces:
        row(name, *figures.values())


def _interfaces(X: Any, y: np.ndarray, k: int, theirs: float) -> dict[str, str]:
    def learn(table: Any) -> object:
        return ml.learn(ml.Dataset.from_table(table, y), k=k, threads=2)

    def select(threads: int) -> object:
        return praznik.MRMR(X, y, k, threads=threads)

    frame = pd.DataFrame(X)
    runs = {
        "`learn`": partial(learn, X),
        "pandas": partial(learn, frame),
        "pandas, read": partial(learn, _as_read(frame)),
        "polars": partial(learn, pl.from_pandas(frame.rename(columns=str))),
        "`MRMRSelector`": partial(MRMRSelector(k, threads=2).fit, X, y),
    }
    ours, alone = seconds(partial(select, 2)), seconds(partial(select, 1))
    peak = max(peak_bytes(partial(learn, X)), peak_bytes(partial(select, 2)))
    return {
        "praznik, ms": f"{1000 * theirs:.1f}",
        "ours, ms": f"{1000 * ours:.1f}",
        **{title: f"{theirs / seconds(run):.1f}" for title, run in runs.items()},
        "2 threads / 1": f"{alone / ours:.2f}",
        "bytes a cell": f"{peak / X.size:.2f}",
        "NMI, ms": f"{1000 * seconds(partial(NMIFeatureSelector().fit, X, y)):.0f}",
    }


def _as_read(frame: pd.DataFrame) -> pd.DataFrame:
    """With each column in an array of its own, as `read_csv` leaves them."""
    return pd.concat([column.copy() for _, column in frame.items()], axis=1)
