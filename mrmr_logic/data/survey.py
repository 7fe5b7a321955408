"""The facts about a table's columns from which their kinds are decided."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..engine import summary
from ..engine.arrays import Array, Indices, Mask
from ..engine.columns import Columns
from ..engine.extent import extent
from .blocks import each_block
from .cells import occurring
from .table import Block, Part

# Numbers are counted only until it is clear that there are more than this many.
FEW_VALUES = 10
# A label this large counts as infinite: no double could hold its distance from another.
LARGEST_NUMBER = 2.0**1022

FACTS = np.dtype(
    [
        ("column", np.intp),
        ("distinct", np.intp),
        ("words", np.intp),
        ("missing", np.intp),
        ("span", np.float64),
        ("infinite", bool),
        ("whole", bool),
        ("unique", bool),
        ("declared", bool),
        ("temporal", bool),
        ("respelt", bool),
    ],
    align=True,
)


def survey(parts: Sequence[Part], columns: Indices, rows: Indices | None, threads: int) -> Array:
    """The `FACTS` of some columns over some rows, in no particular order."""

    def work(block: Block, indices: Indices, threads: int) -> Array:
        return survey_block(block, Columns(block.values, indices, rows), threads)

    found = each_block(work, parts, columns, threads, "Surveying")
    return np.concatenate(found, dtype=FACTS) if found else np.zeros(0, FACTS)


def survey_block(block: Block, source: Columns, threads: int, most: int = FEW_VALUES) -> Array:
    facts = np.zeros(source.width, FACTS)
    facts["column"] = block.columns[source.columns]
    facts["declared"], facts["temporal"] = block.categorical, block.temporal
    if block.labels is None:
        _survey_numbers(source, facts, most, threads)
    else:
        _survey_labels(block.labels, source.column(0), facts)
    return facts


def _survey_numbers(source: Columns, facts: Array, most: int, threads: int) -> None:
    limits = extent(source, threads)
    whole = summary.whole(source, limits, threads)
    with np.errstate(over="ignore", invalid="ignore"):
        span = limits.high - limits.low
    facts["span"], facts["whole"] = span, whole
    facts["infinite"] = np.isinf(limits.low) | np.isinf(limits.high)
    facts["missing"][limits.incomplete] = summary.gaps(source.select(limits.incomplete), threads)[0]
    # Close whole numbers need no counting: all that matters is that they are few, and if they vary.
    close = whole & (span < most)
    facts["distinct"][close] = 1 + (span[close] > 0)
    facts["distinct"][~close] = summary.distinct(source.select(~close), most + 1, threads)
    present = source.height - facts["missing"]
    roomy = whole & (span >= present - 1) & (facts["distinct"] > most)
    distinct = summary.distinct(source.select(roomy), source.height, threads)
    facts["unique"][roomy] = distinct == present[roomy]
    for index in limits.inexact(source).nonzero()[0].tolist():
        labels, indices = np.unique(source.column(index), return_inverse=True)
        _survey_labels(labels.tolist(), indices, facts[index : index + 1])


def _survey_labels(labels: Sequence[Any], indices: Array, facts: Array) -> None:
    numbers = labels[: bisect_left(labels, True, key=lambda label: isinstance(label, str))]
    missing, distinct = np.count_nonzero(indices < 0), occurring(indices, len(labels)).sum()
    facts["missing"], facts["distinct"] = missing, distinct
    facts["words"] = len(labels) - len(numbers)
    facts["unique"] = missing + distinct == len(indices)
    facts["respelt"] = bool(lookalikes(labels[len(numbers) :]))
    if numbers:
        facts["infinite"] = infinite = max(-numbers[0], numbers[-1]) >= LARGEST_NUMBER
        facts["span"] = np.inf if infinite else float(numbers[-1] - numbers[0])
        facts["whole"] = len(numbers) == len(labels) and all(each % 1 == 0 for each in numbers)


def lookalikes(words: Sequence[str]) -> list[str]:
    """Two words that may be one word typed twice, if there are any.

    >>> lookalikes(["No", "Yes", "yes."])
    ['Yes', 'yes.']
    """
    first: dict[str, str] = {}
    for word in words:
        plain = unicodedata.normalize("NFKC", word).casefold().rstrip(".")
        if first.setdefault(plain, word) != word:
            return [first[plain], word]
    return []


class Gaps(NamedTuple):
    rows: Mask
    """The rows that lack a value in some column."""
    spellings: Counter[str]


def find_gaps(parts: Sequence[Part], columns: Indices, threads: int) -> list[Gaps]:
    return each_block(block_gaps, parts, columns, threads, "Finding gaps")


def block_gaps(block: Block, indices: Indices, threads: int) -> Gaps:
    if block.labels is None:
        counts, rows = summary.gaps(Columns(block.values, indices), threads)
        total = int(counts.sum())
    else:
        rows = block.values[:, 0] < 0
        total = int(rows.sum())
    spellings: Counter[str] = Counter()
    for position in block.columns[indices].tolist() if block.spellings else ():
        spellings.update(block.spellings.get(position, {}))
    spellings["null"] += total - spellings.total()
    return Gaps(rows, +spellings)
