"""What learning asks of a dataset, and the usable part of it that comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ..engine.arrays import Indices, Mask
from ..engine.bins import CATEGORICAL, Binning
from ..engine.groups import Variable
from ..phrases import counted
from ..terms import Term, domain_error
from .table import Part

# A table's names stay plain text until a term is needed, which for a wide table saves much.
Name: TypeAlias = str | Term


@dataclass(frozen=True)
class Request:
    default: Binning
    overrides: Mapping[Term, Binning] = field(default_factory=dict)
    target: Binning = CATEGORICAL
    missing: str | None = None
    """`category`, `drop`, or None to drop rows unless that leaves only a remnant of a table."""
    forced: Sequence[Term] = ()


@dataclass(frozen=True)
class Plan:
    """How to discretize the features of a table."""

    columns: Indices
    """Each feature's position in the table, ascending."""
    binnings: Sequence[Binning]
    choices: Indices
    """Each feature's index into `binnings`."""
    rows: Indices | None
    """The usable rows, or None if all are."""
    height: int

    @property
    def binned(self) -> Mask:
        return np.not_equal(self.choices, self.binnings.index(CATEGORICAL))


@dataclass(frozen=True)
class Decisions:
    """What was decided about a table, for its user to hear."""

    target: str
    target_assumed: bool
    continuous: Mask
    left_out: Mapping[str, str]
    """The reason for each column that is no feature."""
    missing: Mapping[str, int]
    """How many cells of the features and the target are missing, by spelling."""
    notices: Sequence[str]


@dataclass(frozen=True)
class Sample:
    features: Sequence[Name]
    parts: Sequence[Part]
    plan: Plan
    target: Variable
    decisions: Decisions | None = None


def choose_binnings(
    continuous: Mask, default: Binning, overrides: Mapping[int, Binning]
) -> tuple[list[Binning], Indices]:
    """A feature takes its override, or else the default if it is continuous."""
    distinct = dict.fromkeys((CATEGORICAL, default, *overrides.values()))
    numbers = {binning: index for index, binning in enumerate(distinct)}
    choices = np.where(continuous, numbers[default], numbers[CATEGORICAL])
    choices[np.fromiter(overrides, np.intp)] = [numbers[each] for each in overrides.values()]
    return list(numbers), choices


def require_examples(name: Term, count: int) -> None:
    if not count:
        raise domain_error("non_empty_examples", name, f"the dataset {name} has no rows")


def require_usable(usable: int, count: int) -> None:
    if usable < 2:
        raise domain_error(
            "mrmr_usable_examples",
            usable,
            f"learning needs at least 2 complete rows, but of {counted(count, 'row')} "
            f"{usable} {'is' if usable == 1 else 'are'} complete",
        )
