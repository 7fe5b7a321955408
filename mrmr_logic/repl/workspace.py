"""What is loaded: one model, one dataset and the rules, and the facts that they supply."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.explaining import information
from ..model.finding import FoundModel
from ..model.options import option_list
from ..model.selector import Selector
from ..phrases import hint
from ..rules import Facts, Session, Source
from ..rules.operations import Rows, numbered
from ..terms import (
    Atom,
    PrologError,
    Term,
    abridged,
    children,
    existence_error,
    pair,
    to_term,
)
from .knowledge import Knowledge, over_columns

if TYPE_CHECKING:
    from ..data.dataset import Dataset
    from ..data.sample import Decisions
    from ..model.preparing import Prepared

TARGET = Atom("target")


class Host(NamedTuple):
    """What the command line does for the top level, as it does for its other commands."""

    complain: Callable[[Exception], None]
    notify: Callable[[str], None]
    waiting: Callable[[], AbstractContextManager[object]]
    report: Callable[[Sequence[Any], "Decisions"], None]
    refuse_overwriting: Callable[..., None]


class Workspace:
    """`preparation` holds the values of `bins`, `target_bins` and `missing` for any dataset."""

    def __init__(self, host: Host, preparation: Mapping[str, Any]) -> None:
        self.host = host
        self.knowledge = Knowledge()
        self.model: FoundModel | Selector | None = None
        self.data: Dataset | None = None
        self.inputs: set[Path] = set()
        """The datasets and rule files that were loaded, which no output may replace."""
        self.default_options = children(option_list(None, **preparation))
        self.drops_rows = preparation.get("missing") == "drop"

    def use_model(self, model: FoundModel | Selector) -> None:
        self.model = model
        self._forget("selector", "prepared", "session")

    def use_data(self, data: "Dataset") -> None:
        self.data = data
        self._forget("prepared", "session")

    def rules_changed(self) -> None:
        self._forget("session")

    def _forget(self, *names: str) -> None:
        for name in names:
            vars(self).pop(name, None)

    def required_model(self) -> FoundModel | Selector:
        if self.model is None:
            raise _absent("model", "load('model.pl'), or load a dataset and learn.")
        return self.model

    def required_data(self) -> "Dataset":
        if self.data is None:
            raise _absent("dataset", "load('data.csv', Target).")
        return self.data

    @cached_property
    def selector(self) -> Selector:
        """The model, which has to be valid."""
        model = self.required_model()
        if isinstance(model, Selector):
            return model
        return Selector.from_term(model.term, model.claimed("dataset"))

    @cached_property
    def prepared(self) -> "Prepared":
        """The data, discretized as the model says, or else as `learn.` would."""
        data = self.required_data()
        from ..model.audit import prepare_as
        from ..model.preparing import checked_options, prepare
        from ..model.working import working

        with self.host.waiting(), working() as workers:
            if self.model is not None:
                return prepare_as(self.selector, data)
            options = checked_options(self.default_options)
            return prepare(data, options, workers, drop=self.drops_rows)

    def ask(self, goal: Term) -> list[dict[str, Term]]:
        return self.session.query(over_columns(goal))

    @cached_property
    def session(self) -> Session:
        sources: dict[str, Source] = {
            "column": lambda: zip([*self.prepared.positions, self._target()]),
            "target": lambda: [(self._target(),)],
            "mutual_information": self._information,
        }
        if self.model is not None:
            sources |= Facts.of_model(self.model.term).sources
        else:
            sources |= dict.fromkeys(Facts.of_parts().sources, self._without_model)
        return Session(self.knowledge.program, sources)

    def _without_model(self, *inputs: Term) -> Rows:
        """A dataset alone can answer `feature/1`, which reads `complete_cases`, and no more."""
        if self.data is None or inputs != (Atom("complete_cases"),):
            self.required_model()
        rows = to_term(self.prepared.engine.height)
        return numbered(tuple(pair(feature, rows) for feature in self.prepared.positions))

    def _target(self) -> Term:
        """A Logtalk dataset gives its target no name, so it gets one that no feature has."""
        decisions = self.prepared.sample.decisions
        name = Atom(decisions.target) if decisions else TARGET
        while name in self.prepared.positions:
            name = Atom(f"{name.name}_")
        return name

    def _information(self, first: Term, second: Term) -> Rows:
        return [(to_term(information(self.prepared, self._column(first), self._column(second))),)]

    def _column(self, name: Term) -> int | None:
        positions = self.prepared.positions
        if name in positions or name in (TARGET, self._target()):
            return positions.get(name)
        suggestion = hint(abridged(name), map(str, [*positions, self._target()]))
        message = f"{abridged(name)} is neither a feature nor the target{suggestion}"
        raise existence_error("feature", name, message)

    def names(self) -> list[Term]:
        """The model's features, or else the dataset's columns, for completion."""
        if self.model is not None:
            return [name for (name,) in self.session.rows("feature", 1)]
        if self.data is None:
            return []
        from ..data.logtalk.declared import DeclaredDataset
        from ..data.tabular import TableDataset

        if isinstance(self.data, TableDataset):
            return list(map(Atom, self.data.table.names))
        return self.data.features if isinstance(self.data, DeclaredDataset) else []


def _absent(what: str, remedy: str) -> PrologError:
    return existence_error(what, "none", f"no {what} is loaded; try {remedy}")
