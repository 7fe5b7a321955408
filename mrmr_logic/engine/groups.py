"""Rows, grouped by a context variable and within it by class. Every scan walks such groups."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Indices
from .compiling import kernel
from .lanes import at

_OPENS_GROUP, _OPENS_CONTEXT = 1, 2


class Variable(NamedTuple):
    """A code for each row, all below `levels`."""

    codes: Array
    levels: int


class Groups(NamedTuple):
    """Group `g` is `rows[starts[g] : starts[g + 1]]`: the rows of one class in one context.

    Context `c` is made of the groups from `contexts[c]` to `contexts[c + 1]`.
    """

    rows: Array
    starts: Indices
    contexts: Indices


def constant(height: int) -> Variable:
    return Variable(np.zeros(height, np.uint8), 1)


def ungrouped(height: int) -> Groups:
    return Groups(np.arange(height, dtype=np.uint32), np.array([0, height]), np.array([0, 1]))


def group(context: Variable, classes: Groups) -> Groups:
    """Split each context by the groups of `classes`."""
    height = len(classes.rows)
    rows, starts = np.empty(height, np.uint32), np.empty(height + 1, np.intp)
    contexts, opens = np.empty(context.levels + 1, np.intp), np.zeros(height, np.uint8)
    tallies = np.zeros((2, context.levels + 1), np.uint32)
    _sort(context.codes, classes.rows, classes.starts, tallies, rows, opens)
    group_count, context_count = _find_starts(opens, starts, contexts)
    return Groups(rows, starts[: group_count + 1], contexts[: context_count + 1])


def impure(groups: Groups) -> Groups:
    """Only the contexts that hold more than one class."""
    class_counts, sizes = np.diff(groups.contexts), np.diff(groups.starts)
    if not len(class_counts) or class_counts.min() > 1:
        return groups
    kept = np.repeat(class_counts > 1, class_counts)
    rows = groups.rows[np.repeat(kept, sizes)]
    return Groups(rows, _offsets(sizes[kept]), _offsets(class_counts[class_counts > 1]))


def _offsets(sizes: Indices) -> Indices:
    return np.concatenate(([0], np.cumsum(sizes)))


def joint(first: Variable, second: Variable) -> Variable:
    """Two variables as one, with no more levels than there are rows."""
    height, levels = len(first.codes), first.levels * second.levels
    if levels <= height:
        code_type = np.uint8 if levels < 256 else np.uint32
        return Variable(first.codes.astype(code_type) * second.levels + second.codes, levels)
    groups = group(first, group(second, ungrouped(height)))
    sizes = np.diff(groups.starts)
    codes = np.empty(height, np.uint32)
    codes[groups.rows] = np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)
    return Variable(codes, len(sizes))


@kernel
def _sort(
    codes: Array, by_class: Array, class_starts: Indices, tallies: Array, rows: Array, opens: Array
) -> None:
    """A counting sort by context, which keeps each class together and marks where it opens."""
    cursors, latest_class = at(tallies, 0), at(tallies, tallies.shape[1])
    for row in range(len(codes)):
        cursors[codes[row] + np.uintp(1)] += 1
    for level in range(tallies.shape[1] - 1):
        if cursors[level + 1]:
            opens[cursors[level]] = _OPENS_CONTEXT
        cursors[level + 1] += cursors[level]
    for label in range(1, len(class_starts)):
        for index in range(class_starts[label - 1], class_starts[label]):
            row = by_class[np.uintp(index)]
            code = codes[row]
            position = cursors[code]
            cursors[code], rows[position] = position + 1, row
            if latest_class[code] != label:
                latest_class[code] = label
                opens[position] |= _OPENS_GROUP


@kernel
def _find_starts(opens: Array, starts: Indices, contexts: Indices) -> tuple[int, int]:
    group_count = context_count = 0
    for position in range(len(opens)):
        if opens[position]:
            if opens[position] & _OPENS_CONTEXT:
                contexts[context_count] = group_count
                context_count += 1
            starts[group_count] = position
            group_count += 1
    starts[group_count], contexts[context_count] = len(opens), group_count
    return group_count, context_count
