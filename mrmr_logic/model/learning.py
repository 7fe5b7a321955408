"""Learn a selector."""

from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np

from ..data.cells import trimmed
from ..data.dataset import Dataset
from ..data.tabular import TableDataset
from ..selection import criterion as greedy
from ..selection.greedy import select
from ..selection.nmi import filter_features
from .options import Options
from .preparing import Prepared, checked_options, prepare
from .record import Record, Removal, Step
from .selector import Selector, Training
from .working import working


def learn(
    data: Dataset,
    options: object = None,
    *,
    k: int | None = None,
    criterion: str | None = None,
    bins: int | None = None,
    forced: Iterable[object] | None = None,
    missing: str | None = None,
    target_bins: int | None = None,
    threshold: float | None = None,
    threads: int | None = None,
    client: Any = None,
    **choices: Any,
) -> Selector:
    """Select features. With no options, these are Logtalk's top ten by mRMR.

    `options` is a Prolog list, as text or as a term. The keywords up to `threshold` spell options
    too, and take precedence. `client` is a Dask client, a scheduler's address or `"local"`.
    `choices` are a table's `categorical`, `continuous`, `ignore` and `keep`.

    >>> import mrmr_logic as ml
    >>> wine = ml.load_dataset("fixtures/wine.csv", target="class")
    >>> ml.learn(wine, k=2).selected_features
    ['flavanoids', 'alcohol']
    """
    if not isinstance(data, Dataset):
        advice = "make one with load_dataset(path) or Dataset.from_table(X, y)"
        raise TypeError(f"learn needs a Dataset, not {type(data).__name__}; {advice}")
    asked = checked_options(
        options,
        k=k,
        criterion=criterion,
        bins=bins,
        forced=_feature_names(data, forced),
        missing=missing,
        target_bins=target_bins,
        threshold=threshold,
    )
    data = data.choosing(**choices)
    with working(threads, client) as workers:
        return _selector(prepare(data, asked, workers, drop=missing == "drop"), data, asked)


def _feature_names(data: Dataset, given: object) -> list[object]:
    """One name or several. A table's names are text, even where a frame has them as numbers."""
    if given is None:
        return []
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if isinstance(data, TableDataset):
        return [trimmed(str(name)) if isinstance(name, Number | str) else name for name in names]
    return names


def _selector(prepared: Prepared, data: Dataset, asked: Options) -> Selector:
    features, sample = prepared.features, prepared.sample
    record = Record(
        features,
        prepared.relevance.tolist(),
        prepared.specs,
        prepared.occupied.tolist(),
        Options((*asked.terms, *prepared.refinements)).with_defaults(),
        data.example_count,
        sample.plan.height,
        selected=[],
    )
    record = (_filter if asked.is_filter else _search)(prepared, record)
    classes = int(np.count_nonzero(np.bincount(sample.target.codes)))
    refined = [features[position] for position in prepared.refined]
    return Selector(record, data.name, Training(prepared.fits, refined, classes, sample.decisions))


def _search(prepared: Prepared, record: Record) -> Record:
    options = prepared.options
    forced = [prepared.positions[feature] for feature in options.forced]
    steps, rejected = select(
        prepared.criterion(), options.budget, positive=options.is_positive, forced=forced
    )
    trace = [recorded_step(prepared, step, index) for index, step in enumerate(steps)]
    return record._replace(
        selected=[step.feature for step in trace],
        trace=trace,
        rejected=rejected and recorded_step(prepared, rejected, len(steps)),
    )


def recorded_step(prepared: Prepared, step: greedy.Step, index: int) -> Step:
    """A first score is the relevance, so it is recorded with the same last bits."""
    relevance = float(prepared.relevance[step.column])
    is_relevance = index == 0 and step.score > 0 and prepared.options.criterion != "jim"
    score = relevance if is_relevance else step.score
    return Step(prepared.features[step.column], relevance, step.redundancy, score)


def _filter(prepared: Prepared, record: Record) -> Record:
    features = prepared.features
    found = filter_features(prepared.engine, prepared.options.threshold)
    return record._replace(
        relevance=found.relevance.tolist(),
        selected=[features[position] for position in np.flatnonzero(found.kept).tolist()],
        removals=[Removal(features[at], features[by], nmi) for at, by, nmi in found.removals()],
    )
