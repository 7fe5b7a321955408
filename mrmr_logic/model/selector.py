"""A model: learned here, or loaded from a file."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..terms import Atom, Term, children, domain_error
from .record import Record, Removal, Step, read_record, write_record

if TYPE_CHECKING:
    from ..data.sample import Decisions
    from ..engine.bins import Fit

UNNAMED = Atom("unknown")


class Training(NamedTuple):
    """What a learning run knew that the model term does not record."""

    fits: Sequence["Fit"]
    refined: Sequence[Any]
    """The features that were given more bins than the default."""
    classes: int
    decisions: "Decisions | None"


class Selector:
    """The result of feature selection. Names are plain `str`, or numbers.

    >>> model = load_selector("fixtures/logtalk/exports/s007.pl")
    >>> model.selected_features[:2], round(model.trace[1].score, 3)
    (['grade', 'region'], 0.359)
    """

    def __init__(self, record: Record, dataset: Term, training: Training | None = None) -> None:
        self.record, self.dataset, self.training = record, dataset, training

    @classmethod
    def from_term(cls, term: Term, dataset: Term | None = None) -> "Selector":
        """Check a model term, and keep it as it is."""
        from .checking import check_selector

        check_selector(term)
        model = cls(read_record(term), dataset or UNNAMED)
        model.term = term
        return model

    @cached_property
    def term(self) -> Term:
        return write_record(self.record)

    @property
    def selected_features(self) -> list[Any]:
        """The names, in the order of selection."""
        return list(self.record.selected)

    @property
    def feature_scores(self) -> list[tuple[Any, float]]:
        """Each feature with its relevance in bits (its NMI under `nmi`), the best first."""
        record = self.record
        return [(record.features[at], record.relevance[at]) for at in record.ranking()]

    @property
    def trace(self) -> list[Step]:
        return list(self.record.trace)

    @property
    def removals(self) -> list[Removal]:
        return list(self.record.removals)

    @property
    def diagnostics(self) -> list[Term]:
        return list(children(children(self.term)[2]))

    @property
    def options(self) -> list[Term]:
        """The effective options: the caller's, and then the defaults."""
        return list(self.record.options.terms)

    @property
    def cut_points(self) -> dict[Any, list[float]]:
        """The inner edges of each binned feature's bins. A model file does not record them."""
        fitted = {
            place: fit.cut_points(index)
            for fit in (self.training.fits if self.training else ())
            for index, place in enumerate(fit.places.tolist())
        }
        return {self.record.features[place]: fitted[place] for place in sorted(fitted)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Selector) and self.term == other.term

    def __hash__(self) -> int:
        return hash(self.term)

    def __repr__(self) -> str:
        from .summary import headline

        return f"<Selector: {headline(self)}>"

    def _repr_html_(self) -> str:
        from .summary import html_table

        return html_table(self)


def as_selector(model: Selector | Term) -> Selector:
    return model if isinstance(model, Selector) else Selector.from_term(model)


def load_selector(path: str | os.PathLike[str]) -> Selector:
    """Read the one model in a file, and check it."""
    from .finding import read_models

    found, *others = read_models(path)
    if others:
        message = f"a second model, after that on line {found.place.line}; the file must hold one"
        raise domain_error("one_selector", os.fspath(path), message, others[0].place)
    return Selector.from_term(found.term, found.claimed("dataset"))
