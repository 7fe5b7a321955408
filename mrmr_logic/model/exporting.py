"""Write a model as Logtalk does."""

import os
from typing import TYPE_CHECKING

from ..output import replacing
from ..phrases import printable
from ..terms import Atom, Compound, Term, children, write_term
from .selector import Selector, as_selector

if TYPE_CHECKING:
    from ..data.dataset import Dataset


def export_to_clauses(data: "Dataset | None", model: Selector | Term, functor: str) -> list[Term]:
    """The model as one fact, `Functor(Model)`. As in Logtalk, the data plays no part.

    >>> import mrmr_logic as ml
    >>> model = ml.load_selector("fixtures/logtalk/exports/s007.pl")
    >>> print(*export_to_clauses(None, model, "best"))  # doctest: +ELLIPSIS
    best(mrmr_feature_selector([grade-1.2466703903287306,...]))
    """
    return [Compound(functor, (as_selector(model).term,))]


def export_to_file(
    data: "Dataset | None", model: Selector | Term, functor: str, path: str | os.PathLike[str]
) -> None:
    """Write the fact under Logtalk's header. Without `data`, the header is the model's own."""
    text = export_text(data, as_selector(model), functor)
    with replacing(path) as file:
        file.write(text.encode())


def export_text(data: "Dataset | None", model: Selector, functor: str) -> str:
    name, count = model.dataset, model.record.example_count
    if data is not None:
        from .preparing import check_examples

        check_examples(data)
        name, count = data.name, data.example_count
    [fact] = export_to_clauses(data, model, functor)
    return (
        f"% exported selector predicate: {write_term(Atom(functor))}/1\n"
        f"% training dataset: {write_term(name)}\n"
        f"% training example count: {count}\n"
        f"% diagnostics: {write_term(children(model.term)[2])}\n"
        f"% {printable(functor)}(Selector)\n"
        f"{write_term(fact)}.\n"
    )


def print_selector(model: Selector | Term) -> None:
    """Print the model's template, and then its term."""
    checked = as_selector(model)
    print(f"Template: {checked.record.options.functor}(FeatureScores,SelectedFeatures,Diagnostics)")
    print(write_term(checked.term))
