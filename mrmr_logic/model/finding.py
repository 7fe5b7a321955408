"""The models in a term file: wherever they stand in it, each with its header."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..phrases import printable
from ..rules.operations import items_of
from ..terms import (
    Atom,
    Clause,
    Compound,
    List,
    Place,
    PrologError,
    String,
    Term,
    Variable,
    children,
    existence_error,
    parse_clauses,
    place_of,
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
    """A model as it stands in a file, valid or not. `functor` is that of `Functor(Model)`."""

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
        text = self.header[name]
        functor, slash, arity = text.rpartition("/")
        try:
            # A functor of symbols would run into the slash.
            return read_term(f"({functor})/{arity}" if name == "predicate" and slash else text)
        except PrologError:
            return String(text)


def read_models(path: str | os.PathLike[str]) -> list[FoundModel]:
    """The models of a file. It is an error if there are none."""
    return parse_models(read_text(path), os.fspath(path))


def parse_models(text: str, file: str | None = None) -> list[FoundModel]:
    r"""The models of a text. It is an error if there are none.

    >>> [found] = parse_models("% training dataset: wine\nm(mrmr_feature_selector([],[],[])).")
    >>> print(found.functor, found.claimed("dataset"), found.term)
    m wine mrmr_feature_selector([],[],[])
    """
    if models := models_in(parse_clauses(text, file)):
        return models
    raise existence_error(
        "selector",
        file or "<text>",
        f"{printable(file or '<text>')}: holds no model; "
        "expected a fact such as selector(mrmr_feature_selector(Scores,Selected,Diagnostics)).",
    )


def models_in(clauses: Iterable[Clause]) -> list[FoundModel]:
    return [model for clause in clauses for model in _models(clause)]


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
    match _without_module(clause.term):
        case Compound(name, (model,)) as fact if exported(fact) or (
            "predicate" in header and name != ":-"
        ):
            yield FoundModel(model, name, clause.place, header)
        case term if _is_meant_as_model(term):
            yield FoundModel(term, None, clause.place, header)
        case _:
            for model in _embedded(clause.term):
                yield FoundModel(model, None, place_of(model) or clause.place, header)


def _without_module(term: Term) -> Term:
    match term:
        case Compound(":", (Atom(), fact)):
            return fact
    return term


def _embedded(clause: Term) -> Iterator[Term]:
    """The models at any depth of a fact, rule or directive. What is inside a model is its data."""
    waiting = [clause]
    while waiting:
        term = waiting.pop()
        if _is_meant_as_model(term) and not exported(term) and not _is_mention(term):
            yield term
        else:
            waiting += reversed(children(term))


def _is_meant_as_model(term: Term) -> bool:
    """A damaged model counts too, so that it is reported and not passed over."""
    match term:
        case Compound(name, _) if name in MODEL_FUNCTORS:
            return True
        case Compound(_, (_, _, List(diagnostics))):
            return any(Compound("model", (Atom(name),)) in diagnostics for name in MODEL_FUNCTORS)
    return False


def _is_mention(term: Term) -> bool:
    """Code takes models apart with patterns, and Logtalk loads a library as `Name(loader)`.

    A term that spells out two of its lists is no pattern, but a model with a stray variable.
    """
    parts = children(term)
    if sum(items_of(each) is not None for each in parts) >= 2:
        return False
    ends = (each.tail if isinstance(each, List) else each for each in parts)
    return parts == (Atom("loader"),) or any(isinstance(end, Variable) for end in ends)
