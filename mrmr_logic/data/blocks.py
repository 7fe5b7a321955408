"""Work through a table a block at a time, so that only its codes are ever held whole."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np

from ..engine.arrays import LARGEST_EXACT, Array, Indices
from ..engine.bins import CATEGORICAL, Binning, Fit
from ..engine.codes import Codes
from ..engine.columns import Columns
from ..engine.discretize import Job, discretize
from ..engine.groups import Variable
from ..engine.threads import spread
from .sample import Plan
from .table import Block, Part, Table

Result = TypeVar("Result")


def each_block(
    work: Callable[[Block, Indices, int], Result],
    parts: Sequence[Part],
    columns: Indices,
    threads: int,
    activity: str,
) -> list[Result]:
    """Call `work(block, indices, threads)` with the indices of `columns` in each block.

    Threads share the small parts, and the work within each large one. Results are in no order.
    """
    wanted = np.zeros(max((int(part.columns.max()) + 1 for part in parts), default=0), bool)
    wanted[columns] = True
    needed = [part for part in parts if wanted[part.columns].any()]
    most = sum(len(part.columns) for part in needed) / (2 * threads)
    small = [part for part in needed if len(part.columns) < most]
    large = [part for part in needed if len(part.columns) >= most]

    def visit(part: Part) -> list[Result]:
        found = ((block, wanted[block.columns].nonzero()[0]) for block in part.load())
        return [work(block, indices, threads) for block, indices in found if len(indices)]

    found = spread(visit, small, threads, activity) + spread(visit, large, 1, activity)
    return [result for results in found for result in results]


def columns_of(table: Table, positions: Indices) -> list[Block]:
    """A block for each column, in the table's order."""

    def split(block: Block, indices: Indices, _: int) -> list[Block]:
        singles = (slice(index, index + 1) for index in indices)
        return [
            replace(block, columns=block.columns[at], values=block.values[:, at]) for at in singles
        ]

    found = chain.from_iterable(each_block(split, table.parts, positions, 1, ""))
    return sorted(found, key=lambda column: column.columns[0])


def column_of(table: Table, position: int) -> Block:
    """A copy, so that it does not keep the rest of its block in memory."""
    [column] = columns_of(table, np.array([position]))
    return replace(column, values=column.values.copy())


def encode(parts: Sequence[Part], plan: Plan, threads: int) -> tuple[Codes, list[Fit]]:
    codes = Codes(len(plan.columns), plan.height)
    binned = plan.columns[plan.binned]

    def encode_block(block: Block, indices: Indices, threads: int) -> list[Fit]:
        places = plan.columns.searchsorted(block.columns[indices])
        choices, fits = plan.choices[places], []
        for choice in np.bincount(choices).nonzero()[0].tolist():
            binning, chosen = plan.binnings[choice], choices == choice
            source = Columns(numbers_of(block, binning), indices[chosen], plan.rows)
            fits += discretize(Job(source, codes, places[chosen], threads), binning)
        return fits

    found = each_block(encode_block, ranked(parts, binned), plan.columns, threads, "Discretizing")
    return codes, [fit for fits in found for fit in fits]


def ranked(parts: Sequence[Part], apart: Container[int] = ()) -> list[Part]:
    """The same parts, with the indices of complete columns of labels side by side in one block.

    Each block costs some Python, and a table may have hundreds of such columns.
    """

    def load(part: Part) -> Iterator[Block]:
        plain = []
        for block in part.load():
            if block.labels is None or block.columns[0] in apart or block.values.min() < 0:
                yield block
            else:
                plain.append(block)
        if plain:
            plain.sort(key=lambda block: block.columns[0])
            values = np.concatenate([block.values.T for block in plain]).T
            yield Block(np.concatenate([block.columns for block in plain]), values)

    return [Part(part.columns, partial(load, part)) for part in parts]


def encode_target(column: Block, binning: Binning, rows: Indices | None) -> Variable:
    source = Columns(numbers_of(column, binning), None, rows)
    codes = Codes(1, source.height)
    discretize(Job(source, codes, source.columns, 1), binning)
    return Variable(codes.line(0), int(codes.levels[0]))


def numbers_of(block: Block, binning: Binning) -> Array:
    """What to discretize: labels stand for their rank, or under a binning for their value."""
    if block.labels is None:
        return block.values
    if binning == CATEGORICAL:
        complete = block.values.min() >= 0
        return block.values if complete else np.where(block.values < 0, np.nan, block.values)
    return number_array([*block.labels, np.nan]).take(block.values)


def number_array(numbers: Sequence[object]) -> Array:
    """Doubles if they hold every number exactly, and else the numbers themselves."""
    doubles = np.array(numbers, np.float64)
    return np.array(numbers, object) if (np.abs(doubles) >= LARGEST_EXACT).any() else doubles
