"""How things are timed and reported."""

import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

COMMAND = Path(sys.executable).with_name("mrmr-logic")


def seconds(work: Callable[[], object]) -> float:
    """The median of as many runs as `praznik.R` would make, after one to warm up."""
    work()
    times: list[float] = []
    while (len(times) < 200 and sum(times) < 1) or (len(times) < 3 and sum(times) < 10):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that a warm run of `work` allocates at once, through Python, numpy or numba."""
    work()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run(*command: object, text: str = "", **environment: str) -> None:
    """Run a process with compiled bytecode, as an installed program has."""
    subprocess.run(
        list(map(str, command)),
        input=text.encode(),
        capture_output=True,
        check=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "", **environment},
    )


def process_seconds(*command: object, text: str = "") -> float:
    return seconds(lambda: run(*command, text=text))


def process_peak(*command: object) -> int:
    """A process's peak resident bytes. Its parent is small, since a child inherits the peak."""
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return 1024 * int(subprocess.check_output([sys.executable, "-c", parent, *map(str, command)]))


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
