"""Take a dataset through Logtalk's checks, in their order, to an engine over its codes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np

from .. import rules
from ..data.dataset import Dataset
from ..data.logtalk.declared import DeclaredDataset
from ..data.sample import Name, Request, Sample
from ..data.workers import Workers
from ..engine.arrays import Floats, Indices
from ..engine.bins import CATEGORICAL, Binning, Method
from ..selection.criteria import CRITERIA
from ..selection.criteria.mid import MID
from ..selection.criterion import Criterion
from ..terms import Atom, Compound, Term, call, make_list, to_python, to_term
from .options import Options, option_list


class Prepared:
    """A dataset, discretized as some options say, and ready for questions."""

    def __init__(self, sample: Sample, options: Options, workers: Workers) -> None:
        self.sample, self.options = sample, options
        self.engine, self.fits = workers.load(sample)

    @cached_property
    def features(self) -> Sequence[Any]:
        """The names as plain values."""
        names = self.sample.features
        return names if self.sample.decisions else [to_python(to_term(name)) for name in names]

    @cached_property
    def positions(self) -> dict[Term, int]:
        return {to_term(name): position for position, name in enumerate(self.sample.features)}

    @cached_property
    def _against_target(self) -> tuple[Floats, Indices]:
        everything = np.arange(self.engine.width)
        return self.engine.logtalk_information(self.engine.target, everything, other_first=False)

    @property
    def relevance(self) -> Floats:
        return self._against_target[0]

    @property
    def occupied(self) -> Indices:
        return self._against_target[1]

    @cached_property
    def refined(self) -> dict[int, Binning]:
        """The features that needed more bins than the default, lest all their values share one."""
        plan = self.sample.plan
        finer = (
            fit for fit in self.fits if fit.binning != plan.binnings[plan.choices[fit.places[0]]]
        )
        return dict(sorted((int(fit.places[0]), fit.binning) for fit in finer))

    @property
    def refinements(self) -> list[Compound]:
        """The overrides that record those bins."""
        return [
            call("feature_discretization", self.features[position], spec_of(binning))
            for position, binning in self.refined.items()
        ]

    @property
    def specs(self) -> list[Term]:
        known = list(map(spec_of, self.sample.plan.binnings))
        specs = [known[choice] for choice in self.sample.plan.choices.tolist()]
        for position, binning in self.refined.items():
            specs[position] = spec_of(binning)
        return specs

    def criterion(self) -> Criterion:
        """A greedy run with nothing picked yet."""
        name = self.options.criterion
        return MID(self.engine, self.relevance) if name == "mrmr" else CRITERIA[name](self.engine)


def checked_options(options: object, **keywords: Any) -> Options:
    listed = option_list(options, **keywords)
    rules.check_options(listed)
    return Options.of(listed)


def prepare(data: Dataset, asked: Options, workers: Workers, *, drop: bool) -> Prepared:
    def check_names(features: Sequence[Name]) -> None:
        if asked.overrides or asked.forced:
            rules.check_named_features(make_list(asked.terms), list(map(to_term, features)))

    sample = checked_sample(data, request_of(asked, drop=drop), workers, check_names)
    return Prepared(sample, asked.with_defaults(), workers)


def request_of(options: Options, *, drop: bool) -> Request:
    """`drop` is leave to exclude incomplete rows even if only a remnant of a table is left."""
    return Request(
        binning_of(options.with_defaults().first("discretization")),
        {feature: binning_of(spec) for feature, spec in options.overrides.items()},
        binning_of(options.first("target_discretization")),
        options.value("missing_values", "drop" if drop else None),
        options.forced,
    )


def checked_sample(
    data: Dataset,
    request: Request,
    workers: Workers,
    check_names: Callable[[Sequence[Name]], None] = lambda _: None,
) -> Sample:
    """An object declares its features before its cells are looked at. A table's are found there."""
    if isinstance(data, DeclaredDataset):
        check_examples(data)
        rules.check_declarations(data.declarations)
        check_names(data.features)
        return data.sample(request, workers)
    sample = data.sample(request, workers)
    check_names(sample.features)
    return sample


def check_examples(data: Dataset) -> None:
    """The checks that Logtalk runs before it trusts a dataset's count of rows."""
    if isinstance(data, DeclaredDataset):
        rules.check_feature_names(data.declarations)
        data.check_rows()
        rules.check_example_count(data.count_fact, data.example_count)


def binning_of(spec: Term | None) -> Binning:
    if isinstance(spec, Compound):
        return Binning(cast(Method, spec.name), to_python(spec.args[0]))
    return CATEGORICAL


def spec_of(binning: Binning) -> Term:
    return Atom(binning.method) if binning == CATEGORICAL else call(binning.method, binning.bins)
