"""Count the levels in each lane of some vectors, eight vectors to an instruction.

Eight vectors, an *octet*, are turned into eight *planes*: plane `b` has bit `b` of all eight in
each lane. A level's rows are then the AND of some planes, and their count is a count of bits.
"""

import numpy as np

from .compiling import inner, outlined
from .lanes import (
    LANES,
    Lanes,
    Pointer,
    add_to_words,
    at,
    count_bits,
    load,
    prefetch,
    repeat,
    store,
    store_words,
)

MOST_VECTORS = 248  # Whole octets that a byte can count.
_OCTET = 8 * LANES
_AHEAD = 48


@outlined
def to_planes(vectors: Pointer, picks: Pointer, size: int, known: int, planes: Pointer) -> None:
    """Take the first `size` of the `known` picks of `vectors`, with zeros to fill an octet."""
    for first in range(0, size - 7, 8):
        if first + _AHEAD + 8 <= known:
            for ahead in range(8):
                prefetch(vectors, np.intp(picks[first + _AHEAD + ahead]) * LANES)
        _turn(vectors, at(picks, first), 7, at(planes, first * LANES))
    if size & 7:
        _turn(vectors, at(picks, size & -8), (size & 7) - 1, at(planes, (size & -8) * LANES))


@inner
def _turn(vectors: Pointer, picks: Pointer, last: int, octet: Pointer) -> None:
    """Turn the picks up to `last` into an octet's planes."""
    a, e = _swap(_pick(vectors, picks, 0, last), _pick(vectors, picks, 4, last), 4)
    b, f = _swap(_pick(vectors, picks, 1, last), _pick(vectors, picks, 5, last), 4)
    c, g = _swap(_pick(vectors, picks, 2, last), _pick(vectors, picks, 6, last), 4)
    d, h = _swap(_pick(vectors, picks, 3, last), _pick(vectors, picks, 7, last), 4)
    (a, c), (b, d) = _swap(a, c, 2), _swap(b, d, 2)
    (e, g), (f, h) = _swap(e, g, 2), _swap(f, h, 2)
    real = repeat((2 << last) - 1)
    _store_pair(octet, 0, a, b, real)
    _store_pair(octet, 2, c, d, real)
    _store_pair(octet, 4, e, f, real)
    _store_pair(octet, 6, g, h, real)


@inner
def _pick(vectors: Pointer, picks: Pointer, index: int, last: int) -> Lanes:
    return load(vectors, np.intp(picks[index if index < last else last]) * LANES)


@inner
def _swap(upper: Lanes, lower: Lanes, width: int) -> tuple[Lanes, Lanes]:
    """A step in transposing bits: trade the upper's high runs of `width` for the lower's low."""
    difference = ((upper >> width) ^ lower) & repeat(255 // ((1 << width) + 1))
    return upper ^ (difference << width), lower ^ difference


@inner
def _store_pair(octet: Pointer, plane: int, upper: Lanes, lower: Lanes, real: Lanes) -> None:
    upper, lower = _swap(upper, lower, 1)
    store(octet, plane * LANES, upper & real)
    store(octet, (plane + 1) * LANES, lower & real)


@outlined
def count_levels(
    planes: Pointer, size: int, bits: int, levels: int, counts: Pointer, add: bool
) -> None:
    """Set, or add to, 64 counters for each level of the field whose lowest plane is given.

    Levels go in pairs, which share all planes but the lowest.
    """
    for level in range(0, levels, 2):
        both = odd = repeat(0)
        for offset in range(0, size * LANES, _OCTET):
            octet = at(planes, offset)
            match = _agree(octet, level, 1) if bits > 1 else repeat(255)
            if bits > 2:
                match = match & _agree(octet, level, 2) & _agree(octet, level, 3 if bits > 3 else 2)
            if bits > 4:
                match = match & _agree(octet, level, 4) & _agree(octet, level, bits - 1)
            both = both + count_bits(match)
            odd = odd + count_bits(match & load(octet, 0))
        even = both - odd - repeat(0 if level else -size & 7)
        if add:
            add_to_words(counts, level * LANES, even)
            add_to_words(counts, (level + 1) * LANES, odd)
        else:
            store_words(counts, level * LANES, even)
            store_words(counts, (level + 1) * LANES, odd)


@inner
def _agree(octet: Pointer, level: int, bit: int) -> Lanes:
    """The vectors of the octet that have this bit as the level has it."""
    return load(octet, bit * LANES) ^ repeat((level >> bit & 1) - 1)
