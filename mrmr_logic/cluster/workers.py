"""Share a table's columns among Dask workers, which read, discretize and keep their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
from distributed import get_worker

from ..data.blocks import encode
from ..data.sample import Plan, Sample
from ..data.table import Part
from ..data.workers import ThisProcess
from ..engine.arrays import Indices
from ..engine.bins import Fit
from ..engine.codes import Codes
from ..engine.groups import Variable
from ..engine.interface import Engine
from ..engine.local import LocalEngine
from ..engine.threads import shares, thread_count
from ..phrases import on_command_line
from .engine import ClusterEngine, Held, Shard, gathered, submit_to

Result = TypeVar("Result")


class DaskWorkers:
    """Workers read only what they can open themselves. Other tables are read here, and sent."""

    def __init__(self, client: Any, threads: int | None) -> None:
        self._client, self._threads = client, threads
        self._count = len(client.nthreads())
        self._here = ThisProcess(thread_count(threads))

    def map(
        self, job: Callable[..., Result], parts: Sequence[Part], columns: Indices, *arguments: Any
    ) -> list[Result]:
        if not _portable(parts) or not len(columns):
            return self._here.map(job, parts, columns, *arguments)
        futures = [
            self._submit(job, _holding(parts, columns[share]), columns[share], *arguments)
            for share in shares(len(columns), self._count)
        ]
        return gathered(self._client, futures)

    def load(self, sample: Sample) -> tuple[Engine, list[Fit]]:
        plan, shards = sample.plan, []
        for share in shares(len(plan.columns), self._count):
            own = replace(plan, columns=plan.columns[share], choices=plan.choices[share])
            parts = _holding(sample.parts, own.columns)
            if _portable(parts):
                held = self._submit(_read, parts, own, sample.target)
            else:
                held = self._submit(_hold, *encode(parts, own, self._here.threads), sample.target)
            shards.append(Shard(share, held))
        found = gathered(self._client, [submit_to(self._client, each, _fits) for each in shards])
        fits = [
            fit._replace(places=fit.places + shard.columns.start)
            for shard, own_fits in zip(shards, found, strict=True)
            for fit in own_fits
        ]
        return ClusterEngine(self._client, shards, sample.target), fits

    def _submit(self, job: Callable[..., object], *arguments: Any) -> Any:
        """Dask chooses the worker: a task tied to a dead one's address can wait for ever."""
        return self._client.submit(
            _run,
            partial(job, *arguments),
            self._threads,
            on_command_line.get(),
            pure=False,
        )


def _portable(parts: Sequence[Part]) -> bool:
    return all(part.portable for part in parts)


def _holding(parts: Sequence[Part], columns: Indices) -> list[Part]:
    return [part for part in parts if np.isin(part.columns, columns, kind="table").any()]


def _run(job: Callable[[int], Result], threads: int | None, flags: bool) -> Result:
    on_command_line.set(flags)  # A refusal spells its settings as the client's user would.
    return job(threads or get_worker().state.nthreads)


def _read(parts: Sequence[Part], plan: Plan, target: Variable, threads: int) -> Held:
    return _hold(*encode(parts, plan, threads), target, threads)


def _hold(codes: Codes, fits: list[Fit], target: Variable, threads: int) -> Held:
    return Held(LocalEngine(codes, target, threads), fits)


def _fits(held: Held) -> list[Fit]:
    return held.fits
