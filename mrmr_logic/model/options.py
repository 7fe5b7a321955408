"""Option lists: building one from keywords, and reading what a valid one asks for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..terms import (
    NIL,
    Atom,
    Compound,
    List,
    Term,
    call,
    children,
    make_list,
    read_term,
    to_python,
    to_term,
)

_LOGTALK_OPTIONS = {"selection_strategy", "discretization", "feature_discretization"}


def option_list(options: object, **keywords: Any) -> Term:
    """The options that keywords spell come first, and so are the ones in force."""
    if isinstance(options, str):
        term = read_term(options)
    elif isinstance(options, list | tuple):
        term = make_list([read_term(o) if isinstance(o, str) else to_term(o) for o in options])
    else:
        term = NIL if options is None else to_term(options)
    spelt = _spell(Options.of(term).criterion, **keywords)
    if isinstance(term, List):
        return List((*spelt, *term.items), term.tail) if spelt else term
    return make_list(spelt) if term == NIL else term


def _spell(
    otherwise: str,
    *,
    k: int | None = None,
    criterion: str | None = None,
    bins: int | None = None,
    forced: Sequence[object] = (),
    missing: str | None = None,
    target_bins: int | None = None,
    threshold: float | None = None,
) -> list[Term]:
    """The options that keywords stand for. `otherwise` is the criterion if no keyword names one.

    Whether they are valid is for the rules to say.
    """
    criterion = otherwise if criterion is None else str(criterion).lower()
    spelt = [
        k is not None and call("selection_strategy", call("top_k", k)),
        criterion != otherwise and call("criterion", criterion),
        bins is not None and call("discretization", _binning(criterion, bins)),
        bool(forced) and call("forced_features", forced),
        missing not in (None, "drop") and call("missing_values", missing),
        target_bins is not None and call("target_discretization", _binning(criterion, target_bins)),
        threshold is not None and call("threshold", threshold),
    ]
    return [option for option in spelt if isinstance(option, Compound)]


def _binning(criterion: object, bins: int) -> Compound:
    return call("uniform" if criterion == "nmi" else "equal_frequency", bins)


class Options(NamedTuple):
    """A list of options that the rules have passed. The first of each kind is in force."""

    terms: tuple[Compound, ...]

    @classmethod
    def of(cls, options: Term) -> "Options":
        return cls(
            tuple(each for each in children(options) if isinstance(each, Compound) and each.args)
        )

    def first(self, name: str) -> Term | None:
        return next((option.args[0] for option in self.terms if option.name == name), None)

    def with_defaults(self) -> "Options":
        first = (
            call("threshold", 0.0)
            if self.is_filter
            else call("selection_strategy", call("top_k", 10))
        )
        defaults = (first, call("discretization", _binning(self.criterion, 10)))
        return Options((*self.terms, *(each for each in defaults if self.first(each.name) is None)))

    def value(self, name: str, default: object = None) -> Any:
        argument = self.first(name)
        return default if argument is None else to_python(argument)

    @property
    def criterion(self) -> str:
        return str(self.value("criterion", "mrmr"))

    @property
    def is_filter(self) -> bool:
        return self.criterion == "nmi"

    @property
    def budget(self) -> int | None:
        """K under `top_k(K)`."""
        strategy = self.first("selection_strategy")
        return int(to_python(strategy.args[0])) if isinstance(strategy, Compound) else None

    @property
    def is_positive(self) -> bool:
        return self.first("selection_strategy") == Atom("positive_mid")

    @property
    def forced(self) -> Sequence[Term]:
        return children(self.first("forced_features") or NIL)

    @property
    def overrides(self) -> Mapping[Term, Term]:
        found = (each for each in reversed(self.terms) if each.name == "feature_discretization")
        return {override.args[0]: override.args[1] for override in found}

    @property
    def functor(self) -> str:
        """Only what Logtalk itself would accept is an `mrmr_feature_selector`."""
        ours = any(option.name not in _LOGTALK_OPTIONS for option in self.terms) or any(
            isinstance(option.args[-1], Compound) and option.args[-1].name == "uniform"
            for option in self.terms
        )
        return "information_feature_selector" if ours else "mrmr_feature_selector"
