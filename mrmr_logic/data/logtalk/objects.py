"""Find a Logtalk dataset object in a file, and read its facts as data. Nothing in it is run."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...phrases import hint, listed, printable
from ...terms import (
    Atom,
    Compound,
    PrologError,
    Term,
    abridged,
    domain_error,
    existence_error,
    place_of,
    read_terms,
)
from .declared import DeclaredDataset

_FACTS = {"attribute_values": 2, "example": 3, "example_count": 1}


def read_object(path: Path, name: Term | None) -> DeclaredDataset:
    objects = dict(_objects(read_terms(path)))
    if name is None:
        datasets = [each for each, clauses in objects.items() if any(map(_defines_data, clauses))]
        candidates = datasets or list(objects)
        name = candidates[0] if len(candidates) == 1 else Atom(path.stem)
    if name not in objects:
        names = list(map(abridged, objects))
        others = f"; it has {listed(names)}{hint(str(name), names)}" if objects else ""
        message = f"{printable(str(path))} has no dataset object {abridged(name)}{others}"
        raise existence_error("object", name, message)
    facts: dict[str, list[Compound]] = {functor: [] for functor in _FACTS}
    for fact in _facts(objects[name]):
        facts[fact.name].append(fact)
    count = next(iter(facts["example_count"]), None)
    return DeclaredDataset(name, facts["attribute_values"], facts["example"], count)


def _objects(clauses: Sequence[Term]) -> Iterator[tuple[Term, Sequence[Term]]]:
    opening: tuple[int, Term] | None = None
    seen = set()
    for index, clause in enumerate(clauses):
        match _directive(clause):
            case Compound("object", (name, *_)) if opening is None:
                if name in seen:
                    raise _unreadable(clause, f"the object {abridged(name)} is defined twice")
                seen.add(name)
                opening = index, name
            case Compound("object", _):
                break
            case Atom("end_object") if opening:
                yield opening[1], clauses[opening[0] + 1 : index]
                opening = None
    if opening:
        raise _unreadable(clauses[opening[0]], "this object has no :- end_object. Is it cut short?")


def _facts(clauses: Sequence[Term]) -> Iterator[Compound]:
    """The dataset's facts. Whatever could add to them or hide them when run is refused."""
    conditions = 0
    for clause in clauses:
        match _directive(clause):
            case Compound("if", _):
                conditions += 1
            case Atom("endif"):
                conditions -= 1
            case Compound("include", _):
                raise _unreadable(clause, "an included file is not read; put its facts here")
        if isinstance(clause, Compound) and _defines_data(clause):
            if clause.name not in _FACTS or conditions:
                how = "under a condition" if conditions else "by a clause with a body"
                raise _unreadable(clause, f"the dataset is defined {how}; only facts can be read")
            yield clause


def _directive(clause: Term) -> Term | None:
    match clause:
        case Compound(":-", (goal,)):
            return goal
    return None


def _defines_data(clause: Term) -> bool:
    match clause:
        case Compound(":-" | "=>", (Compound(name, args), _)) | Compound(name, args):
            return _FACTS.get(name) == len(args)
    return False


def _unreadable(clause: Term, message: str) -> PrologError:
    return domain_error("dataset_fact", clause, message, place_of(clause))
