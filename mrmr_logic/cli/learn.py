"""`learn`: select features, print them, and export the model."""

import argparse
from typing import TYPE_CHECKING

from ..phrases import counted, listed, setting
from . import datasets
from .console import FINE, notify, refuse_overwriting
from .waiting import waiting

if TYPE_CHECKING:
    from ..model.selector import Selector

EXAMPLES = """\
examples:
  mrmr-logic learn wine.csv --target class -k 5 -o wine.pl
  mrmr-logic learn wine.lgt --options '[selection_strategy(positive_mid)]'
  mrmr-logic learn passengers.xlsx --target survived --missing category --criterion jmi
  mrmr-logic learn genes.tsv --transpose --labels classes.tsv --bins 3
  mrmr-logic learn clicks.parquet --target clicked --cluster local
"""
_CRITERIA = "mrmr (the default), mim, cmim, cmi, jmi, jmi3, disr, jmim, njmim, jim or nmi"
_KEYWORDS = ("k", "criterion", "bins", "forced", "missing", "target_bins", "threshold", "threads")
_FEW_ROWS = 110


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help="CSV, TSV, Parquet, xlsx, a Logtalk object, or - for stdin")
    add("-k", type=int, metavar="N", help="how many features to select (default: 10)")
    add("--criterion", metavar="NAME", help=_CRITERIA)
    add("--threshold", type=float, metavar="T", help="the NMI that a feature must exceed (nmi)")
    add("--forced", metavar="COL", action="append", help="pick this feature first; repeatable")
    add("--options", metavar="LIST", help="a Prolog list of options, as in Logtalk")
    datasets.add_preparation(parser)
    add("-o", "--output", metavar="FILE", help="export the model to this file")
    add("--functor", default="selector", metavar="F", help="the name of the exported fact")
    add("--json", action="store_true", help="print the result as JSON")
    add("--threads", type=int, metavar="N", help="how many threads to use (default: all cores)")
    add("--cluster", metavar="local|ADDRESS", help="hold the columns on Dask workers")
    datasets.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..model.exporting import export_to_file
    from ..model.summary import json_text, text_table

    refuse_overwriting(arguments.output, arguments.data, arguments.labels)
    keywords = {keyword: getattr(arguments, keyword) for keyword in _KEYWORDS}
    with waiting():
        data = datasets.load(arguments.data, arguments)
        from ..model.learning import learn

        model = learn(data, arguments.options, client=arguments.cluster, **keywords)
    _advise(model, default_bins=arguments.bins is None and arguments.options is None)
    if arguments.output:
        export_to_file(data, model, arguments.functor, arguments.output)
    print(json_text(model) if arguments.json else text_table(model))
    return FINE


def _advise(model: "Selector", *, default_bins: bool) -> None:
    record, training = model.record, model.training
    if not training or not training.decisions:
        return
    datasets.report(record.features, training.decisions)
    if training.refined:
        notify(f"Given more bins, as nearly all their values are equal: {listed(training.refined)}")
    if training.classes == 1:
        notify("The target has only one class, so no feature can tell anything about it.")
    if default_bins and record.usable_count <= _FEW_ROWS and training.decisions.continuous.any():
        rows = counted(record.usable_count, "row")
        notify(f"With {rows}, chance swamps ten bins: try {setting('bins', 3)}.")
