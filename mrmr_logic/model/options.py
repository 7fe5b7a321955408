"""Option lists: building one from keywords, and reading what a valid one asks for."""

from collections.abc import Iterator, Mapping, Sequence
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
_KEEPING_GAPS = call("missing_values", "category")


def option_list(options: object, **keywords: Any) -> Term:
    """The options that keywords spell come first, and so are the ones in force."""
    term = _as_term(options)
    spelt = _spell(Options.of(term).criterion, **keywords)
    if not isinstance(term, List):
        return make_list(spelt) if term == NIL else term
    # Dropping rows has no option of its own that could come first, so its contrary goes.
    drops = keywords.get("missing") == "drop"
    items = (*spelt, *(each for each in term.items if not (drops and each == _KEEPING_GAPS)))
    if items == term.items:
        return term
    return List(items, term.tail) if items else term.tail or NIL


def _as_term(options: object) -> Term:
    if isinstance(options, str):
        return read_term(options)
    if isinstance(options, list | tuple):
        return to_term([read_term(each) if isinstance(each, str) else each for each in options])
    return NIL if options is None else to_term(options)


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
) -> Iterator[Term]:
    """The options that keywords stand for. `otherwise` is the criterion if no keyword names one.

    Whether they are valid is for the rules to say.
    """
    criterion = otherwise if criterion is None else str(criterion).lower()
    if k is not None:
        yield call("selection_strategy", call("top_k", k))
    if criterion != otherwise:
        yield call("criterion", criterion)
    if bins is not None:
        yield call("discretization", _binning(criterion, bins))
    if forced:
        yield call("forced_features", forced)
    if missing not in (None, "drop"):
        yield call("missing_values", missing)
    if target_bins is not None:
        yield call("target_discretization", _binning(criterion, target_bins))
    if threshold is not None:
        yield call("threshold", threshold)


def _binning(criterion: str, bins: int) -> Compound:
    return call("uniform" if criterion == "nmi" else "equal_frequency", bins)


class Options(NamedTuple):
    """A list of options that the rules have passed. The first of each kind is in force."""

    terms: tuple[Compound, ...]

    @classmethod
    def of(cls, options: Term) -> "Options":
        terms = (each for each in children(options) if isinstance(each, Compound) and each.args)
        return cls(tuple(terms))

    def first(self, name: str) -> Term | None:
        return next((option.args[0] for option in self.terms if option.name == name), None)

    def with_defaults(self) -> "Options":
        top_ten = call("selection_strategy", call("top_k", 10))
        stopping = call("threshold", 0.0) if self.is_filter else top_ten
        defaults = (stopping, call("discretization", _binning(self.criterion, 10)))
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
    def threshold(self) -> float:
        threshold: float = self.value("threshold")
        return threshold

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
        is_ours = any(map(_is_ours, self.terms))
        return "information_feature_selector" if is_ours else "mrmr_feature_selector"


def _is_ours(option: Compound) -> bool:
    spec = option.args[-1]
    is_uniform = isinstance(spec, Compound) and spec.name == "uniform"
    return is_uniform or option.name not in _LOGTALK_OPTIONS
