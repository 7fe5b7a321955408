"""The goals that act. Each returns False to fail, and its docstring is its line of the help."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..model import plotting
from ..model.checking import violations
from ..model.comparing import differences
from ..model.explaining import explain
from ..model.exporting import export_to_file
from ..model.selector import load_selector
from ..model.summary import text_table
from ..phrases import printable
from ..rules import VIOLATION, Violation
from ..rules.clauses import Key
from ..rules.operations import items_of
from ..rules.program import indicator
from ..terms import (
    NIL,
    Atom,
    Clause,
    Compound,
    Integer,
    Place,
    PrologError,
    String,
    Term,
    Variable,
    abridged,
    call,
    children,
    domain_error,
    make_list,
    place_of,
    to_python,
    to_term,
)
from . import loading
from .knowledge import defined_by
from .workspace import Workspace

if TYPE_CHECKING:
    from ..data.dataset import Dataset

Command = Callable[..., bool | None]

QUERY = "<query>"  # the file name in the places of what was typed
_MORE_HELP = r"""An argument with ? may be left out. A file name goes in quotes.

End each entry with a dot. Anything else is a Datalog query, or a rule to add:
  score(F, S), S > 0.5, \+ selected(F).
  close(A, B) :- selected(A), selected(B), A @< B, mutual_information(A, B, MI), MI > 0.5.

About the model:
  feature(F)  selected(F)  score(F, S)  rank(F, N)  forced(F)  criterion(C)  option(O)
  step(N, F, Relevance, Redundancy, MID)  step(N, F, Relevance, Score)  termination(Reason)
  rejected(F, Score)  removed(F, By, NMI)  discretization(F, Spec)  occupied_categories(F, N)
  candidate_count(N)  selected_count(N)  example_count(N)  usable_example_count(N)
  excluded_example_count(N)  diagnostic(Name, Value)
About the dataset:
  mutual_information(A, B, MI)  column(C)  target(T)"""


class Halt(Exception):
    """The user has asked to leave."""


def load(space: Workspace, file: Term, target: Term | None = None) -> None:
    """load a model, a dataset or rules; Target is a table's column of classes"""
    path, choice = _path(file), None if target is None else _plain(target)

    def read_data() -> "Dataset":
        from ..data.dataset import LOGTALK_SUFFIXES, load_dataset

        is_object = Path(path).suffix.lower() in LOGTALK_SUFFIXES
        return load_dataset(path, **{"name" if is_object else "target": choice})

    loading.load(space, path, read_data, choice)


def check(space: Workspace, strict: Term | None = None) -> bool:
    """validate the model, with any violation/3 rules; check(strict) asks for more"""
    if strict not in (None, Atom("strict")):
        raise _misused("check(strict) or check", strict)
    program = space.knowledge.program
    policy = program if VIOLATION in program.rules else None
    return _verdict(violations(space.required_model(), strict=bool(strict), rules=policy), "valid")


def audit(space: Workspace) -> bool:
    """recompute the model from the dataset"""
    model, data = space.required_model(), space.required_data()
    with space.host.waiting():
        found = violations(model, data=data)
    return _verdict(found, "true of the dataset")


def _verdict(found: list[Violation], praise: str) -> bool:
    print("\n".join(map(str, found)) or f"% The model is {praise}.")
    return not found


def why(space: Workspace, feature: Term) -> None:
    """say why a feature was picked or passed over; a dataset adds the margins"""
    model, prepared = space.selector, None
    if isinstance(feature, Variable) and feature.name in model.record.features:
        raise _misused(f"the name in quotes, {abridged(Atom(feature.name))}", feature)
    if space.data is not None and not model.record.options.is_filter:
        try:
            prepared = space.prepared
        except PrologError as error:
            space.host.notify(f"The dataset is not used: {error}")
    is_any = isinstance(feature, Variable)
    for each in map(to_term, model.selected_features) if is_any else [feature]:
        print(*explain(model, each, prepared), sep="\n  ")


def show(space: Workspace) -> None:
    """print the model as a table"""
    print(text_table(space.selector))


def plot(space: Workspace, file: Term) -> None:
    """draw the model's steps"""
    plotting.plot(space.selector, _output(space, file))


def diff(space: Workspace, file: Term) -> None:
    """say how the model in a file differs from this one"""
    report = differences(space.selector, load_selector(_path(file)))
    print(*report or ["% The models are the same."], sep="\n")


