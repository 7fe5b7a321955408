"""The flags that say how to take a dataset, and the notices that say how it was taken."""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..phrases import counted, listed, printable, setting
from . import reading
from .console import notify

if TYPE_CHECKING:
    from ..data.dataset import Dataset
    from ..data.sample import Decisions

_CHOICES = {
    "categorical": "take each value of these columns as a category",
    "continuous": "bin these columns",
    "ignore": "leave these columns out",
    "keep": "use these columns, even if the defaults would leave them out",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "Repeat a flag, or separate names with commas.")
    group.add_argument("--target", metavar="COL", help="the classes (default: the last column)")
    for keyword, meaning in _CHOICES.items():
        group.add_argument(f"--{keyword}", metavar="COL", action="append", help=meaning)
    group.add_argument("--object", metavar="NAME", help="which object of a Logtalk file to read")
    reading.add_arguments(parser)


def add_preparation(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--bins", type=int, metavar="N", help="bins for continuous columns (default: 10)")
    add("--target-bins", type=int, metavar="N", help="bin a numeric target")
    add("--missing", choices=("drop", "category"), help="drop such rows, or count it as a value")


def load(path: str, arguments: argparse.Namespace) -> "Dataset":
    from ..data.dataset import load_dataset

    choices = {keyword: getattr(arguments, keyword) for keyword in _CHOICES}
    settings = {**choices, **reading.keywords(arguments)}
    return load_dataset(path, target=arguments.target, name=arguments.object, **settings)


def report(features: Sequence[Any], decisions: "Decisions") -> None:
    """Say in a few lines what the defaults for tables decided."""
    for notice in decisions.notices:
        notify(notice)
    target = f"Target: {printable(decisions.target)}"
    assumed = f"{target} (the last column; {setting('target', 'COL')} names another)"
    notify(assumed if decisions.target_assumed else target)
    for kind, chosen in (("Continuous", True), ("Categorical", False)):
        pairs = zip(features, decisions.continuous.tolist(), strict=True)
        if names := [name for name, continuous in pairs if continuous == chosen]:
            notify(f"{kind}: {listed(names, most=4 if len(names) > 6 else 6)}")
    by_reason = defaultdict(list)
    for name, reason in decisions.left_out.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        remedy = "" if reason == "ignored" else f"; {setting('keep', names[:1])} overrides"
        notify(f"Left out: {listed(names)} ({reason}{remedy})")
    if decisions.missing:
        spellings = [f"{text or 'empty'} ({count:,})" for text, count in decisions.missing.items()]
        notify(f"Missing: {counted(sum(decisions.missing.values()), 'cell')}: {listed(spellings)}")
