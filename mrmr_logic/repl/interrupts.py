"""Ctrl-C waits for an import to end: a half-imported numpy cannot be imported again."""

import contextlib
import signal
import threading
import traceback
from collections.abc import Iterator
from types import FrameType

_RETRY = 0.05  # seconds


@contextlib.contextmanager
def sparing_imports() -> Iterator[None]:
    previous = signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _interrupt(number: int, frame: FrameType | None) -> None:
    files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    if "<frozen importlib._bootstrap>" not in files:
        raise KeyboardInterrupt
    retry = threading.Timer(_RETRY, signal.raise_signal, [number])
    retry.daemon = True
    retry.start()
