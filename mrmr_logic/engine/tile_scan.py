"""Count over tiles: each instruction serves 64 columns."""

import threading
from typing import NamedTuple

import numpy as np

from .arrays import Array, Indices
from .compiling import kernel, outlined, pasted
from .lanes import LANES, Pointer, aligned, at
from .planes import MOST_VECTORS, count_levels, to_planes
from .tiles import BITS, FIELD, LEVELS, MOST_FIELDS, MOST_LEVELS, SHIFT
from .weighing import ACCOUNT, QUEUE, drain, spare_words, weigh
from .weights import COARSE, FINE

# Each field has three accounts. The third is for contexts of one group, which add to both sums.
_BOTH, _KINDS = 2, 3
_TABLE = (MOST_LEVELS + 2) * LANES  # A field's counters, padded so as not to crowd the cache.
_SMALL_GROUP = 32


class Desk(NamedTuple):
    """A thread's working memory. A scan leaves its accounts empty."""

    planes: Pointer
    fine: Pointer
    """For each field, a table of the group in hand: a counter for each level of each lane."""
    coarse: Pointer
    """The same for the context in hand."""
    squares: Pointer
    accounts: Pointer
    queues: Pointer
    spare: Pointer


class _Tile(NamedTuple):
    vectors: Pointer
    fields: Pointer
    width: int
    rows: Pointer
    height: int


_desks = threading.local()


def own_desk() -> Desk:
    if not hasattr(_desks, "desk"):
        tables = (
            aligned(MOST_FIELDS, _TABLE, dtype=each) for each in (np.uint32, np.uint32, float)
        )
        accounts = aligned(_KINDS * MOST_FIELDS, ACCOUNT, dtype=np.int64)
        accounts[:] = 0
        queues = aligned(_KINDS * MOST_FIELDS, QUEUE)
        _desks.desk = Desk._make((aligned(QUEUE), *tables, accounts, queues, spare_words()))
    desk: Desk = _desks.desk
    return desk


@kernel
def scan_tiles(
    packed: Array,
    places: Indices,
    fields: Indices,
    tiles: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float | None,
    sums: Array,
    planes: Array,
    fine: Array,
    coarse: Array,
    squares: Array,
    accounts: Array,
    queues: Array,
    spare: Array,
) -> None:
    """Set `sums[:, place]` for the columns of each tile."""
    tables = at(planes, 0), at(fine, 0), at(coarse, 0), at(squares, 0)
    desk = Desk(*tables, at(accounts, 0), at(queues, 0), at(spare, 0))
    for index in range(len(tiles) - 1):
        first, width = tiles[index], tiles[index + 1] - tiles[index]
        vectors = at(packed, index * packed.shape[1] * LANES)
        tile = _Tile(vectors, at(fields, FIELD * first), width, at(rows, 0), len(rows))
        for context in range(len(contexts) - 1):
            groups = contexts[context + 1] - contexts[context]
            if gini_unit is None:
                _add_entropy(tile, at(starts, contexts[context]), groups, at(table, 0), desk)
            else:
                _add_purity(tile, at(starts, contexts[context]), groups, gini_unit, desk)
        for which in range(_KINDS * width if gini_unit is None else 0):
            account, queue = at(accounts, which * ACCOUNT), at(queues, which * QUEUE)
            drain(at(table, 0), account, queue, desk.spare)
        for field in range(width):
            _settle(at(accounts, _KINDS * field * ACCOUNT), (first + field) * LANES, places, sums)


