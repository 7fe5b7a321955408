"""`check`: validate model files, and explain each fault."""

import argparse
import errno
import os
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.checking import load_policy, violations
from ..model.finding import FoundModel, parse_models, read_models
from ..phrases import printable
from ..terms import PROLOG_SUFFIXES, PrologError, Term, decode
from . import datasets
from .console import FINDING, FINE, UNUSABLE, complain, describe

if TYPE_CHECKING:
    from ..data.dataset import Dataset

EXAMPLES = """\
examples:
  mrmr-logic check wine.pl
  mrmr-logic check models/ --strict --rules policy.dl
  mrmr-logic check wine.pl --data wine.csv --target class
  cat wine.pl | mrmr-logic check - --json

exit status: 0 all valid, 1 a violation, 2 a file that cannot be read or holds no model
"""
STANDARD_INPUT = "<stdin>"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a model file, a folder to search for .pl files, or - for standard input",
    )
    parser.add_argument(
        "--data",
        help="audit each model against its data: a dataset, or a folder of them",
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="also refuse valid models that no learning run could produce",
    )
    parser.add_argument(
        "--rules",
        action="append",
        metavar="POLICY",
        help="also apply your own Datalog rules (may be repeated)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each model")
    datasets.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.data is None:
        return _check(arguments)
    from .waiting import waiting

    with waiting():
        return _check(arguments)


def _check(arguments: argparse.Namespace) -> int:
    policy = load_policy(*arguments.rules) if arguments.rules else None
    data_for = _pairing(arguments)

    def check_file(path: str) -> int:
        try:
            models = _models(path)
        except (PrologError, OSError) as error:
            return _give_up(STANDARD_INPUT if path == "-" else path, error, arguments.json)
        return max(check_model(model, has_company=len(models) > 1) for model in models)

    def check_model(model: FoundModel, has_company: bool) -> int:
        file, line, _ = model.place
        try:
            found = violations(model, data_for(model), strict=arguments.strict, rules=policy)
        except (PrologError, OSError) as error:
            return _give_up(file, error, arguments.json)
        if arguments.json:
            listed = [violation._asdict() for violation in found]
            _print_json(file=file, line=line, valid=not found, violations=listed)
        else:
            name = f"{file}:{line}" if has_company else f"{file}"
            print("\n".join(map(str, found)) or f"{printable(name)}: valid")
        return FINDING if found else FINE

    return max(check_file(file) for path in arguments.paths for file in _files(path))


def _pairing(arguments: argparse.Namespace) -> Callable[[FoundModel], "Dataset | None"]:
    """What gives the dataset, if any, against which to audit a model."""
    if arguments.data is None or not Path(arguments.data).is_dir():
        data = None if arguments.data is None else datasets.load(arguments.data, arguments)
        return lambda _: data
    from ..data.pairing import dataset_file

    @lru_cache(4)
    def load(name: Term | None) -> "Dataset":
        return datasets.load(str(dataset_file(Path(arguments.data), name)), arguments)

    return lambda model: load(model.claimed("dataset"))


def _files(path: str) -> list[str]:
    """The term files under a folder. What cannot be searched is kept, to be reported later."""
    if path == "-" or not Path(path).is_dir():
        return [path]
    return sorted(_search(path)) or [path]


def _search(top: str) -> Iterator[str]:
    closed: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.lower().endswith(PROLOG_SUFFIXES) and not name.startswith("."):
                yield str(Path(folder, name))
    yield from (error.filename for error in closed)


def _models(path: str) -> list[FoundModel]:
    if path == "-":
        return parse_models(decode(sys.stdin.buffer.read(), STANDARD_INPUT), STANDARD_INPUT)
    try:
        return read_models(path)
    except IsADirectoryError:
        raise OSError(errno.ENOENT, "this folder holds no .pl file", path) from None


def _give_up(file: str | None, error: Exception, as_json: bool) -> int:
    complain(error)
    if as_json:
        _print_json(file=file, valid=False, violations=[], error=describe(error))
    return UNUSABLE


def _print_json(**fields: object) -> None:
    import json

    print(json.dumps(fields))
