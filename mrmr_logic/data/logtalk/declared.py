"""A Logtalk dataset object, which declares its features, and whose cells are terms."""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...engine.arrays import Array
from ...engine.bins import CATEGORICAL, Binning
from ...phrases import listed
from ...terms import (
    Atom,
    Compound,
    Float,
    Integer,
    List,
    Place,
    PrologError,
    Rational,
    Term,
    Variable,
    abridged,
    children,
    domain_error,
    is_atomic,
    order_key,
    pair,
    place_of,
)
from ..blocks import encode_target, number_array
from ..dataset import Dataset
from ..sample import Plan, Request, Sample, choose_binnings, require_examples, require_usable
from ..table import Block, Part
from ..workers import Workers
from .faults import wrong_type
from .rows import aligned_rows

_NUMBERS = (Integer, Float, Rational)


class _Cells(NamedTuple):
    """One column of the usable rows."""

    examples: Sequence[Compound]
    feature: Term | None
    """None for the target."""
    values: Sequence[Term]
    distinct: list[Term]
    """The values that are present, in the order in which they appear."""

    @classmethod
    def of(
        cls, examples: Sequence[Compound], feature: Term | None, values: Sequence[Term]
    ) -> "_Cells":
        distinct = [value for value in dict.fromkeys(values) if type(value) is not Variable]
        return cls(examples, feature, values, distinct)

    def first_row(self, is_sound: Callable[[Term], bool]) -> int:
        """The first row whose value is not sound, or else the number of rows."""
        for value in self.distinct:
            if not is_sound(value):
                return self.values.index(value)
        return len(self.values)

    def place(self, row: int) -> Place | None:
        example = self.examples[row]
        if self.feature is None:
            return place_of(example, (2,))
        index = children(example.args[1]).index(pair(self.feature, self.values[row]))
        return place_of(example, (1, index, 1))

    def wrong_type(self, expected: str, row: int) -> PrologError:
        role = "a target" if self.feature is None else f"a value of {abridged(self.feature)}"
        return wrong_type(Atom(expected), self.values[row], role, self.place(row))


@dataclass(frozen=True, repr=False, eq=False)
class DeclaredDataset(Dataset):
    name: Term
    declarations: Sequence[Compound]
    examples: Sequence[Compound]
    count_fact: Compound | None
    ignored: frozenset[Term] = frozenset()

    @property
    def example_count(self) -> int:
        return len(self.examples)

    @property
    def features(self) -> list[Term]:
        return [feature for feature in self._kinds if feature not in self.ignored]

    @cached_property
    def _kinds(self) -> dict[Term, Term]:
        return {declaration.args[0]: declaration.args[1] for declaration in self.declarations}

    def without(self, features: Sequence[Term]) -> "DeclaredDataset":
        return replace(self, ignored=self.ignored.union(features))

    def check_rows(self) -> None:
        require_examples(self.name, len(self._rows))

    @cached_property
    def _rows(self) -> list[Sequence[Term]]:
        rows = aligned_rows(self.examples, list(self._kinds))
        kept = [feature not in self.ignored for feature in self._kinds]
        return [list(compress(row, kept)) for row in rows] if self.ignored else rows

    def sample(self, request: Request, workers: Workers) -> Sample:
        """The declarations must have passed their rules."""
        features, kinds = self.features, [self._kinds[each] for each in self.features]
        examples, columns = self._usable(keep_gaps=request.missing == "category")
        target = _Cells.of(examples, None, [example.args[2] for example in examples])
        continuous = np.array([not isinstance(kind, List) for kind in kinds], bool)
        overrides = {
            at: request.overrides[each]
            for at, each in enumerate(features)
            if each in request.overrides
        }
        binnings, choices = choose_binnings(continuous, request.default, overrides)
        numbers = []
        for feature, kind, choice, values in zip(features, kinds, choices, columns, strict=True):
            cells = _Cells.of(examples, feature, values)
            _check_values(cells, kind, target)
            numbers.append(_numbers(cells, binnings[choice]))
        require_usable(len(examples), self.example_count)
        positions, blocks = np.arange(len(features)), _blocks(numbers)
        classes = _numbers(target, request.target) if features else np.zeros(len(examples))
        return Sample(
            features,
            [Part(positions, lambda: blocks)] if features else [],
            Plan(positions, binnings, choices, None, len(examples)),
            encode_target(Block(positions[:1], classes[:, None]), request.target, None),
        )

    def _usable(self, *, keep_gaps: bool) -> tuple[list[Compound], list[Sequence[Term]]]:
        usable = [
            (example, row)
            for example, row in zip(self.examples, self._rows, strict=True)
            if type(example.args[2]) is not Variable
            and (keep_gaps or Variable not in map(type, row))
        ]
        columns: list[Sequence[Term]] = list(zip(*(row for _, row in usable), strict=True))
        return [example for example, _ in usable], columns or [()] * len(self.features)


def _check_values(cells: _Cells, kind: Term, target: _Cells) -> None:
    """Raise the fault of the first row that has one, its target's before its value's."""
    labels = set(children(kind))
    row = cells.first_row(labels.__contains__ if labels else _is_number)
    target_row = target.first_row(is_atomic)
    if target_row < len(cells.values) and target_row <= row:
        raise target.wrong_type("atomic", target_row)
    if row == len(cells.values):
        return
    value = cells.values[row]
    if not labels or not is_atomic(value):
        raise cells.wrong_type("atomic" if labels else "number", row)
    assert cells.feature is not None
    message = (
        f"{abridged(value)} is not a declared label of {abridged(cells.feature)}, "
        f"which has {listed([abridged(label) for label in children(kind)])}"
    )
    raise domain_error("feature_value", pair(cells.feature, value), message, cells.place(row))


def _numbers(cells: _Cells, binning: Binning) -> Array:
    """What the engine is to discretize: values under a binning, and else ranks in term order."""
    if binning == CATEGORICAL:
        ranks = {value: rank for rank, value in enumerate(sorted(cells.distinct, key=order_key))}
        return np.array([ranks.get(value, math.nan) for value in cells.values], np.float64)
    if (row := cells.first_row(_is_number)) < len(cells.values):
        raise cells.wrong_type("number", row)
    if (row := cells.first_row(_is_finite)) < len(cells.values):
        message = f"only finite numbers can be binned, but this is {abridged(cells.values[row])}"
        raise domain_error("finite_number", cells.values[row], message, cells.place(row))
    return number_array(list(map(_value, cells.values)))


def _is_number(term: Term) -> bool:
    return isinstance(term, _NUMBERS)


def _is_finite(term: Term) -> bool:
    return abs(_value(term)) <= sys.float_info.max


def _value(term: Term) -> float:
    if isinstance(term, Rational):
        return float(Fraction(term.numerator, term.denominator))
    return term.value if isinstance(term, Integer | Float) else math.nan


def _blocks(columns: Sequence[Array]) -> list[Block]:
    """One block of doubles, and one of the columns that doubles cannot hold."""
    exact = np.array([column.dtype == object for column in columns], bool)
    shares = (np.flatnonzero(~exact), np.flatnonzero(exact))
    return [
        Block(share, np.array([columns[at] for at in share.tolist()]).T)
        for share in shares
        if len(share)
    ]
