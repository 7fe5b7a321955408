"""The `mrmr-logic` process."""

import gc
import os
import sys


def run() -> None:
    # Imports and terms make many objects and few cycles. The collector would walk them again and
    # again, and once more at exit.
    gc.set_threshold(200_000, 50, 50)
    # Nothing here multiplies matrices, and the threads that numpy starts for that spin for a while.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from .cli import main

        status = main()
    except KeyboardInterrupt:
        status = 130
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
