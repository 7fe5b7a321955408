"""`convert`: write a table as a Logtalk dataset object."""

import argparse

from ..terms import NIL
from . import datasets
from .console import FINE, notify, refuse_overwriting
from .waiting import waiting

EXAMPLES = """\
Any options that the object needs to give the table's model are printed, as a Prolog list.

examples:
  mrmr-logic convert wine.csv --target class -o wine.lgt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="CSV, TSV, Parquet, xlsx, or - for stdin")
    parser.add_argument("-o", "--output", metavar="FILE.lgt", required=True, help="where to write")
    datasets.add_preparation(parser)
    datasets.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..model.converting import convert

    refuse_overwriting(arguments.output, arguments.data, arguments.labels)
    keywords = {name: getattr(arguments, name) for name in ("bins", "target_bins", "missing")}
    with waiting():
        data = datasets.load(arguments.data, arguments)
        sample, options = convert(data, arguments.output, **keywords)
    if sample.decisions:
        datasets.report(sample.features, sample.decisions)
    if options != NIL:
        notify("To learn the same model from the object, pass these options:")
        print(options)
    return FINE
