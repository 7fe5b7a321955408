"""The `mrmr-logic` process."""

import gc
import os
import sys

INTERRUPTED = 130


def run() -> None:
    # Imports and terms make many objects and few cycles. The collector would walk them again and
    # again, and once more at exit.
    gc.set_threshold(200_000, 50, 50)
    # Nothing here multiplies matrices, and the threads that numpy starts for that spin for a while.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _replace_closed_streams()
    try:
        from .cli import main

        status = main()
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()
    sys.exit(status)


def _replace_closed_streams() -> None:
    """Python makes a closed stream None. Here input is empty, and notices go nowhere.

    Standard output is open only for reading, so that a result that is lost is an error.
    """
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")


if __name__ == "__main__":
    run()