@pasted
def _add_entropy(tile: _Tile, bounds: Pointer, groups: int, table: Pointer, desk: Desk) -> None:
    """Weigh each group of a context, and then the context as a whole.

    The whole's table is the sum of its groups'. If those are small it is quicker to count it
    afresh, and to pass over groups of one row, which weigh nothing.
    """
    summed = groups > 1 and bounds[groups] - bounds[0] >= _SMALL_GROUP * (groups - 1)
    for group in range(groups + (groups > 1)):
        is_whole = group == groups
        start, stop = bounds[0 if is_whole else group], bounds[group + (not is_whole)]
        if stop - start == 1 and not summed:
            continue
        counts = desk.coarse if is_whole and summed else desk.fine
        if not (is_whole and summed):
            _count(tile, start, stop, desk)
        for field in range(tile.width):
            levels, own = tile.fields[FIELD * field + LEVELS], at(counts, field * _TABLE)
            if summed and not is_whole:
                _accumulate(own, levels * LANES, group > 0, at(desk.coarse, field * _TABLE))
            which = _KINDS * field + (COARSE if is_whole else FINE if groups > 1 else _BOTH)
            account, queue = at(desk.accounts, which * ACCOUNT), at(desk.queues, which * QUEUE)
            if weigh(own, levels, table, account, queue):
                drain(table, account, queue, desk.spare)


@pasted
def _add_purity(tile: _Tile, bounds: Pointer, groups: int, unit: float, desk: Desk) -> None:
    for group in range(groups):
        _count(tile, bounds[group], bounds[group + 1], desk)
        for field in range(tile.width):
            cells, own = tile.fields[FIELD * field + LEVELS] * LANES, field * _TABLE
            fine, coarse, squares = at(desk.fine, own), at(desk.coarse, own), at(desk.squares, own)
            _accumulate(fine, cells, group > 0, coarse)
            _accumulate_squares(fine, cells, group > 0, squares)
            if group == groups - 1:
                account = at(desk.accounts, (_KINDS * field + FINE) * ACCOUNT)
                _weigh_squares(coarse, squares, cells, unit, account)


@outlined
def _count(tile: _Tile, start: int, stop: int, desk: Desk) -> None:
    """Make the fine table of each field from a run of the rows."""
    for top in range(start, stop, MOST_VECTORS):
        size = MOST_VECTORS if stop - top > MOST_VECTORS else stop - top
        to_planes(tile.vectors, at(tile.rows, top), size, tile.height - top, desk.planes)
        for index in range(tile.width):
            field, counts = at(tile.fields, FIELD * index), at(desk.fine, index * _TABLE)
            planes = at(desk.planes, field[SHIFT] * LANES)
            count_levels(planes, size, field[BITS], field[LEVELS], counts, top > start)


@pasted
def _settle(accounts: Pointer, first: int, places: Indices, sums: Array) -> None:
    """Move the totals of a field's accounts to its columns' sums."""
    coarse, fine = at(accounts, COARSE * ACCOUNT), at(accounts, FINE * ACCOUNT)
    both = at(accounts, _BOTH * ACCOUNT)
    for lane in range(LANES):
        if first + lane < len(places):
            place = np.uintp(places[np.uintp(first + lane)])
            totals = coarse[lane] + both[lane], fine[lane] + both[lane]
            sums[COARSE, place], sums[FINE, place] = totals
        coarse[lane] = fine[lane] = both[lane] = 0


@outlined
def _accumulate(fine: Pointer, cells: int, add: bool, coarse: Pointer) -> None:
    for cell in range(cells):
        coarse[cell] = (coarse[cell] if add else np.uint32(0)) + fine[cell]


@outlined
def _accumulate_squares(fine: Pointer, cells: int, add: bool, squares: Pointer) -> None:
    for cell in range(cells):
        squares[cell] = (squares[cell] if add else 0.0) + np.float64(fine[cell]) * fine[cell]


@outlined
def _weigh_squares(
    counts: Pointer, squares: Pointer, cells: int, unit: float, total: Pointer
) -> None:
    for line in range(0, cells, LANES):
        for lane in range(LANES):
            count = counts[line + lane] if counts[line + lane] else np.uint32(1)
            total[lane] += np.int64(squares[line + lane] / count * unit)
