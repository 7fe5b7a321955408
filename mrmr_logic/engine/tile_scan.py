"""Count over tiles: each instruction serves 64 columns.

For each column X, a scan sums a weight over the cells of X by context (`COARSE`) and over those
of X by context by class (`FINE`). A Gini scan instead sums, into `FINE`, each class count squared
over its coarse cell's count.
"""

from typing import Any

import numpy as np

from .arrays import Array, Indices
from .compiling import inner, kernel
from .lanes import LANES, add, add_to, count_equal, load, masked, repeat, store
from .tiles import LEVELS, MASK, MOST_LEVELS, SHIFT

COARSE, FINE = range(2)
_MOST_ROWS = 255  # What a lane can count.
_LOOKUP_COST = 48  # Weighing 64 counts takes about as long as this many comparisons of rows.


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
) -> None:
    """Add to `sums[:, column]` for the columns of each tile. `gini_unit` is 0 for entropies."""
    counts = np.empty((2, MOST_LEVELS, LANES), np.uint32)
    squares = np.empty((MOST_LEVELS, LANES), np.float64)
    matches = np.empty((2, LANES), np.uint8)
    totals = np.empty((8, 2, LANES), np.int64)
    for index in range(len(tiles) - 1):
        tile, own = packed[index], fields[tiles[index] : tiles[index + 1]]
        _clear(totals, len(own))
        for context in range(len(contexts) - 1):
            bounds = starts[contexts[context] : contexts[context + 1] + 1]
            if _is_sparse(bounds, own[-1, LEVELS]):
                _compare_rows(tile, own, rows, bounds, table, gini_unit, matches, totals)
            else:
                _count_levels(tile, own, rows, bounds, table, gini_unit, counts, squares, totals)
        members = columns[tiles[index] * LANES : tiles[index + 1] * LANES]
        for place in range(len(members)):
            for kind in range(2):
                sums[kind, members[place]] += totals[place // LANES, kind, place % LANES]


@inner
def _is_sparse(bounds: Indices, levels: int) -> bool:
    """Whether a context has so few rows that comparing them beats counting every level."""
    size, tables = bounds[-1] - bounds[0], 1 if len(bounds) == 2 else len(bounds)
    by_rows = size * (size // 2 + min(tables, 2) * _LOOKUP_COST)
    return bool(size <= _MOST_ROWS and by_rows < levels * (size + tables * _LOOKUP_COST))


@inner
def _tally(tile: Array, rows: Array, start: int, stop: int, mask: Any, value: Any) -> Any:
    """In each lane, how many of `rows[start:stop]` have `value` in the field under `mask`."""
    even = odd = repeat(0)
    for position in range(start, stop - 1, 2):
        even = count_equal(even, masked(_row(tile, rows, position), mask), value)
        odd = count_equal(odd, masked(_row(tile, rows, position + 1), mask), value)
    if (stop - start) % 2:
        even = count_equal(even, masked(_row(tile, rows, stop - 1), mask), value)
    return add(even, odd)


@inner
def _row(tile: Array, rows: Array, position: int) -> Any:
    return load(tile, np.intp(rows[np.uintp(position)]) * LANES)


@inner
def _count_levels(
    tile: Array,
    fields: Indices,
    rows: Array,
    bounds: Indices,
    table: Array,
    gini_unit: float,
    counts: Array,
    squares: Array,
    totals: Array,
) -> None:
    """Weigh one context by building its contingency tables. Each level of each field has a line."""
    coarse, fine = counts[COARSE], counts[FINE]
    lines = 0
    for field in range(len(fields)):
        lines += fields[field, LEVELS]
    pure = len(bounds) == 2 and not gini_unit
    _clear(coarse, lines)
    if gini_unit:
        _clear(squares, lines)
    for group in range(len(bounds) - 1):
        _count_group(tile, fields, rows, bounds[group], bounds[group + 1], fine, lines)
        if not gini_unit:
            _weigh(fine, fields, table, totals, FINE, pure)
        if pure:
            return
        for line in range(lines):
            for lane in range(LANES):
                coarse[line, lane] += fine[line, lane]
            if gini_unit:
                for lane in range(LANES):
                    squares[line, lane] += np.float64(fine[line, lane]) * fine[line, lane]
    if gini_unit:
        _weigh_gini(coarse, squares, fields, gini_unit, totals)
    else:
        _weigh(coarse, fields, table, totals, COARSE, False)


@inner
def _clear(array: Array, lines: int) -> None:
    flat = array[:lines].flat
    for index in range(array[:lines].size):
        flat[index] = 0


@inner
def _count_group(
    tile: Array, fields: Indices, rows: Array, start: int, stop: int, counts: Array, lines: int
) -> None:
    _clear(counts, lines)
    for top in range(start, stop, _MOST_ROWS):
        bottom, first = min(top + _MOST_ROWS, stop), 0
        for field in range(len(fields)):
            mask = repeat(fields[field, MASK])
            for level in range(1, fields[field, LEVELS]):
                value = repeat(level << fields[field, SHIFT])
                found = _tally(tile, rows, top, bottom, mask, value)
                add_to(counts, (first + level) * LANES, found)
                add_to(counts, first * LANES, found)
            first += fields[field, LEVELS]
    first = 0
    for field in range(len(fields)):  # Level 0 has the rows that no other level took.
        for lane in range(LANES):
            counts[first, lane] = stop - start - counts[first, lane]
        first += fields[field, LEVELS]


@inner
def _weigh(
    counts: Array, fields: Indices, table: Array, totals: Array, kind: int, both: bool
) -> None:
    first = 0
    for field in range(len(fields)):
        own = counts[first : first + fields[field, LEVELS]]
        for lane in range(0, LANES, 4):
            a = b = c = d = 0
            for level in range(len(own)):
                a += table[own[level, lane]]
                b += table[own[level, lane + 1]]
                c += table[own[level, lane + 2]]
                d += table[own[level, lane + 3]]
            for each in range(COARSE if both else kind, kind + 1):
                totals[field, each, lane] += a
                totals[field, each, lane + 1] += b
                totals[field, each, lane + 2] += c
                totals[field, each, lane + 3] += d
        first += len(own)


@inner
def _weigh_gini(counts: Array, squares: Array, fields: Indices, unit: float, totals: Array) -> None:
    line = 0
    for field in range(len(fields)):
        for _ in range(fields[field, LEVELS]):
            for lane in range(LANES):
                share = squares[line, lane] / max(counts[line, lane], 1)
                totals[field, FINE, lane] += np.int64(share * unit)
            line += 1


@inner
def _compare_rows(
    tile: Array,
    fields: Indices,
    rows: Array,
    bounds: Indices,
    table: Array,
    gini_unit: float,
    matches: Array,
    totals: Array,
) -> None:
    """Weigh one small context by comparing its rows with each other.

    A row that matches `n` earlier ones raises its cell's weight from that of `n` to that of
    `n + 1`. For Gini, each row adds its fine cell's count over its coarse cell's count.
    """
    for field in range(len(fields)):
        mask = repeat(fields[field, MASK])
        for group in range(len(bounds) - 1):
            start, stop = bounds[group], bounds[group + 1]
            for position in range(start, stop):
                if position == bounds[0] and not gini_unit:
                    continue
                value = masked(_row(tile, rows, position), mask)
                fine = _tally(tile, rows, start, stop if gini_unit else position, mask, value)
                coarse = add(fine, _tally(tile, rows, bounds[0], start, mask, value))
                if gini_unit:
                    coarse = add(coarse, _tally(tile, rows, stop, bounds[-1], mask, value))
                store(matches, COARSE * LANES, coarse)
                store(matches, FINE * LANES, fine)
                if gini_unit:
                    for lane in range(LANES):
                        share = matches[FINE, lane] / matches[COARSE, lane]
                        totals[field, FINE, lane] += np.int64(share * gini_unit)
                    continue
                for kind in range(2 if position > start else 1):
                    for lane in range(LANES):
                        count = np.uintp(matches[kind, lane])
                        totals[field, kind, lane] += table[count + np.uintp(1)] - table[count]
