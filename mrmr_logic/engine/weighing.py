"""Add up the weights of counts, lane by lane.

Looking up a weight for each lane is slow. So small counts are queued and then counted in their
turn, by the same planes as the rows were, and each distinct count is weighed once.
"""

import numpy as np

from .arrays import Array
from .compiling import outlined
from .lanes import LANES, Pointer, aligned, at, low_bytes, store
from .planes import MOST_VECTORS, count_levels, to_planes
from .tiles import MOST_LEVELS

# An account is a total for each lane, and then its queue's length and the OR of what is in it.
_LENGTH, _CEILING = LANES, LANES + 1
ACCOUNT = LANES + 8
QUEUE = MOST_VECTORS * LANES
_IN_ORDER = 4 * LANES


def spare_words() -> Array:
    """What `drain` works in: 0, 1, 2 and so on, which pick a whole queue, and then its counters."""
    words = aligned(_IN_ORDER + MOST_LEVELS * LANES, dtype=np.uint32)
    words[:_IN_ORDER] = np.arange(_IN_ORDER)
    return words


@outlined
def weigh(counts: Pointer, lines: int, table: Pointer, account: Pointer, queue: Pointer) -> bool:
    """Take some lines of counts, and say whether the queue needs draining before any more."""
    ceiling = np.uint32(0)
    for cell in range(lines * LANES):
        ceiling = np.uint32(ceiling | counts[cell])
    if ceiling >= MOST_LEVELS:
        for line in range(lines):
            for lane in range(LANES):
                account[lane] += table[counts[line * LANES + lane]]
    elif ceiling > 1:
        for line in range(lines):
            store(queue, (account[_LENGTH] + line) * LANES, low_bytes(counts, line * LANES))
        account[_LENGTH] += lines
        account[_CEILING] |= ceiling
    return bool(account[_LENGTH] + lines > MOST_VECTORS)


@outlined
def drain(table: Pointer, account: Pointer, queue: Pointer, spare: Pointer) -> None:
    """Count the counts in a queue, and add their weights to its account."""
    in_order, times = spare, at(spare, _IN_ORDER)
    size, ceiling, bits = account[_LENGTH], account[_CEILING], 1
    account[_LENGTH] = account[_CEILING] = 0
    while ceiling >> bits:
        bits += 1
    to_planes(queue, in_order, size, 0, queue)
    count_levels(queue, size, bits, ceiling + 1, times, False)
    for count in range(2, ceiling + 1):
        weight, line = table[count], at(times, count * LANES)
        for lane in range(LANES):
            account[lane] += weight * line[lane]
