"""Against a real cluster of worker processes, on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import numpy as np
import polars as pl
import psutil
import pytest
from distributed import Client, LocalCluster

import mrmr_logic as ml
from mrmr_logic import progress
from mrmr_logic.cli import main
from mrmr_logic.cluster import cluster_workers
from mrmr_logic.data.sample import Request
from mrmr_logic.engine.bins import Binning
from mrmr_logic.model.exporting import export_text
from mrmr_logic.selection.criteria import CRITERIA
from tests.recorded import LOGTALK, WINE


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Gaps, an identifier and a lopsided column lie in different workers' shares."""
    random = np.random.default_rng(0)
    X = random.normal(size=(600, 40))
    y = (X[:, 2] + X[:, 21] * X[:, 38] > 0).astype(int)
    X[random.random(600) < 0.05, 1] = X[random.random(600) < 0.05, 39] = np.nan
    X[:, 20], X[30:, 35], X[:, 30] = np.arange(600), 999, X[:, 2]
    path = tmp_path_factory.mktemp("cluster") / "table.parquet"
    colour = np.array(["red", "green", "blue"])[(y + random.integers(2, size=600))]
    pl.DataFrame(X).with_columns(colour=colour, target=y).write_parquet(path)
    return ml.load_dataset(path)


@pytest.fixture(scope="module")
def cluster():
    keywords = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **keywords) as cluster, Client(cluster) as client:
        yield cluster, client


def scaled(cluster, count):
    cluster, client = cluster
    cluster.scale(count)
    client.wait_for_workers(count, 60)
    assert len(client.nthreads()) == count
    return client


def export(data, **keywords):
    return export_text(data, ml.learn(data, **keywords), "selector")


@pytest.mark.parametrize("criterion", [*CRITERIA, "nmi"])
@pytest.mark.parametrize("workers", [1, 2, 3], scope="module")
def test_the_export_is_that_of_one_machine(cluster, table, workers, criterion):
    keywords = {"criterion": criterion, "k": None if criterion == "nmi" else 4}
    assert export(table, client=scaled(cluster, workers), **keywords) == export(table, **keywords)


@pytest.mark.parametrize("path", [WINE, LOGTALK / "datasets" / "mixed.lgt"])
def test_other_formats_are_read_here_and_sent(cluster, path):
    data = ml.load_dataset(path)
    assert export(data, client=scaled(cluster, 3), k=3) == export(data, k=3)


@pytest.mark.parametrize("victims", [1, 3])
def test_workers_killed_in_mid_run_change_nothing(cluster, table, victims):
    client, killed = scaled(cluster, 3), []

    def kill(activity, done, _):
        if (activity, done) == ("Selecting", 3):
            held, pids = client.has_what(), client.run(os.getpid)
            for address in sorted(held, key=lambda each: not held[each])[:victims]:
                killed.append(pids[address])
                os.kill(pids[address], signal.SIGKILL)

    with progress.observed(kill):
        survived = export(table, client=client, k=6)
    assert len(killed) == victims
    assert survived == export(table, k=6)


def test_a_worker_killed_while_it_reads_changes_nothing(cluster, table):
    def die_on_reading():
        from mrmr_logic.data import blocks

        blocks.discretize = lambda *_: os.kill(os.getpid(), signal.SIGKILL)

    client = scaled(cluster, 3)
    victim = min(client.nthreads())
    client.run(die_on_reading, workers=[victim])
    assert export(table, client=client, k=4) == export(table, k=4)
    assert victim not in client.nthreads()


def test_runs_can_share_a_client_and_leave_nothing_on_its_workers(cluster, table):
    client, criteria = scaled(cluster, 3), ["mrmr", "cmim", "jmi"]
    with ThreadPoolExecutor(3) as pool:
        found = pool.map(lambda name: export(table, client=client, criterion=name, k=4), criteria)
    assert list(found) == [export(table, criterion=name, k=4) for name in criteria]
    deadline = time.monotonic() + 30
    while any(client.has_what().values()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(client.has_what().values())


def test_there_may_be_more_workers_than_columns(cluster, tmp_path):
    path = tmp_path / "narrow.parquet"
    colours = ["red", "blue", None, "red", "blue", "blue"] * 5
    pl.DataFrame({"colour": colours, "target": [0, 1] * 15}).write_parquet(path)
    data = ml.load_dataset(path)
    assert export(data, client=scaled(cluster, 3)) == export(data)


def test_questions_go_to_a_shard_and_never_bring_it_to_them(cluster, table):
    client = scaled(cluster, 3)
    with cluster_workers(client, None) as workers:
        engine, _ = workers.load(table.sample(Request(Binning("equal_width", 4)), workers))
        shard = engine._shards[0]
        client.gather([engine._ask(shard, "variable", 0) for _ in range(30)])
        assert len(client.who_has([shard.held])[shard.held.key]) == 1


def test_an_address_where_no_scheduler_answers_is_named(capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert main(["learn", str(WINE), "--cluster", address]) == 2
    assert capsys.readouterr().err.endswith(f"no Dask scheduler answers at {address}\n")


def test_a_local_cluster_listens_on_loopback_only_and_serves_no_pages():
    def listening():
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = (each for process in family for each in process.net_connections())
        return {each.laddr for each in sockets if each.status == "LISTEN"}

    before = listening()
    with cluster_workers("local", None) as workers:
        assert {address.ip for address in listening() - before} == {"127.0.0.1"}
        port = workers._client.scheduler_info()["services"]["dashboard"]
        with contextlib.closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", "/info/main/workers.html")
            assert connection.getresponse().status == 404


def test_a_refusal_on_a_worker_names_the_flag(cluster, tmp_path, capsys):
    path = tmp_path / "commas.parquet"
    pl.DataFrame({"price": ["1,234", "2,345"] * 9, "target": [0, 1] * 9}).write_parquet(path)
    assert main(["learn", str(path), "--cluster", cluster[0].scheduler_address]) == 2
    assert "say which with --decimal" in capsys.readouterr().err


INTERRUPTED_RUN = f"""
import os, signal, sys, time
from mrmr_logic.__main__ import run
from mrmr_logic.cluster.engine import ClusterEngine

signal.signal(signal.SIGINT, signal.default_int_handler)
ClusterEngine.measure_each = lambda *_: os.killpg(0, signal.SIGINT) or time.sleep(60)
sys.argv[1:] = ["learn", {str(WINE)!r}, "--cluster", "local"]
run()
"""


def test_ctrl_c_ends_a_local_cluster_without_a_traceback():
    command = [sys.executable, "-c", INTERRUPTED_RUN]
    run = subprocess.run(command, capture_output=True, start_new_session=True, timeout=120)
    assert run.returncode == 130
    assert b"Traceback" not in run.stderr
