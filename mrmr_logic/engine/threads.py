"""Spread work over threads.

numba's own thread pools either abort when two threads enter them or do not survive `fork`, and
users do both. A plain pool over kernels that release the interpreter lock has neither fault.
"""

import functools
import math
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from ..progress import report, tracked

Item = TypeVar("Item")
Result = TypeVar("Result")

# Handing work to a thread costs about as much as reading this many cells one by one.
_CELLS_A_THREAD = 400_000
# Work that has been shared out already is not shared again.
_is_shared = ContextVar("is_shared", default=False)


def thread_count(asked: int | None) -> int:
    """The number of threads to use: those asked for, or else one for each available core."""
    if asked:
        return asked
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worth(threads: int, cells: int) -> int:
    """How many of the threads are worth waking for a job over so many cells."""
    return 1 if _is_shared.get() else min(threads, 1 + cells // _CELLS_A_THREAD)


def shares(count: int, parts: int) -> list[slice]:
    """`range(count)` in at most so many even, non-empty slices. The first is the largest."""
    parts = min(parts, count)
    bounds = [0] + [math.ceil(count * part / parts) for part in range(1, parts + 1)]
    return list(map(slice, bounds, bounds[1:]))


def spread(
    work: Callable[[Item], Result], items: Sequence[Item], threads: int, activity: str = ""
) -> list[Result]:
    """`work` of each item, in order. The calling thread takes its share of the items."""
    if threads == 1 or len(items) < 2 or _is_shared.get():
        return [work(item) for item in (tracked(items, activity) if activity else items)]
    waiting = deque(enumerate(items))
    results: dict[int, Result] = {}

    def drain() -> None:
        _is_shared.set(True)
        while True:
            try:
                index, item = waiting.popleft()
            except IndexError:
                return
            results[index] = work(item)
            if activity:
                report(activity, len(results), len(items))

    try:
        helpers = [
            _pool().submit(copy_context().run, drain) for _ in range(min(threads, len(items)) - 1)
        ]
    except RuntimeError:  # Pools close when the main thread ends, though others may work on.
        helpers = []
    try:
        copy_context().run(drain)
    finally:
        waiting.clear()  # After Ctrl-C or an error, the helpers start nothing more.
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [results[index] for index in range(len(items))]


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="mrmr-logic")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)
