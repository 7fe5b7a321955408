"""Load a file as what it is: a model, a dataset or rules."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..model.finding import MODEL_FUNCTORS, FoundModel, models_in
from ..model.summary import headline
from ..phrases import counted, printable
from ..terms import (
    PROLOG_SUFFIXES,
    Clause,
    Compound,
    PrologError,
    abridged,
    domain_error,
    parse_clauses,
    read_text,
)
from .workspace import Workspace

if TYPE_CHECKING:
    from ..data.dataset import Dataset

_HEAD = 4096  # bytes, within which an export names its kind of model


def load(
    space: Workspace, file: str, read_data: Callable[[], "Dataset"], choice: Any = None
) -> None:
    """Say what was loaded. `choice` numbers one of the file's models. A failure changes nothing."""
    path = Path(file)
    clauses = _clauses_unless_dataset(file)
    if clauses is None:
        data = read_data()
        outcome = f"dataset {abridged(data.name)}, {counted(data.example_count, 'row')}"
        space.use_data(data)
        space.inputs.add(path.absolute())
    elif path.suffix.lower() != ".dl" and (models := models_in(clauses)):
        outcome = _use_model(space, models, 1 if choice is None else choice)
    else:
        space.knowledge.consult(str(path.resolve()), clauses)
        space.rules_changed()
        space.inputs.add(path.absolute())
        outcome = counted(len(clauses), "clause")
    print(f"% {printable(file)}: {outcome}")


def _clauses_unless_dataset(file: str) -> list[Clause] | None:
    """Reading stops at a Logtalk object, so that a large dataset is not parsed twice."""
    path = Path(file)
    if path.suffix.lower() not in (".dl", *PROLOG_SUFFIXES) and not _names_a_model(path):
        return None
    clauses = []
    for clause in parse_clauses(read_text(path), file):
        match clause.term:
            case Compound(":-", (Compound("object"),)):
                return None
        clauses.append(clause)
    return clauses


def _names_a_model(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD)
    return any(functor.encode() in head for functor in MODEL_FUNCTORS)


def _use_model(space: Workspace, models: list[FoundModel], number: Any) -> str:
    if not isinstance(number, int) or not 1 <= number <= len(models):
        message = f"the file holds {counted(len(models), 'model')}; load(File, N) takes the Nth"
        raise domain_error("model_number", number, message)
    model = models[number - 1]
    which = f"model {number} of {len(models)}" if len(models) > 1 else "model"
    space.use_model(model)
    try:
        return f"{which}, {headline(space.selector)}"
    except PrologError:
        return f"{which}, which is invalid; check. says why"
