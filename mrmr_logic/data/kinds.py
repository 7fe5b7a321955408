"""A table declares nothing, so these defaults decide the kind of each column.

The reasons for them are in `docs/tables.md`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Array, Mask
from .survey import FEW_VALUES

MANY_LABELS = 20
ROWS_PER_LABEL = 5
MOST_STRAY_WORDS = 3
MOST_CLASSES = 30

_NAMED_AS_ID = re.compile(
    r"(?i:^(index|idx|key|row|no|nr)$|^id[\W_]|(^|[\W_])(id|identifier)$)|[a-z0-9](Id|ID)$"
)


def is_continuous(facts: Array) -> Mask:
    numbers = (facts["words"] == 0) & ~facts["declared"]
    continuous: Mask = numbers & ((facts["distinct"] > FEW_VALUES) | facts["temporal"])
    return continuous


def is_spoilt(facts: Array) -> Mask:
    """Whether a column would be continuous, but for an infinity or a few stray words."""
    numbers = facts["distinct"] - facts["words"]
    nearly = (numbers > FEW_VALUES) & (facts["words"] <= MOST_STRAY_WORDS) & ~facts["declared"]
    spoilt: Mask = nearly & ((facts["words"] > 0) | facts["infinite"])
    return spoilt


def is_constant(facts: Array, gaps_count: bool) -> Mask:
    values = facts["distinct"] + (facts["missing"] > 0) if gaps_count else facts["distinct"]
    constant: Mask = values < 2
    return constant


def is_no_class_label(fact: Array, rows: int) -> bool:
    """Whether a target has so many values that every feature would look perfect."""
    if fact["declared"]:
        return False
    if fact["words"]:
        return bool(fact["distinct"] > max(MOST_CLASSES, (rows - fact["missing"]) / 2))
    return bool(fact["distinct"] > (MOST_CLASSES if fact["whole"] else FEW_VALUES))


class Exclusion(NamedTuple):
    columns: Mask
    reason: str


def exclusions(facts: Array, names: Sequence[str], rows: int, gaps_count: bool) -> list[Exclusion]:
    """The columns that are better left out, with the first reason being the one to give."""
    present, distinct = rows - facts["missing"], facts["distinct"]
    sparse_text = (facts["words"] > 0) & (distinct > MANY_LABELS) & ~is_spoilt(facts)
    return [
        Exclusion(present == 0, "empty"),
        Exclusion(is_constant(facts, gaps_count), "constant"),
        Exclusion(sparse_text & (present < ROWS_PER_LABEL * distinct), "too many distinct labels"),
        Exclusion(_is_identifier(facts, names, present), "an identifier"),
    ]


def _is_identifier(facts: Array, names: Sequence[str], present: Array) -> Mask:
    serial = facts["whole"] & facts["unique"] & (present >= MANY_LABELS) & is_continuous(facts)
    serial &= ~facts["temporal"]
    dense: Mask = serial & (facts["span"] < 2 * present)
    if 2 * dense.sum() > len(facts):  # A table of ranks.
        dense[:] = False
    for index in np.flatnonzero(serial & ~dense):
        dense[index] = _NAMED_AS_ID.search(names[facts["column"][index]]) is not None
    return dense
