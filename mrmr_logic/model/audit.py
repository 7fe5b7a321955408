"""Recompute a model from its data. What comes out is facts: `rules/dl/audit.dl` judges them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from ..data.dataset import Dataset
from ..data.tabular import TableDataset
from ..data.workers import ThisProcess
from ..engine.arrays import Floats
from ..engine.measures import normalized_information
from ..engine.threads import thread_count
from ..phrases import listed
from ..rules import Source
from ..selection.nmi import filter_features
from ..terms import Atom, Term, abridged, domain_error, pair, to_term
from .learning import recorded_step
from .preparing import Prepared, binning_of, checked_sample, request_of
from .record import Record, read_record
from .selector import Selector

Row = Sequence[object]

_RECOMPUTED = [
    f"data_{name}" for name in ("count", "part", "entry", "step", "winner", "removal", "overlap")
]


def prepare_as(model: Selector, data: Dataset) -> Prepared:
    """The data with just the model's features, discretized as the model says."""
    offered, prepared = _prepare(model.record, data)
    if prepared is None:
        absent = [abridged(each) for each in _specs(model.record) if each not in offered]
        message = f"the dataset {data.name} lacks features of the model: {listed(absent)}"
        raise domain_error("training_dataset", data.name, message)
    return prepared


def audit_sources(model: Term, data: Dataset) -> Mapping[str, Source]:
    """What the data says of a valid model. If it lacks a feature, it says no more than that."""
    if not isinstance(data, Dataset):
        raise TypeError(f"the audit needs a Dataset, not {type(data).__name__}; see load_dataset")
    record = read_record(model)
    offered, prepared = _prepare(record, data)
    sources = dict.fromkeys(_RECOMPUTED, _source([]))
    sources["data_features"] = _source([(list(record.features), list(offered))])
    if prepared:
        counts = {
            "example_count": data.example_count,
            "usable_example_count": prepared.engine.height,
        }
        sources["data_count"] = _source(list(counts.items()))
        sources |= (_filtered if record.options.is_filter else _replayed)(record, prepared)
    return sources


def _source(rows: Sequence[Row]) -> Source:
    return lambda *_: (tuple(map(to_term, row)) for row in rows)


def _specs(record: Record) -> dict[Term, Term]:
    return dict(zip(map(to_term, record.features), record.specs, strict=True))


def _prepare(record: Record, data: Dataset) -> tuple[dict[Term, None], Prepared | None]:
    """The features that the data offers, and the model's own if it offers them all."""
    specs, workers = _specs(record), ThisProcess(thread_count(None))
    overrides = {feature: binning_of(spec) for feature, spec in specs.items()}
    request = replace(request_of(record.options, drop=True), overrides=overrides)
    if isinstance(data, TableDataset):
        data = data.with_target_outside(record.features)
    sample = checked_sample(data, request, workers)
    offered = dict.fromkeys(map(to_term, sample.features))
    if not specs.keys() <= offered.keys():
        return offered, None
    if len(offered) > len(specs):
        others = [each for each in offered if each not in specs]
        sample = data.without(others).sample(request, workers)
    return offered, Prepared(sample, record.options, workers)


def _columns(prepared: Prepared, relevance: Floats) -> dict[str, Source]:
    parts = {
        Atom(name): dict(zip(prepared.positions, map(to_term, values.tolist()), strict=True))
        for name, values in (("scores", relevance), ("occupied_categories", prepared.occupied))
    }
    return {
        "data_part": _source([(name, list(starmap(pair, parts[name].items()))) for name in parts]),
        "data_entry": lambda part, feature: [(parts[part][feature],)],
    }


def _replayed(record: Record, prepared: Prepared) -> dict[str, Source]:
    """Make the model's picks again, and at each see which feature would have won."""
    criterion, steps, winners = prepared.criterion(), list[Row](), list[Row]()
    for index, step in enumerate([*record.trace, *filter(None, [record.rejected])]):
        if index >= len(record.options.forced):
            best = recorded_step(prepared, criterion.best(criterion.remaining), index)
            winners.append((index + 1, best.feature, best.score))
        column = prepared.positions[to_term(step.feature)]
        own = recorded_step(prepared, criterion.judge(column), index)
        steps.append((index + 1, *own._replace(redundancy=own.redundancy or 0.0)))
        criterion.pick(column)
    return {
        **_columns(prepared, prepared.relevance),
        "data_step": _source(steps),
        "data_winner": _source(winners),
    }


def _filtered(record: Record, prepared: Prepared) -> dict[str, Source]:
    names = prepared.features
    found = filter_features(prepared.engine, record.options.threshold)
    removals = [(names[column], names[by], nmi) for column, by, nmi in found.removals()]
    return {
        **_columns(prepared, found.relevance),
        "data_removal": _source(removals),
        "data_overlap": _overlaps(prepared),
    }


def _overlaps(prepared: Prepared) -> Source:
    engine, positions = prepared.engine, prepared.positions

    @lru_cache(64)
    def with_every(column: int) -> Floats:
        return engine.measure(normalized_information, engine.variable(column))

    return lambda feature, by: [(to_term(with_every(positions[by])[positions[feature]]),)]
