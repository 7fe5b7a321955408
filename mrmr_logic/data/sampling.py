"""From a table to a sample: apply the defaults and the user's choices, and exclude rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Array, Indices, Mask
from ..engine.bins import CATEGORICAL, Binning
from ..engine.columns import Columns
from ..phrases import counted, listed, printable
from ..terms import Atom, Term
from . import kinds, refusals
from .blocks import column_of, encode_target
from .sample import (
    Decisions,
    Plan,
    Request,
    Sample,
    choose_binnings,
    require_examples,
    require_usable,
)
from .survey import Gaps, block_gaps, find_gaps, lookalikes, survey, survey_block
from .table import Block, Table
from .workers import Workers


class Target(NamedTuple):
    table: Table
    position: int
    assumed: bool = False
    trusted: bool = False
    """Whether the user says that each of its values is a class."""

    @property
    def name(self) -> str:
        return self.table.names[self.position]


class Choices(NamedTuple):
    """The columns that the user has named, as masks."""

    categorical: Mask
    continuous: Mask
    ignore: Mask
    keep: Mask


def sample_table(
    name: Term, table: Table, target: Target, chosen: Choices, request: Request, workers: Workers
) -> Sample:
    require_examples(name, table.rows)
    classes = _read_target(target, request.target)
    candidates = ~chosen.ignore
    if target.table is table:
        candidates[target.position] = False
    named = _positions(table, [*request.overrides, *request.forced])
    overrides = {named[each]: spec for each, spec in request.overrides.items() if each in named}
    insisted = chosen.keep | chosen.categorical | chosen.continuous
    insisted[list(named.values())] = True

    left_out = dict.fromkeys(np.flatnonzero(chosen.ignore).tolist(), "ignored")
    facts = _survey(table, np.flatnonzero(candidates), None, workers)
    exclusions = kinds.exclusions(facts, table.names, table.rows, request.missing == "category")
    row_labels = kinds.Exclusion(np.isin(facts["column"], table.row_labels), "row labels")
    facts = _leave_out(facts, [row_labels, *exclusions], insisted, left_out)

    rows, spellings = _usable_rows(table, facts, target, classes, request, workers)
    if rows is not None:
        # A column with gaps of its own stays: without it, other rows would be usable.
        flat = kinds.is_constant(_survey(table, facts["column"], rows, workers), gaps_count=True)
        exclusion = kinds.Exclusion(flat & (facts["missing"] == 0), "constant in the complete rows")
        facts = _leave_out(facts, [exclusion], insisted, left_out)

    columns = facts["column"].copy()
    continuous = kinds.is_continuous(facts) | chosen.continuous[columns]
    continuous &= ~chosen.categorical[columns]
    plan = _plan(columns, continuous, request.default, overrides, rows, table.rows)
    settled = chosen.categorical[columns] | np.isin(columns, list(overrides))
    _require_numbers(table, facts, plan, settled)
    reasons = {table.names[position]: left_out[position] for position in sorted(left_out)}
    notices = [*table.notices, *_respelt(table, facts, target, classes)]
    return Sample(
        _names(table, columns),
        table.parts,
        plan,
        encode_target(classes, request.target, rows),
        Decisions(target.name, target.assumed, continuous, reasons, spellings, notices),
    )


def _read_target(target: Target, binning: Binning) -> Block:
    column = column_of(target.table, target.position)
    facts = survey_block(column, Columns(column.values), 1, kinds.MOST_CLASSES)
    fact, binned = facts[0], binning != CATEGORICAL
    if target.assumed and fact["missing"] == target.table.rows:
        raise refusals.empty_target(target.table, target.name)
    if binned and (fact["words"] or fact["infinite"]):
        raise refusals.not_a_number(target.table, column)
    if not binned and not target.trusted and kinds.is_no_class_label(fact, target.table.rows):
        raise refusals.no_class_label(target.table, target.name, fact, target.assumed)
    if not target.trusted and kinds.is_spoilt(facts)[0]:
        raise refusals.not_a_number(target.table, column)
    return column


def _positions(table: Table, names: Sequence[Term]) -> dict[Term, int]:
    """Names that are no column's are for the rules to refuse."""
    if not names:
        return {}
    known: dict[Term, int] = {Atom(name): at for at, name in enumerate(table.names)}
    return {name: known[name] for name in names if name in known}


