"""Say what a command is waiting for: the compiler, or long work."""

import contextlib
import sys
import threading
from collections.abc import Iterator

from .. import progress
from .console import notify

_PATIENCE = 1.0  # Seconds of work before a progress bar appears.


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    notices = ["Compiling the kernels for this kind of data; later runs start at once."]
    with _progress_bar() if sys.stderr.isatty() else contextlib.nullcontext() as draw:

        def observe(activity: str, done: int, total: int) -> None:
            if activity == progress.COMPILING and notices:
                notify(notices.pop())
            if draw:
                draw(activity, done, total)

        with progress.observed(observe):
            yield


@contextlib.contextmanager
def _progress_bar() -> Iterator[progress.Observer]:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task = bar.add_task("Reading", total=None)

    def draw(activity: str, done: int, total: int) -> None:
        if activity != bar.tasks[0].description:
            bar.reset(task, description=activity)
        bar.update(task, completed=done, total=total)

    timer = threading.Timer(_PATIENCE, bar.start)
    timer.start()
    try:
        yield draw
    finally:
        timer.cancel()
        timer.join()
        bar.stop()
