"""All that selection asks of an engine. Columns in this process provide it, as does a cluster."""

from collections.abc import Sequence
from typing import Protocol

from .arrays import Floats, Indices, Mask
from .groups import Variable
from .local import Measure


class Engine(Protocol):
    width: int
    height: int
    target: Variable

    def variable(self, column: int) -> Variable:
        """One column's codes."""

    def measure(self, measure: Measure, context: Variable, wanted: Mask) -> Floats:
        """One of `measures` for every column, of which only the wanted need be right."""

    def measure_each(
        self, measure: Measure, contexts: Sequence[Variable], wanted: Mask
    ) -> Sequence[Floats]:
        """The same in each of several contexts, which is quicker than asking one at a time."""

    def logtalk_information(
        self, other: Variable, columns: Indices, *, other_first: bool
    ) -> tuple[Floats, Indices]:
        """For each of `columns`, Logtalk's information with `other`, and its occupied count.

        The last bits depend on which variable comes first.
        """
