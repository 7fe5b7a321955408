"""Say what a command is waiting for: the compiler, or long work."""

import contextlib
import sys
import threading
from collections.abc import Iterator

from ..progress import observer
from .console import notify

_PATIENCE = 1.0  # Seconds of work before a progress bar appears.


@contextlib.contextmanager
def waiting() -> Iterator[None]:
    from ..engine.compiling import announcing

    notice = "Compiling the kernels for this kind of data; later runs start at once."
    bar = _progress_bar() if sys.stderr.isatty() else contextlib.nullcontext()
    with announcing(lambda: notify(notice)), bar:
        yield


@contextlib.contextmanager
def _progress_bar() -> Iterator[None]:
    from rich.console import Console
    from rich.progress import Progress

    progress = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = progress.add_task("Reading", total=None)

    def update(activity: str, done: int, total: int) -> None:
        if activity != progress.tasks[0].description:
            progress.reset(task, description=activity)
        progress.update(task, completed=done, total=total)

    token, timer = observer.set(update), threading.Timer(_PATIENCE, progress.start)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        progress.stop()
        observer.reset(token)
