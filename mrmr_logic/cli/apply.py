"""`apply`: drop from a table the features that a model passed over."""

import argparse
import contextlib
import sys

from ..output import replacing
from ..phrases import counted
from . import reading
from .console import FINE, notify, refuse_overwriting
from .waiting import waiting

EXAMPLES = """\
examples:
  mrmr-logic apply wine.pl wine.csv -o smaller.csv
  mrmr-logic apply genes.pl expression.tsv --transpose -o selected.tsv.gz
"""
# `apply` copies cells without typing them, so of the reading flags only these change its result.
_LAYOUT = ("header", "skip", "encoding", "separator", "sheet", "transpose")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model file")
    parser.add_argument("data", metavar="DATA", help="a table file, or - for standard input")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a .csv, .tsv, .csv.gz, .parquet or .xlsx file (default: text on standard output)",
    )
    reading.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..data.dataset import LOGTALK_SUFFIXES
    from ..data.faults import fault
    from ..data.files.dropping import drop_features
    from ..data.files.source import open_source
    from ..model.selector import load_selector

    refuse_overwriting(arguments.output, arguments.data, arguments.model)
    model = load_selector(arguments.model)
    if arguments.data.lower().removesuffix(".gz").endswith(LOGTALK_SUFFIXES):
        message = "this is a Logtalk dataset; apply takes a CSV, TSV, Parquet or .xlsx table"
        raise fault("format", message, arguments.data)
    selected = [str(name) for name in model.selected_features]
    features = [str(name) for name, _ in model.feature_scores]
    layout = {key: value for key, value in reading.keywords(arguments).items() if key in _LAYOUT}
    source = open_source(arguments.data)
    name = arguments.output or "-"
    with contextlib.ExitStack() as stack:
        if name == "-":
            file = sys.stdout.buffer
        else:
            stack.enter_context(waiting())
            file = stack.enter_context(replacing(name))
        dropped, notices = drop_features(source, file, name, selected, features, **layout)
    for notice in notices:
        notify(notice)
    notify(f"Kept {counted(len(selected), 'selected feature')}, and dropped {dropped:,}.")
    return FINE
