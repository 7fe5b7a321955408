"""Reach a Dask cluster, or start one on this machine."""

import contextlib
import logging
import warnings
from collections.abc import Iterator
from typing import Any

from ..data.workers import Workers
from ..phrases import printable
from ..terms import Atom, Compound, PrologError

CONNECT_SECONDS = 3
WORKER_SECONDS = 30


@contextlib.contextmanager
def cluster_workers(client: Any, threads: int | None) -> Iterator[Workers]:
    """`client` is a Dask client, a scheduler's address, or `local`. What is opened is closed."""
    try:
        import distributed
    except ImportError:
        raise _fault(
            "dask", "a cluster needs Dask: install mrmr-logic with its dask extra"
        ) from None
    from .workers import DaskWorkers

    with contextlib.ExitStack() as stack:
        if isinstance(client, str):
            place = stack.enter_context(_local_cluster()) if client == "local" else client
            client = stack.enter_context(_connect(place))
        try:
            client.wait_for_workers(1, WORKER_SECONDS)
        except TimeoutError:
            raise _fault("workers", f"no worker has joined in {WORKER_SECONDS} seconds") from None
        # Columns travel inside their tasks, so that a lost worker's share can be made again.
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            yield DaskWorkers(client, threads)
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            cause = "workers keep dying, most likely for want of memory, or the scheduler is gone"
            raise _fault("workers", f"the cluster could not finish: {cause}") from error


def _local_cluster() -> Any:
    from distributed import LocalCluster

    return LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


def _connect(place: Any) -> Any:
    from distributed import Client

    try:
        return Client(place, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = f" ({error})" if isinstance(error, ValueError) else ""
        message = f"no Dask scheduler answers at {place}{cause}"
        raise _fault(str(place), printable(message)) from None


def _fault(culprit: str, message: str) -> PrologError:
    return PrologError(Compound("existence_error", (Atom("cluster"), Atom(culprit))), message)
