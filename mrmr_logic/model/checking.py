"""Judge a model by the rules: Logtalk's verdict, and each fault behind it."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol, TypeAlias

from ..phrases import printable
from ..rules import (
    VIOLATION,
    Facts,
    Program,
    Violation,
    causes,
    faults,
    library,
    policy_faults,
    summarised,
)
from ..terms import (
    Atom,
    Compound,
    List,
    Place,
    PrologError,
    Term,
    existence_error,
    parse_clauses,
    place_of,
    read_text,
)
from .finding import FoundModel, exported

if TYPE_CHECKING:
    from ..data.dataset import Dataset

_COMMON_RULES = ("parts", "options", "diagnostics", "features", "trace", "mid")
_RULES = {
    "mrmr_feature_selector": (*_COMMON_RULES, "logtalk"),
    "information_feature_selector": (*_COMMON_RULES, "our_options", "information", "nmi"),
}


class HasTerm(Protocol):
    @property
    def term(self) -> Term: ...


Model: TypeAlias = Term | HasTerm
Policy: TypeAlias = str | os.PathLike[str] | Program


def check_selector(model: Model) -> None:
    """Raise `PrologError` unless the model is valid. For Logtalk's term, so does Logtalk.

    >>> from mrmr_logic.terms import read_term
    >>> check_selector(read_term("mrmr_feature_selector([Age-0.5], [], [])"))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    mrmr_logic.terms.errors.PrologError: <text>:1:24: ground: Age is a variable, ...
    """
    facts = _facts(model)
    if found := _invalidity(facts):
        first, *others = found
        formal: Term = Compound("domain_error", (Atom("selector"), facts.term))
        raise PrologError(
            Atom("instantiation_error") if first.rule == "ground" else formal,
            "\n".join([f"{first.rule}: {first.message}", *map(str, others)]),
            first.place,
        )


def valid_selector(model: Model) -> bool:
    """Whether `check_selector` passes.

    >>> valid_selector(Atom("model"))
    False
    """
    facts = _facts(model)
    return not any(faults(program, facts) for program in _stages(facts))


def violations(
    model: Model,
    data: "Dataset | None" = None,
    *,
    strict: bool = False,
    rules: Policy | None = None,
) -> list[Violation]:
    """Each independent fault of a model, in the order of its text.

    A fact `Functor(Model)` that was read from a file stands for its model. The audit against
    `data`, `strict`, and the policy file `rules` are applied once the model is valid.

    >>> from mrmr_logic.terms import read_term
    >>> [fault] = violations(read_term("mrmr_feature_selector([], [], none)"))
    >>> print(fault)
    <text>:1:31: list-form: diagnostics must be a proper list, not none
    """
    policy = rules if rules is None or isinstance(rules, Program) else load_policy(rules)
    facts = _facts(_unwrapped(model))
    if found := _invalidity(facts):
        return found
    further = policy_faults(policy, facts) if policy else []
    if strict:
        program = library("parts", "vocabulary", "strict")
        further += faults(program, facts, {"header": lambda: _header(model)})
    if data is not None:
        from .audit import audit_sources

        sources = audit_sources(facts.term, data)
        further += faults(library("parts", "vocabulary", "audit"), facts, sources)
    return summarised(further, facts)


def load_policy(*paths: str | os.PathLike[str]) -> Program:
    """Policy files as one program, which `violations` can apply to many models."""
    clauses = [each for path in paths for each in parse_clauses(read_text(path), os.fspath(path))]
    program = library("parts", "vocabulary").extended(clauses)
    others = [key for key in program.predicates if key[0] == "violation" and key[1] != 3]
    if others or VIOLATION not in program.rules:
        raise existence_error(
            "procedure",
            "violation/3",
            f"{printable(', '.join(map(str, paths)))}: a policy's rules must have "
            'the form violation(Id, Where, "message") :- Goals.',
        )
    return program


def _facts(model: Model) -> Facts:
    term = getattr(model, "term", model)
    if not isinstance(term, Term):
        raise TypeError(
            f"expected a model or a term, not {type(model).__name__}; "
            "read a text with read_term, or a file with read_terms"
        )
    facts = Facts.of_model(term)
    if isinstance(model, FoundModel):
        facts.start = model.place
    elif not isinstance(term, Compound | List):
        facts.start = Place(None, 1, 1)  # such a term is the whole of its text
    return facts


def _unwrapped(model: Model) -> Model:
    if isinstance(model, Compound) and (place := place_of(model)) and place.file:
        return exported(model) or model
    return model


def _stages(facts: Facts) -> Iterator[Program]:
    """The programs that decide validity. Each may assume that the one before it found nothing."""
    yield library("parts", "shape")
    assert isinstance(facts.term, Compound)
    yield library(*_RULES[facts.term.name])


def _invalidity(facts: Facts) -> list[Violation]:
    found = filter(None, (causes(program, facts) for program in _stages(facts)))
    return summarised(next(found, []), facts)


def _header(model: Model) -> Iterator[tuple[Term, Term]]:
    if isinstance(model, FoundModel):
        for name in model.header:
            if claimed := model.claimed(name):
                yield Atom(name), claimed
        if model.functor:
            yield Atom("functor"), Atom(model.functor)
