"""`diff`: say how two models differ."""

import argparse

from ..model.comparing import differences
from ..model.selector import load_selector
from .console import FINDING, FINE

EXAMPLES = """\
examples:
  mrmr-logic diff old.pl new.pl

exit status: 0 the same, 1 they differ, 2 a file that does not hold one valid model
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="MODEL", help="the model before each ->")
    parser.add_argument("second", metavar="MODEL", help="the model after it")


def run(arguments: argparse.Namespace) -> int:
    report = differences(load_selector(arguments.first), load_selector(arguments.second))
    print(*report or ["The models are the same."], sep="\n")
    return FINDING if report else FINE
