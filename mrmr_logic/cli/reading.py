"""The flags that say how to read a table file, for every command that reads one."""

import argparse
from typing import Any

_EITHER = argparse.BooleanOptionalAction
_FLAGS: dict[str, dict[str, Any]] = {
    "header": {"action": _EITHER, "help": "whether the first row holds the column names"},
    "skip": {"type": int, "metavar": "N", "help": "the number of lines above the table"},
    "separator": {"metavar": "CHAR", "help": "what separates cells: a character, or tab"},
    "encoding": {"metavar": "NAME", "help": "the text's encoding, such as cp1252"},
    "decimal": {"metavar": "MARK", "help": "the decimal mark, a point or a comma"},
    "day_first": {"action": _EITHER, "help": "whether 01/02/2024 is the first of February"},
    "na": {
        "action": "append",
        "metavar": "TEXT",
        "help": "a spelling of a missing value, in place of NA, NaN, ? and null; may be repeated",
    },
    "sheet": {"metavar": "NAME", "help": "the workbook's sheet, by name or by number from 1"},
    "transpose": {"action": "store_true", "help": "features are in rows, and samples in columns"},
    "labels": {"metavar": "FILE", "help": "the classes, in order or beside the samples' names"},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a table", "Most files need none of these.")
    for keyword, details in _FLAGS.items():
        group.add_argument(f"--{keyword.replace('_', '-')}", default=None, **details)


def keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """The flags that were given, as keywords for `read_table`."""
    values = {keyword: getattr(arguments, keyword) for keyword in _FLAGS}
    return {keyword: value for keyword, value in values.items() if value is not None}