def _survey(table: Table, columns: Indices, rows: Indices | None, workers: Workers) -> Array:
    facts = np.concatenate(workers.map(survey, table.parts, columns, rows))
    return facts.take(facts["column"].argsort(kind="stable"))


def _leave_out(
    facts: Array, exclusions: Sequence[kinds.Exclusion], insisted: Mask, left_out: dict[int, str]
) -> Array:
    kept, optional = np.ones(len(facts), bool), ~insisted[facts["column"]]
    for columns, reason in exclusions:
        leaving = columns & kept & optional
        left_out.update(dict.fromkeys(facts["column"][leaving].tolist(), reason))
        kept &= ~leaving
    return facts.compress(kept)


def _usable_rows(
    table: Table, facts: Array, target: Target, classes: Block, request: Request, workers: Workers
) -> tuple[Indices | None, Counter[str]]:
    """Rows are excluded jointly, as in Logtalk: a gap in any feature costs the whole row."""
    unlabelled = block_gaps(classes, np.zeros(1, np.intp), 1)
    incomplete = facts[facts["missing"] > 0]
    gaps: list[Gaps] = []
    if len(incomplete):
        gaps += chain.from_iterable(workers.map(find_gaps, table.parts, incomplete["column"]))
    spellings = sum((gap.spellings for gap in gaps), unlabelled.spellings)
    excluded = unlabelled.rows.copy()
    if request.missing != "category":
        for gap in gaps:
            excluded |= gap.rows
    rows = np.flatnonzero(~excluded) if excluded.any() else None
    if rows is not None and request.missing is None:
        labels = classes if request.target == CATEGORICAL else None
        if loss := _loss(labels, rows, ~unlabelled.rows):
            counts = [(table.names[fact["column"]], int(fact["missing"])) for fact in incomplete]
            if unlabelled.rows.any():
                counts.append((target.name, int(unlabelled.rows.sum())))
            raise refusals.remnant(table, loss, counts, target.name)
    require_usable(table.rows if rows is None else len(rows), table.rows)
    return rows, spellings


def _loss(classes: Block | None, rows: Indices, labelled: Mask) -> str | None:
    """What would be lost, if the usable rows are only a remnant of the table."""
    if 2 * len(rows) < len(labelled):
        return f"{len(labelled) - len(rows):,} of the {counted(len(labelled), 'row')}"
    if classes is None:
        return None
    lost = np.setdiff1d(classes.values[labelled], classes.values[rows]).tolist()
    if not lost:
        return None
    label = classes.labels[lost[0]] if classes.labels else lost[0]
    is_whole = isinstance(label, float) and label.is_integer()
    return f"every row of the class {int(label) if is_whole else label!r}"


def _plan(
    columns: Indices,
    continuous: Mask,
    default: Binning,
    overrides: dict[int, Binning],
    rows: Indices | None,
    count: int,
) -> Plan:
    overridden = np.flatnonzero(np.isin(columns, list(overrides))).tolist()
    by_feature = {index: overrides[columns[index]] for index in overridden}
    default = default._replace(adaptive=default.method == "equal_frequency")
    binnings, choices = choose_binnings(continuous, default, by_feature)
    return Plan(columns, binnings, choices, rows, count if rows is None else len(rows))


def _require_numbers(table: Table, facts: Array, plan: Plan, settled: Mask) -> None:
    not_numbers = (facts["words"] > 0) | facts["infinite"]
    faulty = (plan.binned & not_numbers) | (kinds.is_spoilt(facts) & ~settled)
    if faulty.any():
        raise refusals.not_a_number(table, column_of(table, plan.columns[faulty.argmax()]))


def _respelt(table: Table, facts: Array, target: Target, classes: Block) -> Iterator[str]:
    """Such words are not merged, since case can carry meaning, as in the genotypes Aa and aa."""
    columns = [(printable(target.name), classes)]
    if positions := facts["column"][facts["respelt"]].tolist():
        names = listed([table.names[position] for position in positions])
        columns.append((names, column_of(table, positions[0])))
    for names, column in columns:
        if pair := lookalikes([label for label in column.labels or () if isinstance(label, str)]):
            yield f"{names}: values such as {pair[0]!r} and {pair[1]!r} are taken as different"


def _names(table: Table, columns: Indices) -> Sequence[str]:
    if len(columns) == len(table.names):
        return table.names
    return [table.names[position] for position in columns.tolist()]
