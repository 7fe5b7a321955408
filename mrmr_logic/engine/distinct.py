"""Find a column's distinct values with a hash table. `-0.0` is `0.0`, and NaN is missing."""

import numpy as np

from .arrays import Array, Floats, Indices
from .compiling import inner, kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def count_distinct(lines: Floats, most: int, counts: Indices) -> None:
    """Count each line's values, up to `most`."""
    values = np.empty((len(lines), min(most, lines.shape[1])))
    _number(lines, _slots(values), values, np.empty(lines.shape, np.uint32), counts)


def rank(lines: Floats) -> tuple[Array, Indices]:
    """Each cell's rank among the distinct values of its line, and how many ranks each line has.

    Missing cells rank last.
    """
    values = np.full(lines.shape, np.nan)
    codes, counts = np.empty(lines.shape, np.uint32), np.empty(len(lines), np.intp)
    _number(lines, _slots(values), values, codes, counts)
    orders = np.argsort(values[:, : counts.max()], axis=1)
    _renumber(orders, codes, counts, np.empty(orders.shape[1] + 1, np.uint32))
    return codes, counts


def _slots(values: Floats) -> Array:
    return np.zeros(2 << values.shape[1].bit_length(), np.uint32)


@inner
def _find(value: float, slots: Array, seen: Floats) -> np.uint64:
    """The slot that holds the value's number, or the empty one in which it belongs."""
    last = np.uint64(len(slots) - 1)
    bits = np.float64(value).view(np.uint64)
    slot: np.uint64 = (bits ^ bits >> np.uint64(32)) * _GOLDEN >> np.uint64(32) & last
    while slots[slot] and seen[slots[slot] - np.uint64(1)] != value:
        slot = slot + np.uint64(1) & last
    return slot


@kernel
def _number(lines: Floats, slots: Array, values: Floats, codes: Array, counts: Indices) -> None:
    """Number each line's values from 1 as they appear, until `values` is full. Missing is 0."""
    for index in range(len(lines)):
        line, seen, numbers = lines[index], values[index], codes[index]
        count = 0
        for row in range(len(line)):
            value = line[row] + 0.0
            if value != value:
                numbers[row] = 0
                continue
            slot = _find(value, slots, seen)
            if not slots[slot]:
                seen[count] = value
                count += 1
                slots[slot] = count
            numbers[row] = slots[slot]
            if count == len(seen):
                break
        counts[index] = count
        for number in range(count - 1, -1, -1):  # Last in, first out, so that each is still found.
            slots[_find(seen[number], slots, seen)] = 0


@kernel
def _renumber(orders: Indices, codes: Array, counts: Indices, ranks: Array) -> None:
    for index in range(len(codes)):
        numbers, count = codes[index], counts[index]
        ranks[0] = count
        for position in range(count):
            ranks[orders[index, position] + 1] = position
        for row in range(len(numbers)):
            if not numbers[row]:
                counts[index] = count + 1
            numbers[row] = ranks[numbers[row]]
