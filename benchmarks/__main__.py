"""Run the benchmarks, and print their tables as Markdown."""

import argparse
import tempfile
from pathlib import Path

from . import commands, criteria, larger_than_memory, madelon
from .shapes import SHAPES

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument(
        "suites", nargs="*", help="criteria, commands (the default), large, madelon"
    )
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stretch", type=float, default=1, help="more rows and fewer columns")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        suites = {
            "criteria": lambda: criteria.report(
                arguments.shapes, arguments.seed, arguments.stretch
            ),
            "commands": lambda: commands.report(Path(folder)),
            "large": lambda: larger_than_memory.report(Path(folder)),
            "madelon": madelon.report,
        }
        for name in arguments.suites or ("criteria", "commands"):
            suites[name]()