def learn(space: Workspace, options: Term = NIL) -> None:
    """learn a model from the dataset, as in learn([selection_strategy(top_k(5))])"""
    data = space.required_data()
    from ..model import learning

    if space.default_options and (typed := items_of(options)) is not None:
        options = make_list([*typed, *space.default_options])
    with space.host.waiting():
        model = learning.learn(data, options, missing="drop" if space.drops_rows else None)
    space.use_model(model)
    if model.training and model.training.decisions:
        space.host.report(model.record.features, model.training.decisions)
    show(space)


def export(space: Workspace, file: Term, functor: Term | None = None) -> None:
    """write the model as Logtalk does"""
    if not isinstance(functor, Atom | None):
        raise _misused("an atom as the functor", functor)
    name = functor.name if functor else getattr(space.model, "functor", None) or "selector"
    export_to_file(None, space.selector, name, _output(space, file))


def assertz(space: Workspace, clause: Term) -> None:
    """add a fact or a rule; assert is the same"""
    added = Clause(clause, place_of(clause) or Place(QUERY, 1, 1), ())
    if (key := defined_by(added)) in COMMANDS:
        message = f"{indicator(key)} is a command; give your own predicate another name"
        raise domain_error("new_predicate", clause, message, added.place)
    space.knowledge.add(added)
    space.rules_changed()


def abolish(space: Workspace, predicate: Term) -> None:
    """forget one of your predicates, as in abolish(close/2)"""
    own = set(map(defined_by, space.knowledge.clauses))
    match predicate:
        case Compound("/", (Atom(name), Integer(arity))) if (name, arity) in own:
            space.knowledge.abolish((name, arity))
            space.rules_changed()
        case _:
            raise _misused("Name/Arity of a predicate that you added", predicate)


def listing(space: Workspace) -> None:
    """print your facts and rules"""
    for clause in space.knowledge.clauses:
        print(printable(f"{clause.term}."))


def help_(space: Workspace) -> None:
    """print this"""
    for command in _ALL:
        required, optional = _parameters(command)
        names = ", ".join([*required, *(f"{name}?" for name in optional)]).title()
        usage = f"{_name(command)}({names})." if names else f"{_name(command)}."
        print(f"  {usage:24}{command.__doc__}")
    print(_MORE_HELP)


def halt(space: Workspace) -> None:
    """leave, as Ctrl-D does; Ctrl-C only stops a query"""
    raise Halt


def _plain(term: Term) -> Any:
    if isinstance(term, Variable):
        raise _misused(f"a name in quotes, such as {abridged(Atom(term.name))}", term)
    return term.text if isinstance(term, String) else to_python(term)


def _path(file: Term) -> str:
    name = _plain(file)
    if not isinstance(name, str) or not name or "\0" in name:
        raise _misused("a file name in quotes, such as 'models/wine.pl'", file)
    return str(Path(name).expanduser()) if name.startswith("~/") else name


def _output(space: Workspace, file: Term) -> str:
    space.host.refuse_overwriting(path := _path(file), *map(str, space.inputs))
    return path


def _misused(expected: str, found: Term) -> PrologError:
    message = f"expected {expected}, but found {abridged(found)}"
    return PrologError(call("type_error", "argument", found), message)


def _name(command: Command) -> str:
    return command.__name__.removesuffix("_")


def _parameters(command: Command) -> tuple[list[str], list[str]]:
    """The names of the arguments that must be typed, and of those that may be."""
    _, *typed = inspect.signature(command).parameters.values()
    required = [each.name for each in typed if each.default is each.empty]
    return required, [each.name for each in typed[len(required) :]]


def _arities(command: Command) -> range:
    required, optional = map(len, _parameters(command))
    return range(required, required + optional + 1)


def command_of(goal: Term) -> Command | None:
    if isinstance(goal, Atom | Compound):
        return COMMANDS.get((goal.name, len(children(goal))))
    return None


_ALL: tuple[Command, ...] = (
    *(load, check, audit, why, show, plot, diff, learn, export),
    *(assertz, abolish, listing, help_, halt),
)
COMMANDS: dict[Key, Command] = {
    ("assert", 1): assertz,
    **{(_name(command), arity): command for command in _ALL for arity in _arities(command)},
}
