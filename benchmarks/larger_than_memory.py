"""A Parquet table that is, as floats, three times the memory allowed: alone, and on a cluster."""

import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, LocalCluster

import mrmr_logic as ml
from mrmr_logic import progress

from .measuring import COMMAND, header, row, run

ROWS, COLUMNS, K = 500_000, 2_000, 50
ALLOWED = ROWS * COLUMNS * 8 // 3
_GROUP_ROWS = 50_000


def report(folder: Path) -> None:
    path = _table(folder / "large.parquet")
    print(f"\n{ROWS:,} x {COLUMNS:,}, k = {K}, {ALLOWED / 1e6:,.0f} MB allowed")
    header("run", "seconds", "peak MB", "seconds a step", "kB sent a step")
    for title, flags in (("the command", ()), ("with `--cluster local`", ("--cluster", "local"))):
        start = time.perf_counter()
        with _watched() as peaks:
            run(COMMAND, "learn", path, "-k", K, *flags)
        row(title, f"{time.perf_counter() - start:.1f}", f"{max(peaks) / 1e6:,.0f}", "", "")
    # As under `--cluster local`, Dask does not spill. `_watched` fails a run that takes too much.
    limits = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": 0}
    local = LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **limits)
    with local, Client(local) as client:
        _on_cluster(path, client)


def _on_cluster(path: Path, client: Client) -> None:
    steps = []

    def note(activity: str, *_: int) -> None:
        if activity == "Selecting":
            loopback = psutil.net_io_counters(pernic=True)["lo"]
            steps.append((time.perf_counter(), loopback.bytes_sent))

    start = time.perf_counter()
    with _watched() as peaks, progress.observed(note):
        ml.learn(ml.load_dataset(path), k=K, client=client)
    took, (pace, sent) = time.perf_counter() - start, np.median(np.diff(steps, axis=0), axis=0)
    peak = f"{max(peaks) / 1e6:,.0f}"
    row("two running workers", f"{took:.1f}", peak, f"{pace:.3f}", f"{sent / 1e3:,.0f}")


@contextlib.contextmanager
def _watched() -> Iterator[list[int]]:
    """Sample the memory of all child processes together, less the file pages that they map."""
    peaks, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            with contextlib.suppress(psutil.NoSuchProcess):
                memories = [
                    child.memory_info() for child in psutil.Process().children(recursive=True)
                ]
                peaks.append(sum(memory.rss - memory.shared for memory in memories))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()
    if max(peaks) > ALLOWED:
        raise SystemExit(f"The run took {max(peaks) / 1e6:,.0f} MB, which is more than allowed.")


def _table(path: Path) -> Path:
    random, names = np.random.default_rng(0), [f"x{at}" for at in range(COLUMNS)]
    schema = pa.schema([*((name, pa.float64()) for name in names), ("target", pa.bool_())])
    with pq.ParquetWriter(path, schema, use_dictionary=False) as writer:
        for _ in range(ROWS // _GROUP_ROWS):
            X = random.normal(size=(COLUMNS, _GROUP_ROWS))
            writer.write_table(pa.table([*X, X[:: COLUMNS // 10].sum(0) > 0], schema=schema))
    return path
