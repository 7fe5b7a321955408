"""Say what a command is waiting for: the compiler, or long work."""

import contextlib
import importlib
import sys
import threading
from collections.abc import Iterator

from .. import progress
from ..terms import NIL
from .console import notify

_PATIENCE = 1.0  # Seconds of work before a progress bar appears.


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    notices = ["Compiling the kernels for this kind of data; later runs start at once."]
    head_start = threading.Thread(target=_get_ready)
    with _progress_bar() if sys.stderr.isatty() else contextlib.nullcontext() as draw:

        def observe(activity: str, done: int, total: int) -> None:
            if activity == progress.COMPILING and notices:
                notify(notices.pop())
            if activity == progress.PARSING and head_start.ident is None:
                head_start.start()
            elif activity == progress.PARSING:
                head_start.join()
            if draw:
                draw(activity, done, total)

        with progress.observed(observe):
            yield


def _get_ready() -> None:
    """Load the engine and the rules. polars parses without the interpreter lock, which is idle."""
    from .. import rules

    importlib.import_module("..model.learning", __package__)
    rules.check_options(NIL)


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
