"""Count over tiles: each instruction serves 64 columns.

For each column X, a scan sums a weight over the cells of X by context (`COARSE`) and over those
of X by context by class (`FINE`). A Gini scan instead sums, into `FINE`, each class count squared
over its coarse cell's count.
"""

import threading

import numpy as np

from .arrays import Array, Indices
from .compiling import kernel, outlined
from .lanes import LANES, Pointer, aligned, at
from .planes import MOST_VECTORS, count_levels, to_planes
from .tiles import BITS, LEVELS, MOST_LEVELS, SHIFT
from .weighing import ACCOUNT, QUEUE, SPARE_WORDS, drain, weigh

COARSE, FINE, _BOTH = range(3)
_ACCOUNTS = 3 * 8  # One for each kind of sum of each field of a tile.
_TABLE = (MOST_LEVELS + 2) * LANES  # A field's counters, padded so as not to crowd the cache.
_SMALL_GROUP = 32
# Where things lie among a desk's bytes, and among its words.
_PLANES = _ACCOUNTS * QUEUE
_FINE, _COARSE, _SPARE = 0, 8 * _TABLE, 16 * _TABLE

_desks = threading.local()


def own_desk() -> tuple[Array, ...]:
    """This thread's working memory. A scan leaves its accounts empty."""
    if not hasattr(_desks, "desk"):
        words = aligned(_SPARE + SPARE_WORDS, dtype=np.uint32)
        words[_SPARE:] = np.arange(SPARE_WORDS)
        accounts = aligned(_ACCOUNTS, ACCOUNT, dtype=np.int64)
        accounts[:] = 0
        _desks.desk = aligned(_PLANES + QUEUE), words, aligned(8 * _TABLE, dtype=float), accounts
    desk: tuple[Array, ...] = _desks.desk
    return desk


@kernel
def scan_tiles(
    packed: Array,
    columns: Indices,
    fields: Indices,
    tiles: Indices,
    rows: Array,
    starts: Indices,
    contexts: Indices,
    table: Array,
    gini_unit: float,
    sums: Array,
    bytes_: Array,
    words: Array,
    squares: Array,
    accounts: Array,
) -> None:
    """Add to `sums[:, column]` for the columns of each tile. `gini_unit` is 0 for entropies."""
    desk = (at(table, 0), at(bytes_, 0), at(words, 0), at(squares, 0), at(accounts, 0))
    for index in range(len(tiles) - 1):
        tile, width = at(packed, index * packed.shape[1] * LANES), tiles[index + 1] - tiles[index]
        own = (at(fields, 3 * tiles[index]), width)
        for context in range(len(contexts) - 1):
            bounds, groups = (
                at(starts, contexts[context]),
                contexts[context + 1] - contexts[context],
            )
            _scan_context(tile, own, at(rows, 0), len(rows), bounds, groups, gini_unit, desk)
        for which in range(3 * width):
            drain(
                desk[0], at(accounts, which * ACCOUNT), at(bytes_, which * QUEUE), at(words, _SPARE)
            )
            first, kind = (tiles[index] + which // 3) * LANES, which % 3
            for lane in range(LANES):
                total, accounts[which, lane] = accounts[which, lane], 0
                if total and first + lane < len(columns):
                    sums[COARSE, columns[first + lane]] += total if kind != FINE else 0
                    sums[FINE, columns[first + lane]] += total if kind != COARSE else 0


@outlined
def _scan_context(
    tile: Pointer,
    own: tuple[Pointer, int],
    rows: Pointer,
    height: int,
    bounds: Pointer,
    groups: int,
    gini_unit: float,
    desk: tuple[Pointer, ...],
) -> None:
    (fields, width), (table, bytes_, words, squares, accounts) = own, desk
    # After its groups comes the context as a whole. Its table is the sum of theirs, but if they are
    # small it is quicker to count it afresh, and to pass over single rows, which weigh nothing.
    summed = gini_unit > 0 or bounds[groups] - bounds[0] >= _SMALL_GROUP * (groups - 1) > 0
    for group in range(groups + (summed or groups > 1)):
        kind = COARSE if group == groups else FINE if groups > 1 else _BOTH
        start, stop = (
            (bounds[0], bounds[groups]) if kind == COARSE else (bounds[group], bounds[group + 1])
        )
        if stop - start == 1 and not summed:
            continue
        ready = kind == COARSE and summed
        for top in range(stop if ready else start, stop, MOST_VECTORS):
            size = MOST_VECTORS if stop - top > MOST_VECTORS else stop - top
            to_planes(tile, at(rows, top), size, height - top, at(bytes_, _PLANES))
            for index in range(width):
                field, fine = at(fields, 3 * index), at(words, _FINE + index * _TABLE)
                planes = at(bytes_, _PLANES + field[SHIFT] * LANES)
                count_levels(planes, size, field[BITS], field[LEVELS], fine, top > start)
        for index in range(width):
            levels, which = fields[3 * index + LEVELS], 3 * index + (FINE if gini_unit else kind)
            counts = at(words, (_COARSE if ready else _FINE) + index * _TABLE)
            account, queue = at(accounts, which * ACCOUNT), at(bytes_, which * QUEUE)
            if summed and not ready:
                _accumulate(counts, levels * LANES, group > 0, at(counts, _COARSE))
            if gini_unit and ready:
                _weigh_gini(counts, at(squares, index * _TABLE), levels, gini_unit, account)
            elif gini_unit:
                _accumulate_squares(counts, levels * LANES, group > 0, at(squares, index * _TABLE))
            elif weigh(counts, levels, table, account, queue):
                drain(table, account, queue, at(words, _SPARE))


@outlined
def _accumulate(fine: Pointer, cells: int, add: bool, coarse: Pointer) -> None:
    for cell in range(cells):
        coarse[cell] = (coarse[cell] if add else np.uint32(0)) + fine[cell]


@outlined
def _accumulate_squares(fine: Pointer, cells: int, add: bool, squares: Pointer) -> None:
    for cell in range(cells):
        squares[cell] = (squares[cell] if add else 0.0) + np.float64(fine[cell]) * fine[cell]


@outlined
def _weigh_gini(
    counts: Pointer, squares: Pointer, levels: int, unit: float, total: Pointer
) -> None:
    for line in range(0, levels * LANES, LANES):
        for lane in range(LANES):
            count = counts[line + lane] if counts[line + lane] else np.uint32(1)
            total[lane] += np.int64(squares[line + lane] / count * unit)
