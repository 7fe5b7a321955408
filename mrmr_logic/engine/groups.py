"""Rows, grouped by a context variable and within it by class. Every scan walks such groups."""

from typing import NamedTuple

import numpy as np

from .arrays import Array, Indices
from .compiling import kernel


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
    contexts = np.empty(context.levels + 1, np.intp)
    group_count, context_count = _sort(
        *context, classes.rows, classes.starts, rows, starts, contexts
    )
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
    codes: Array,
    levels: int,
    class_rows: Array,
    class_starts: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
) -> tuple[int, int]:
    """A counting sort by context, which keeps the rows of each class together."""
    cursors = np.zeros(levels + 1, np.uint32)
    for row in range(len(codes)):
        cursors[codes[row] + np.uintp(1)] += 1
    opens = np.zeros(
        len(rows), np.uint8
    )  # 1 where a class begins, and 2 or 3 where a context does.
    for level in range(levels):
        if cursors[level + 1]:
            opens[cursors[level]] = 2
        cursors[level + 1] += cursors[level]
    latest = np.full(levels, -1)
    for label in range(len(class_starts) - 1):
        for row in class_rows[class_starts[label] : class_starts[label + 1]]:
            code = codes[row]
            position = cursors[code]
            cursors[code] = position + 1
            rows[position] = row
            if latest[code] != label:
                latest[code] = label
                opens[position] |= 1
    group_count = context_count = 0
    for position in range(len(rows)):
        if opens[position]:
            if opens[position] > 1:
                contexts[context_count] = group_count
                context_count += 1
            starts[group_count] = position
            group_count += 1
    starts[group_count], contexts[context_count] = len(rows), group_count
    return group_count, context_count
