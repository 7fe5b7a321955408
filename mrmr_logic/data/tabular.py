"""A table as a dataset: its target, and its user's choices about its columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.arrays import Mask
from ..phrases import hint
from ..terms import Term, to_python
from . import refusals
from .cells import trimmed
from .dataset import COLUMN_CHOICES, Dataset
from .sample import Request, Sample
from .sampling import Choices, Target, sample_table
from .table import Table
from .workers import Workers

_CONTRADICTIONS = (
    ("categorical", "continuous"),
    ("ignore", "keep"),
    ("target", "ignore"),
    ("target", "continuous"),
)


@dataclass(frozen=True, repr=False, eq=False)
class TableDataset(Dataset):
    name: Term
    table: Table
    target: Target
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, name: Term, table: Table, target: object) -> "TableDataset":
        """The target is the column so named, or else the last that is not one of row labels."""
        if not table.names:
            raise refusals.empty(table)
        if target is None:
            positions = range(len(table.names))
            others = (at for at in reversed(positions) if at not in table.row_labels)
            return cls(name, table, Target(table, next(others, positions[-1]), assumed=True))
        column = trimmed(str(target))
        if column not in table.names:
            raise refusals.unknown_column(table, column, "target")
        return cls(name, table, Target(table, table.names.index(column)))

    @classmethod
    def beside(cls, name: Term, table: Table, labels: Table) -> "TableDataset":
        if labels.rows != table.rows:
            raise refusals.unequal_lengths(table, labels.rows)
        return cls(name, table, Target(labels, 0))

    @property
    def example_count(self) -> int:
        return self.table.rows

    def choosing(self, **choices: Any) -> "TableDataset":
        merged = dict(self.choices)
        for keyword, names in choices.items():
            if keyword not in COLUMN_CHOICES:
                raise TypeError(f"unknown keyword {keyword!r}{hint(keyword, COLUMN_CHOICES)}")
            if names is not None:
                merged[keyword] = (*merged.get(keyword, ()), *self._resolve(keyword, names))
        named = {**merged, "target": [self.target.name] if self.target.table is self.table else []}
        for first, second in _CONTRADICTIONS:
            if both := set(named.get(first, ())) & set(named.get(second, ())):
                raise refusals.contradiction(self.table, min(both), first, second)
        return replace(self, choices=merged)

    def without(self, features: Sequence[Term]) -> "TableDataset":
        ignored = (*self.choices.get("ignore", ()), *map(to_python, features))
        return replace(self, choices={**self.choices, "ignore": ignored})

    def with_target_outside(self, features: Sequence[object]) -> "TableDataset":
        """The table as a model with these features saw it, which vouches for its classes.

        A last column that is one of the features was not the target. If only one column is left
        that can have been, that is taken.
        """
        target = self.target
        if target.assumed and target.name in features:
            others = set(self.table.names).difference(features, self.choices.get("ignore", ()))
            if len(others) != 1:
                raise refusals.target_is_feature(self.table, target.name)
            target = Target(self.table, self.positions[others.pop()])
        return replace(self, target=target._replace(trusted=True))

    def _resolve(self, keyword: str, names: object) -> Iterable[str]:
        """Text that is no column's name may be several names, separated by commas."""
        several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        for text in map(str, several):
            for name in [text] if text in self.positions else self._split(text):
                if name not in self.positions and name != self.target.name:
                    raise refusals.unknown_column(self.table, name, keyword)
                yield name

    def _split(self, text: str) -> Iterable[str]:
        return map(trimmed, [text] if trimmed(text) in self.positions else text.split(","))

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.table.names)}

    def sample(self, request: Request, workers: Workers) -> Sample:
        def marked(names: Iterable[str]) -> Mask:
            mask = np.zeros(len(self.table.names), bool)
            mask[[self.positions[name] for name in names if name in self.positions]] = True
            return mask

        chosen = Choices(*(marked(self.choices.get(keyword, ())) for keyword in COLUMN_CHOICES))
        trusted = self.target.trusted or self.target.name in self.choices.get("categorical", ())
        target = self.target._replace(trusted=trusted)
        return sample_table(self.name, self.table, target, chosen, request, workers)
