"""`show`: print a model as a table or as JSON, and plot it."""

import argparse

from ..model.plotting import FORMATS, plot
from ..model.selector import load_selector
from ..model.summary import json_text, text_table
from .console import FINE, refuse_overwriting

EXAMPLES = """\
examples:
  mrmr-logic show wine.pl
  mrmr-logic show wine.pl --json
  mrmr-logic show wine.pl --plot wine.png
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file that holds one valid model")
    add("--json", action="store_true", help="print the model as JSON, with every feature's score")
    add("--plot", metavar="FILE", help=f"also draw each step, as {', '.join(FORMATS)}")


def run(arguments: argparse.Namespace) -> int:
    refuse_overwriting(arguments.plot, arguments.model)
    model = load_selector(arguments.model)
    if arguments.plot is not None:
        plot(model, arguments.plot)
    print(json_text(model) if arguments.json else text_table(model))
    return FINE
