"""Run a scan: choose the kernel for each column, and share the work among threads."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial, reduce
from itertools import pairwise

import numpy as np

from .arrays import Array, Indices, Mask
from .codes import BYTE_LEVELS, Codes
from .groups import Groups
from .lanes import LANES, aligned
from .line_scan import scan_lines
from .threads import shares, spread, worth
from .tile_scan import own_desk, scan_tiles
from .tiles import MOST_LEVELS, Layout, lay_out, pack
from .weights import weights

Task = Callable[[], None]

# A vector with fewer columns than this in its lanes loses to counting them one by one.
_FEWEST_LANES = 8
# A table with fewer cells is not worth the wait for the tile kernels to compile.
_FEWEST_CELLS = 20_000
# Tiles are kept while they take at most this many bytes a cell. Others are packed for each scan,
# a batch at a time, which costs little beside counting their many levels.
_KEPT_BYTES = 0.75
_BATCH_BYTES = 1 << 19


class Scanner:
    def __init__(self, codes: Codes, threads: int) -> None:
        self.codes, self.threads = codes, threads
        self.weights = weights(codes.height)
        ranked = codes.levels.argsort(kind="stable")
        few, many = codes.levels[ranked].searchsorted((MOST_LEVELS, BYTE_LEVELS), "right")
        self._few, self._many = ranked[:few], ranked[few:many]

    def scan(self, groups: Groups, wanted: Mask, *, gini: bool = False) -> Array:
        """The coarse and the fine sum of each wanted column. Others may be left at zero."""
        codes, weighing = self.codes, (self.weights.table, self.weights.unit * gini)
        few = self._few[wanted[self._few]]
        lines = self._many[wanted[self._many]] if len(self._many) else self._many
        threads = worth(self.threads, self._cost(groups, few, len(lines)))
        sums = [np.zeros((2, codes.width), np.int64)]
        tasks: list[Task] = []
        if len(few) >= _FEWEST_LANES and codes.width * codes.height >= _FEWEST_CELLS:
            tasks += self._tile_tasks(few, groups, weighing, sums, threads)
        else:
            lines = np.concatenate((few, lines))

        def scan(matrix: Array, indices: Indices, columns: Indices) -> None:
            counts = np.zeros((3, codes.levels[columns].max()), np.int64)
            scan_lines(matrix, indices, columns, codes.levels, *groups, *weighing, sums[0], counts)

        for share in shares(len(lines), threads):
            tasks.append(partial(scan, codes.narrow, lines[share], lines[share]))
        for column, line in codes.wide.items():
            if wanted[column]:
                tasks.append(partial(scan, line[np.newaxis], np.array([0]), np.array([column])))
        spread(lambda task: task(), tasks, threads)
        return reduce(np.add, sums)

    def _cost(self, groups: Groups, few: Indices, others: int) -> int:
        """Roughly how many cells could be counted one by one in the time that a scan takes."""
        rows, levels = len(groups.rows), int(self.codes.levels[few[-1]]) if len(few) else 0
        fields = -(-len(few) // LANES)
        in_tiles = fields * levels * (rows // 4 + 10 * len(groups.starts))
        return in_tiles + rows * (others + len(self.codes.wide))

    def _tile_tasks(
        self,
        columns: Indices,
        groups: Groups,
        weighing: tuple[Array, float],
        sums: list[Array],
        threads: int,
    ) -> Iterator[Task]:
        """Threads share the tiles and, where those do not divide evenly, the contexts too.

        Each further share of the contexts adds its own array to `sums`.
        """
        if self._standing and 2 * len(columns) > len(self._few):
            layout, packed = self._standing
        else:
            layout, packed = lay_out(columns, self.codes.levels), None
        tile_count = len(layout.tiles) - 1
        tile_shares = threads if tile_count > 2 * threads else math.gcd(tile_count, threads)

        def scan(tiles: slice, part: Groups, out: Array) -> None:
            for batch, bounds in self._batches(layout, packed, tiles):
                scan_tiles(
                    batch, layout.columns, layout.fields, bounds, *part, *weighing, out, *own_desk()
                )

        for index, part in enumerate(_split(groups, threads // tile_shares)):
            sums += [np.zeros_like(sums[0])] if index else []
            for tiles in shares(tile_count, tile_shares):
                yield partial(scan, tiles, part, sums[index])

    def _batches(
        self, layout: Layout, packed: Array | None, tiles: slice
    ) -> Iterator[tuple[Array, Indices]]:
        if packed is not None:
            yield packed[tiles], layout.tiles[tiles.start : tiles.stop + 1]
            return
        size = min(tiles.stop - tiles.start, 1 + _BATCH_BYTES // (LANES * self.codes.height))
        scratch = aligned(size, self.codes.height, LANES)
        for first in range(tiles.start, tiles.stop, size):
            bounds = layout.tiles[first : min(first + size, tiles.stop) + 1]
            pack(self.codes.narrow, layout, bounds, scratch)
            yield scratch, bounds

    @cached_property
    def _standing(self) -> tuple[Layout, Array] | None:
        """All the columns of few levels as tiles, if those are worth their memory."""
        codes = self.codes
        layout = lay_out(self._few, codes.levels)
        count = len(layout.tiles) - 1
        if count > self.threads and count * LANES > _KEPT_BYTES * codes.width:
            return None
        packed = aligned(count, codes.height, LANES)

        def fill(tiles: slice) -> None:
            bounds = layout.tiles[tiles.start : tiles.stop + 1]
            pack(codes.narrow, layout, bounds, packed[tiles])

        threads = worth(self.threads, codes.height * codes.width)
        spread(fill, shares(count, threads), threads)
        return layout, packed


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
