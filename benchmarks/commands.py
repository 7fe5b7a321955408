"""The commands, as whole processes."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.datasets import load_digits

from . import peer
from .measuring import COMMAND, header, process_peak, process_seconds, row, run
from .shapes import table

FIXTURES = Path(__file__).parent.parent / "fixtures"
WINE = FIXTURES / "wine.csv"
# Logtalk's recorded times on SWI-Prolog 9.0.4, in units: checking as installed, and learning from
# a saved state.
LOGTALK_CHECK = {100: 4.3, 10_000: 8.0}
LOGTALK_DIGITS = 117
FREAD = (
    "d <- data.table::fread(commandArgs(TRUE), data.table = FALSE, nThread = 2);"
    "praznik::MRMR(d[-ncol(d)], factor(d[[ncol(d)]]), k = 30, threads = 2)"
)


def report(folder: Path) -> None:
    header("command", "seconds", "against")
    unit = process_seconds(sys.executable, "-c", "import lark; from pyDatalog import pyDatalog")
    row("the unit: importing lark and pyDatalog", f"{unit:.3f}", "")
    _models(folder, unit)
    _learning(folder, unit)
    header("`learn` on a CSV", "seconds", "peak MB")
    for rows, columns in ((60, 2_000), (60, 20_000), (100_000, 50), (1_000_000, 50)):
        command = (COMMAND, "learn", _csv(folder, rows, columns), "--target", "class")
        figures = f"{process_seconds(*command):.2f}", f"{process_peak(*command) / 1e6:.0f}"
        row(f"{rows:,} x {columns:,}", *figures)


def _timed(
    title: str, *arguments: object, peer: tuple[str, float] | None = None, text: str = ""
) -> float:
    took = process_seconds(COMMAND, *arguments, text=text)
    row(title, f"{took:.3f}", f"{peer[1] / took:.2f} times {peer[0]}" if peer else "")
    return took


def _first_run(title: str, *arguments: object, peer: tuple[str, float] | None = None) -> None:
    """`learn` when warm, and then with no kernel compiled."""
    warm = _timed(f"`learn`, {title}", "learn", *arguments, peer=peer)
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        run(COMMAND, "learn", *arguments, NUMBA_CACHE_DIR=cache)
        cold = time.perf_counter() - start
    row("the same, compiling", f"{cold:.3f}", f"{cold / warm:.1f} warm runs")


def _models(folder: Path, unit: float) -> None:
    _timed("`--help`", "--help")
    for features in (100, 10_000, 100_000):
        data, model = _csv(folder, 60, features), folder / f"{features}.pl"
        run(COMMAND, "learn", data, "--target", "class", "-k", 20, "-o", model)
        logtalk = ("Logtalk", LOGTALK_CHECK[features] * unit) if features in LOGTALK_CHECK else None
        _timed(f"`check`, {features:,} features", "check", model, peer=logtalk)
        if logtalk:
            _timed(f"`check --strict`, {features:,} features", "check", model, "--strict")
            _timed(f"`check --data`, {features:,} features", "check", model, "--data", data)
            _timed(f"`fmt`, {features:,} features", "fmt", model)
            _timed(
                f"`repl`, one query, {features:,} features", "repl", model, text="selected(F).\n"
            )
            _timed(f"`apply`, 60 x {features:,}", "apply", model, data, "-o", folder / "kept.csv")
    exports = FIXTURES / "logtalk" / "exports"
    took = process_seconds(COMMAND, "check", exports)
    count = len(list(exports.iterdir()))
    pace = f"{count / took:.0f} models a second"
    row(f"`check`, a folder of {count} models", f"{took:.3f}", pace)


def _learning(folder: Path, unit: float) -> None:
    _first_run("wine", WINE)
    _first_run("2,000 x 100 CSV", _csv(folder, 2_000, 100), "--target", "class")

    digits, pixels = folder / "digits.csv", load_digits()
    frame = pl.DataFrame(pixels.data.astype(int))
    frame.with_columns(digit=pixels.target).write_csv(digits)
    everything = ",".join(frame.columns)
    run(COMMAND, "convert", digits, "--categorical", everything, "-o", folder / "digits.lgt")
    logtalk = ("Logtalk", LOGTALK_DIGITS * unit)
    _timed("`learn`, digits as a Logtalk object", "learn", folder / "digits.lgt", peer=logtalk)

    (X, y), tall, model = table("tall"), folder / "tall.csv", folder / "tall.pl"
    pl.DataFrame(X).with_columns(target=y).write_csv(tall)
    r = ("`fread` and praznik", process_seconds(peer.rscript(), "-e", FREAD, tall))
    _first_run("100,000 x 200 CSV", tall, "-k", 30, "--threads", 2, "-o", model, peer=r)
    _timed("`check --data`, 100,000 x 200 CSV", "check", model, "--data", tall)
    _timed("`apply`, 100,000 x 200 CSV", "apply", model, tall, "-o", folder / "kept.csv")


def _csv(folder: Path, rows: int, columns: int) -> Path:
    """Floats of six decimals, with the target first."""
    X = np.random.default_rng(0).normal(size=(rows, columns))
    path = folder / f"{rows}x{columns}.csv"
    frame = pl.DataFrame(X.round(6)).insert_column(0, pl.Series("class", X[:, :3].sum(1) > 0))
    frame.write_csv(path)
    return path
