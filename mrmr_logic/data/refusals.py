"""Why a table cannot be used as it stands, and what would settle it."""

from collections.abc import Sequence

import numpy as np

from ..engine.arrays import Array
from ..phrases import counted, hint, listed, printable, setting
from ..terms import PrologError, domain_error
from .survey import LARGEST_NUMBER
from .table import Block, Table


def _refusal(table: Table, kind: str, culprit: object, message: str) -> PrologError:
    place = f"{printable(table.file)}: " if table.file else ""
    return domain_error(kind, culprit, place + message)


def _the_target(name: str) -> str:
    """Classes that come without a name are called `target`, which needs no saying twice."""
    return "the target" if name == "target" else f"the target {printable(name)}"


def _either(remedies: Sequence[str]) -> str:
    *others, last = remedies
    return f"{', '.join(others)}, or {last}" if others else last


def unknown_column(table: Table, name: str, keyword: str) -> PrologError:
    asked = setting(keyword, name if keyword == "target" else [name])
    advice = hint(name, table.names) or f"; the columns are {listed(table.names)}"
    # The cause may be the encoding, the sheet or the header row that the reader chose.
    reading = "".join(f" ({notice})" for notice in table.notices)
    return _refusal(table, "unknown_column", name, f"{asked} names no column{advice}{reading}")


def target_is_feature(table: Table, name: str) -> PrologError:
    message = (
        f"the last column, {printable(name)}, is a feature of the model; "
        f"name the target with {setting('target', 'COLUMN')}"
    )
    return _refusal(table, "target", name, message)


def contradiction(table: Table, name: str, first: str, second: str) -> PrologError:
    message = f"{printable(name)} is named by both {first} and {second}"
    return _refusal(table, "consistent_columns", name, message)


def two_targets(table: Table, name: str) -> PrologError:
    message = f"both y and {setting('target', name)} give the classes; leave out one of them"
    return _refusal(table, "target", name, message)


def unequal_lengths(table: Table, labels: int) -> PrologError:
    message = f"X has {counted(table.rows, 'row')}, but y has {counted(labels, 'value')}"
    return _refusal(table, "target_length", labels, message)


def not_a_number(table: Table, column: Block) -> PrologError:
    """Name the first word or infinity in a column that has to be numbers."""
    name, cells = table.names[column.columns[0]], column.values[:, 0]
    if column.labels is None:
        row = int(np.isinf(cells).argmax())
        value = cells[row].item()
    else:
        odd = [isinstance(label, str) or abs(label) >= LARGEST_NUMBER for label in column.labels]
        row = int(np.array([*odd, False])[cells].argmax())
        value = column.labels[cells[row]]
    remedies = [setting("categorical", [name]), setting("ignore", [name])]
    if isinstance(value, str):
        remedies.insert(0, f"{setting('na', [value])} if it means missing")
    message = (
        f"{table.locate(row)}: column {printable(name)} is to be read as numbers, but holds "
        f"{printable(str(value))[:60]}; correct it, or use {', or '.join(remedies)}"
    )
    return _refusal(table, "number", value, message)


def no_class_label(table: Table, name: str, fact: Array, assumed: bool) -> PrologError:
    remedies = []
    if len(table.names) > 1 and (assumed or fact["words"]):
        remedies.append(f"name another with {setting('target', 'COLUMN')}")
    if not fact["words"]:
        remedies.append(f"bin it with {setting('target_bins', 5)}")
    remedies.append(f"take each value as a class with {setting('categorical', [name])}")
    which = " (the last column)" if assumed else ""
    message = (
        f"{_the_target(name)}{which} has so many distinct values "
        f"that every feature would look perfect; {_either(remedies)}"
    )
    return _refusal(table, "class_labels", name, message)


def empty_target(table: Table, name: str) -> PrologError:
    remedy = setting("target", "COLUMN")
    message = f"{_the_target(name)} has no values; name another with {remedy}"
    return _refusal(table, "class_labels", name, message)


def remnant(table: Table, loss: str, gaps: Sequence[tuple[str, int]], target: str) -> PrologError:
    """`gaps` has the name of each incomplete column, and how many cells it lacks."""
    worst = sorted(gaps, key=lambda gap: -gap[1])
    name = worst[0][0]
    remedies = []
    if name != target:
        remedies.append(f"{setting('missing', 'category')} to count missing as a value")
        remedies.append(f"{setting('ignore', [name])} to leave a column out")
    elif target in table.names:
        remedies.append(f"{setting('target', 'COLUMN')} to name another target")
    remedies.append(f"{setting('missing', 'drop')} to drop those rows anyway")
    most = listed([f"{each} ({count:,})" for each, count in worst], most=4)
    message = f"missing values would exclude {loss}. Most are in {most}. Use {_either(remedies)}"
    return _refusal(table, "complete_rows", name, message)


def empty(table: Table) -> PrologError:
    lack = "rows" if table.names else "columns"
    return _refusal(table, "non_empty_table", lack, f"X has no {lack}")


def not_finite(table: Table, position: int, row: int) -> PrologError:
    name = table.names[position]
    message = f"{table.locate(row)}: {printable(name)} is missing, NaN or infinite"
    return _refusal(table, "finite_number", name, message)
