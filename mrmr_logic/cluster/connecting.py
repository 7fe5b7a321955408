"""Reach a Dask cluster, or start one on this machine."""

import contextlib
import logging
import signal
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import resource_tracker
from typing import Any

from ..data.workers import Workers
from ..phrases import printable
from ..terms import PrologError, existence_error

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
            place = _local_cluster(stack) if client == "local" else client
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


def _local_cluster(stack: contextlib.ExitStack) -> Any:
    """It starts in a thread, so that Ctrl-C never leaves it half made, which Dask cannot close."""
    with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
        return starter.submit(lambda: stack.enter_context(_start())).result()


def _block_interrupts() -> None:
    """The workers inherit this thread's mask, and so leave Ctrl-C to their client."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its start would lift the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _start() -> Any:
    import dask.config
    from distributed import LocalCluster

    # Dask opens its HTTP ports even without a dashboard, so they are left with nothing to serve.
    routes = {f"distributed.{server}.http.routes": () for server in ("scheduler", "worker")}
    try:
        with dask.config.set(routes):
            return LocalCluster(
                host="127.0.0.1",
                scheduler_port=0,
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                worker_dashboard_address=None,
                memory_limit=0,  # Spilling copies a shard, and every step needs them all.
                silence_logs=logging.CRITICAL,
            )
    except RuntimeError as error:
        advice = 'a script must keep its work under if __name__ == "__main__"'
        raise _fault("local", f"the local cluster did not start; {advice}") from error


def _connect(place: Any) -> Any:
    from distributed import Client

    try:
        return Client(place, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = f" ({error})" if isinstance(error, ValueError) else ""
        message = f"no Dask scheduler answers at {place}{cause}"
        raise _fault(str(place), printable(message)) from None


def _fault(culprit: str, message: str) -> PrologError:
    return existence_error("cluster", culprit, message)
