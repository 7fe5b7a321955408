"""All that selection asks of an engine. Columns in this process provide it, as does a cluster."""

from collections.abc import Sequence
from typing import Protocol

from .arrays import Floats, Indices
from .groups import Variable
from .local import Measure


class Engine(Protocol):
    width: int
    height: int
    target: Variable

    def variable(self, column: int) -> Variable:
        """One column's codes."""

    def measure(
        self, measure: Measure, context: Variable, columns: Indices | None = None
    ) -> Floats:
        """One of `measures` for each of `columns`, or else for every column."""

    def measure_each(
        self, measure: Measure, contexts: Sequence[Variable], columns: Indices | None = None
    ) -> Sequence[Floats]:
        """The same in each of several contexts, which is quicker than asking one at a time."""

    def logtalk_information(
        self, other: Variable, columns: Indices, *, other_first: bool
    ) -> tuple[Floats, Indices]:
        """For each of `columns`, Logtalk's information with `other`, and its occupied count.

        The last bits depend on which variable comes first.
        """
