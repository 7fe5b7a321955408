"""Count over tiles: each instruction serves 64 columns.

For each column X, a scan sums a weight over the cells of X by context (`COARSE`) and over those
of X by context by class (`FINE`). A Gini scan instead sums, into `FINE`, each class count squared
over its coarse cell's count.
"""

import threading

import numpy as np

from .arrays import Array, Indices
from .compiling import inner, kernel, outlined
from .lanes import LANES, Pointer, aligned, at
from .planes import MOST_VECTORS, count_levels, to_planes
from .tiles import BITS, LEVELS, MOST_LEVELS, SHIFT
from .weighing import ACCOUNT, QUEUE, drain, weigh

COARSE, FINE, _BOTH = range(3)
_ACCOUNTS = 3 * 8  # One for each kind of sum of each field of a tile.
_TABLE = (MOST_LEVELS + 2) * LANES  # A field's counters, padded so as not to crowd the cache.
_SMALL_GROUP = 32
# Where things lie among a desk's bytes, and among its words.
_PLANES = _ACCOUNTS * QUEUE
_FINE, _COARSE, _SPARE, _IN_ORDER = (each * _TABLE for each in (0, 8, 16, 17))

_desks = threading.local()


def own_desk() -> tuple[Array, ...]:
    """This thread's working memory. A scan leaves its accounts empty."""
    if not hasattr(_desks, "desk"):
        words = aligned(_IN_ORDER + MOST_VECTORS, dtype=np.uint32)
        words[_IN_ORDER:] = np.arange(MOST_VECTORS)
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
            _drain(which, desk)
            first, kind = (tiles[index] + which // 3) * LANES, which % 3
            for lane in range(LANES):
                total, accounts[which, lane] = accounts[which, lane], 0
                if total and first + lane < len(columns):
                    sums[COARSE, columns[first + lane]] += total if kind != FINE else 0
                    sums[FINE, columns[first + lane]] += total if kind != COARSE else 0


@inner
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
    (fields, width), (_, bytes_, words, squares, accounts) = own, desk
    # A context's table is the sum of its groups', but if those are small, it is quicker to count it
    # as one more group. Groups of one row, which weigh nothing, can then be passed over.
    recount = not gini_unit and bounds[groups] - bounds[0] < _SMALL_GROUP * (groups - 1)
    summed = not recount and (groups > 1 or gini_unit > 0)
    for group in range(groups + recount):
        start, stop = (
            (bounds[group], bounds[group + 1]) if group < groups else (bounds[0], bounds[groups])
        )
        if stop - start == 1 and not summed:
            continue
        for top in range(start, stop, MOST_VECTORS):
            size = MOST_VECTORS if stop - top > MOST_VECTORS else stop - top
            to_planes(tile, at(rows, top), size, height - top, at(bytes_, _PLANES))
            for index in range(width):
                field, fine = at(fields, 3 * index), at(words, _FINE + index * _TABLE)
                planes = at(bytes_, _PLANES + field[SHIFT] * LANES)
                count_levels(planes, size, field[BITS], field[LEVELS], fine, top > start)
        kind = _BOTH if groups == 1 else FINE if group < groups else COARSE
        for index in range(width):
            levels, fine = fields[3 * index + LEVELS], at(words, _FINE + index * _TABLE)
            if summed:
                _accumulate(fine, levels * LANES, group > 0, at(fine, _COARSE))
            if gini_unit:
                _accumulate_squares(fine, levels * LANES, group > 0, at(squares, index * _TABLE))
            else:
                _weigh(fine, levels, 3 * index + kind, desk)
    for index in range(width if summed else 0):
        levels, coarse = fields[3 * index + LEVELS], at(words, _COARSE + index * _TABLE)
        if gini_unit:
            account = at(accounts, (3 * index + FINE) * ACCOUNT)
            _weigh_gini(coarse, at(squares, index * _TABLE), levels, gini_unit, account)
        else:
            _weigh(coarse, levels, 3 * index + COARSE, desk)


@inner
def _accumulate(fine: Pointer, cells: int, add: bool, coarse: Pointer) -> None:
    for cell in range(cells):
        coarse[cell] = (coarse[cell] if add else np.uint32(0)) + fine[cell]


@inner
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


@inner
def _weigh(counts: Pointer, levels: int, which: int, desk: tuple[Pointer, ...]) -> None:
    table, bytes_, _, _, accounts = desk
    if weigh(counts, levels, table, at(accounts, which * ACCOUNT), at(bytes_, which * QUEUE)):
        _drain(which, desk)


@inner
def _drain(which: int, desk: tuple[Pointer, ...]) -> None:
    table, bytes_, words, _, accounts = desk
    account, queue = at(accounts, which * ACCOUNT), at(bytes_, which * QUEUE)
    drain(table, account, queue, at(words, _IN_ORDER), at(words, _SPARE))
