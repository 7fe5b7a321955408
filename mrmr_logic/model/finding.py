"""The models in a term file: bare or under any export functor, each with its header."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ..phrases import printable
from ..terms import (
    Atom,
    Clause,
    Compound,
    List,
    Place,
    PrologError,
    String,
    Term,
    existence_error,
    parse_clauses,
    read_term,
    read_text,
)

MODEL_FUNCTORS = ("mrmr_feature_selector", "information_feature_selector")
_HEADER_LINES = {
    "% exported selector predicate": "predicate",
    "% training dataset": "dataset",
    "% training example count": "example_count",
    "% diagnostics": "diagnostics",
}


class FoundModel(NamedTuple):
    """A model as it stands in a file, valid or not. `functor` is None if it is bare."""

    term: Term
    functor: str | None
    place: Place
    header: dict[str, str]

    def claimed(self, name: str) -> Term | None:
        """What the header gives as `predicate`, `dataset`, `example_count` or `diagnostics`.

        It is read only on demand, since the diagnostics are as long as the model.
        """
        if name not in self.header:
            return None
        try:
            return read_term(self.header[name])
        except PrologError:
            return String(self.header[name])


def read_models(path: str | os.PathLike[str]) -> list[FoundModel]:
    """The models of a file. It is an error if there are none."""
    return parse_models(read_text(path), os.fspath(path))


def parse_models(text: str, file: str | None = None) -> list[FoundModel]:
    r"""The models of a text. It is an error if there are none.

    >>> [found] = parse_models("% training dataset: wine\nm(mrmr_feature_selector([],[],[])).")
    >>> print(found.functor, found.claimed("dataset"), found.term)
    m wine mrmr_feature_selector([],[],[])
    """
    if models := [model for clause in parse_clauses(text, file) for model in _models(clause)]:
        return models
    raise existence_error(
        "selector",
        file or "<text>",
        f"{printable(file or '<text>')}: holds no model; "
        "expected a fact such as selector(mrmr_feature_selector(Scores,Selected,Diagnostics)).",
    )


def exported(term: Term) -> Term | None:
    """The model in a fact `Functor(Model)`."""
    match term:
        case Compound(name, (model,)) if name != ":-" and _is_meant_as_model(model):
            return model
    return None


def _models(clause: Clause) -> Iterator[FoundModel]:
    lines = (comment.text.partition(":") for comment in clause.comments)
    header = {
        _HEADER_LINES[label]: text.strip() for label, _, text in lines if label in _HEADER_LINES
    }
    match clause.term:
        case Compound(name, (model,)) if exported(clause.term) or (
            "predicate" in header and name != ":-"
        ):
            yield FoundModel(model, name, clause.place, header)
        case term if _is_meant_as_model(term):
            yield FoundModel(term, None, clause.place, header)


def _is_meant_as_model(term: Term) -> bool:
    """A damaged model counts too, so that it is reported and not passed over."""
    match term:
        case Compound(name, _) if name in MODEL_FUNCTORS:
            return True
        case Compound(_, (_, _, List(diagnostics))):
            return any(Compound("model", (Atom(name),)) in diagnostics for name in MODEL_FUNCTORS)
    return False
