"""All that a model term records, as plain values, and the way between the two."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..terms import (
    Atom,
    Compound,
    Integer,
    Term,
    call,
    children,
    make_list,
    pair,
    to_python,
    to_term,
)
from .options import Options

# Recorded numbers that are this close differ by rounding alone, as between Prolog back ends.
ROUNDING = 1e-12


class Step(NamedTuple):
    """One pick. Under mRMR, `score` is the MID. The other criteria have no `redundancy`."""

    feature: Any
    relevance: float
    redundancy: float | None
    score: float


class Removal(NamedTuple):
    """The NMI filter removed `feature`, whose NMI with the more relevant `by` is `nmi`."""

    feature: Any
    by: Any
    nmi: float


class Record(NamedTuple):
    """The first four fields have an entry for each feature, in declaration order."""

    features: Sequence[Any]
    relevance: Sequence[float]
    specs: Sequence[Term]
    occupied: Sequence[int]
    options: Options
    example_count: int
    usable_count: int
    selected: Sequence[Any]
    trace: Sequence[Step] = ()
    rejected: Step | None = None
    removals: Sequence[Removal] = ()

    def ranking(self) -> list[int]:
        """The features' positions by falling relevance, with ties in declaration order."""
        return sorted(range(len(self.features)), key=self.relevance.__getitem__, reverse=True)


def write_record(record: Record) -> Compound:
    names, options = list(map(to_term, record.features)), record.options

    def each_feature(name: str, values: Sequence[Term]) -> Compound:
        return Compound(name, (make_list(list(map(pair, names, values))),))

    scores = [pair(names[at], to_term(record.relevance[at])) for at in record.ranking()]
    diagnostics = [
        call("model", options.functor),
        call("example_count", record.example_count),
        call("options", options.terms),
        call("candidate_count", len(names)),
        call("selected_count", len(record.selected)),
        *_method(record),
        each_feature("complete_cases", [Integer(record.usable_count)] * len(names)),
        each_feature("discretization", record.specs),
        each_feature("occupied_categories", list(map(Integer, record.occupied))),
        call("preparation_mode", "joint"),
        call("usable_example_count", record.usable_count),
        call("excluded_example_count", record.example_count - record.usable_count),
    ]
    return call(options.functor, make_list(scores), list(record.selected), diagnostics)


def _method(record: Record) -> list[Compound]:
    criterion = record.options.criterion
    if record.options.is_filter:
        return [
            call("selection_criterion", criterion),
            call("scoring_metric", "normalized_mutual_information"),
            call("removals", [call("removed", *removal) for removal in record.removals]),
        ]
    scoring = call("scoring_metric", "mutual_information")
    trace = call("selection_trace", list(map(_write_step, record.trace)))
    termination = call("termination", _termination(record))
    if criterion != "mrmr":
        return [call("selection_criterion", criterion), scoring, trace, termination]
    # The counts are those of Logtalk's loop, which updates every candidate in every round.
    rounds = len(record.trace) if record.rejected else max(0, len(record.trace) - 1)
    evaluations = rounds * len(record.features) - rounds * (rounds + 1) // 2
    return [
        call("selection_criterion", "mid"),
        scoring,
        call("redundancy_metric", "mutual_information"),
        trace,
        call("redundancy_evaluations", evaluations),
        call("redundancy_update_rounds", rounds),
        termination,
    ]


def _termination(record: Record) -> Term:
    if record.rejected:
        reason = "non_positive_mid" if record.options.is_positive else "non_positive_score"
        return call(reason, _write_step(record.rejected))
    exhausted = len(record.trace) == len(record.features)
    return Atom("candidates_exhausted" if exhausted else "budget_reached")


def _write_step(step: Step) -> Compound:
    return call("step", *(field for field in step if field is not None))


def read_record(model: Term) -> Record:
    """The record of a model that has passed `check_selector`."""
    scores, selected, diagnostics = children(model)
    first = {
        each.name: each.args[0]
        for each in reversed(children(diagnostics))
        if isinstance(each, Compound) and len(each.args) == 1
    }

    def entries(term: Term) -> list[list[Any]]:
        return [list(map(to_python, children(item))) for item in children(term)]

    options = Options.of(first["options"])
    relevance = {entry[0]: entry[1] for entry in map(children, children(scores))}
    specs = list(map(children, children(first["discretization"])))
    record = Record(
        [to_python(name) for name, _ in specs],
        [_score(to_python(relevance[name])) for name, _ in specs],
        [spec for _, spec in specs],
        [count for _, count in entries(first["occupied_categories"])],
        options,
        to_python(first["example_count"]),
        to_python(first["usable_example_count"]),
        list(map(to_python, children(selected))),
    )
    if options.is_filter:
        return record._replace(removals=[Removal(*each) for each in entries(first["removals"])])
    trace = list(map(_read_step, entries(first["selection_trace"])))
    rejected = next(map(_read_step, entries(first["termination"])), None)
    return record._replace(trace=trace, rejected=rejected)


def _read_step(fields: Sequence[Any]) -> Step:
    feature, *numbers = fields
    relevance, *redundancy, score = map(_score, numbers)
    return Step(feature, relevance, redundancy[0] if redundancy else None, score)


def _score(number: float) -> float:
    """A valid model may hold any integer. One that is beyond the doubles counts as infinite."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf
