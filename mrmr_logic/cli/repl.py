"""`repl`: query models and datasets at a Prolog-style prompt."""

import argparse
import functools

from .. import repl
from ..repl.loading import load
from ..terms import PrologError
from . import datasets
from .console import FINE, UNUSABLE, complain, notify, refuse_overwriting
from .waiting import waiting

EXAMPLES = """\
examples:
  mrmr-logic repl wine.pl
  mrmr-logic repl wine.pl wine.csv --target class policy.dl
  echo 'selected(F).' | mrmr-logic repl wine.pl

exit status: 0, or 2 if one of the FILEs could not be loaded
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a model, a dataset or rules")
    datasets.add_preparation(parser)
    datasets.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    host = repl.Host(complain, notify, waiting, datasets.report, refuse_overwriting)
    preparation = {name: getattr(arguments, name) for name in ("bins", "target_bins", "missing")}
    space, status = repl.Workspace(host, preparation), FINE
    for file in arguments.files:
        try:
            load(space, file, functools.partial(datasets.load, file, arguments))
        except (PrologError, OSError) as error:
            complain(error)
            status = UNUSABLE
    repl.run(space)
    return status
