"""Ctrl-C stops the work on an entry, and can break nothing else."""

import contextlib
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from types import FrameType

# Ctrl-C waits for these. A half-imported numpy cannot be imported again, and LLVM's callbacks
# swallow exceptions.
_FRAGILE = ("<frozen importlib._bootstrap>", "llvmlite")
_RETRY = 0.05  # seconds


@contextlib.contextmanager
def interrupting_only(work: Callable[..., object]) -> Iterator[None]:
    """Raise `KeyboardInterrupt` only inside calls of `work`, whose caller can then catch it."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        running = [each.f_code for each, _ in traceback.walk_stack(frame)]
        if work.__code__ not in running:
            return
        if not any(name in code.co_filename for code in running for name in _FRAGILE):
            raise KeyboardInterrupt
        retry = threading.Timer(_RETRY, signal.raise_signal, [number])
        retry.daemon = True
        retry.start()

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
