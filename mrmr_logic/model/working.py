"""Choose where a run's columns are held: in this process, or on a Dask cluster."""

import contextlib
from collections.abc import Iterator
from numbers import Integral
from typing import Any

from ..data.workers import ThisProcess, Workers
from ..engine.threads import thread_count
from ..phrases import setting
from ..terms import domain_error


def check_threads(threads: int | None) -> None:
    if threads is not None and not (isinstance(threads, Integral) and threads >= 0):
        message = f"{setting('threads', threads)} must be a count, or 0 for all cores"
        raise domain_error("threads", str(threads), message)


@contextlib.contextmanager
def working(threads: int | None = None, client: Any = None) -> Iterator[Workers]:
    check_threads(threads)
    if client is None:
        yield ThisProcess(thread_count(threads))
        return
    from ..cluster import cluster_workers

    with cluster_workers(client, threads) as workers:
        yield workers
