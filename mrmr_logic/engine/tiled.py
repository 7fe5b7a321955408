"""Columns that are counted as tiles: when those are packed, and how threads share them."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from .arrays import Array, Indices
from .codes import Codes
from .groups import Groups
from .lanes import LANES, aligned
from .threads import shares, spread, worth
from .tile_scan import own_desk, scan_tiles
from .tiles import LEVELS, lay_out, pack
from .weights import Weights

# Tiles are kept while they take at most this many bytes for each cell of the table. Others are
# packed for each scan, a batch at a time, which costs little beside counting their many levels.
_KEPT_BYTES = 0.75
_BATCH_BYTES = 1 << 19


class Tiled:
    """`columns` are by rising number of levels, and their sums go to `places`."""

    def __init__(self, codes: Codes, columns: Indices, places: Indices, threads: int) -> None:
        self._codes, self._places = codes, places
        self._layout = lay_out(columns, codes.levels)
        self._count = len(self._layout.tiles) - 1
        self._levels = int(self._layout.fields[:, LEVELS].sum())
        self._kept = None
        if self._count <= threads or self._count * LANES <= _KEPT_BYTES * codes.width:
            self._kept = kept = aligned(self._count, codes.height, LANES)
            threads = worth(threads, codes.height * len(columns))
            spread(
                lambda tiles: self._pack(tiles, kept[tiles]), shares(self._count, threads), threads
            )

    def cost(self, groups: Groups) -> int:
        return self._levels * (len(groups.rows) // 4 + 10 * len(groups.starts))

    def tasks(
        self, groups: Groups, weights: Weights, sums: list[Array], threads: int
    ) -> Iterator[Callable[[], None]]:
        """Threads share the tiles and, where those do not divide evenly, the contexts too."""
        tile_shares = threads if self._count > 2 * threads else math.gcd(self._count, threads)
        for index, part in enumerate(_split(groups, threads // tile_shares)):
            if index:
                sums.append(np.zeros_like(sums[0]))
            for tiles in shares(self._count, tile_shares):
                yield partial(self._scan, tiles, part, weights, sums[index])

    def _scan(self, tiles: slice, groups: Groups, weights: Weights, sums: Array) -> None:
        fields, desk = self._layout.fields, own_desk()
        for batch, packed in self._batches(tiles):
            bounds = self._bounds(batch)
            scan_tiles(packed, self._places, fields, bounds, *groups, *weights, sums, *desk)

    def _batches(self, tiles: slice) -> Iterator[tuple[slice, Array]]:
        if self._kept is not None:
            yield tiles, self._kept[tiles]
            return
        size = min(tiles.stop - tiles.start, 1 + _BATCH_BYTES // (LANES * self._codes.height))
        scratch = aligned(size, self._codes.height, LANES)
        for first in range(tiles.start, tiles.stop, size):
            batch = slice(first, min(first + size, tiles.stop))
            self._pack(batch, scratch)
            yield batch, scratch

    def _pack(self, tiles: slice, packed: Array) -> None:
        pack(self._codes.narrow, self._layout, self._bounds(tiles), packed)

    def _bounds(self, tiles: slice) -> Indices:
        return self._layout.tiles[tiles.start : tiles.stop + 1]


def _split(groups: Groups, parts: int) -> list[Groups]:
    """Runs of whole contexts, with about as many rows in each."""
    if parts == 1:
        return [groups]
    edges = groups.starts[groups.contexts]
    middles = (edges[:-1] + edges[1:]) * parts
    bounds = middles.searchsorted(np.arange(parts + 1) * 2 * len(groups.rows))
    return [
        groups._replace(contexts=groups.contexts[a : b + 1]) for a, b in pairwise(bounds) if a < b
    ]
