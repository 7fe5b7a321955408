"""An engine whose columns are on Dask workers. A question sends one column, and gets scores.

Each shard is the result of a task that can be run again, so Dask itself replaces a lost one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import methodcaller
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np

from ..engine.arrays import Floats, Indices, Mask
from ..engine.bins import Fit
from ..engine.groups import Variable
from ..engine.local import LocalEngine, Measure


@dataclass(frozen=True)
class Held:
    """What a worker keeps of its share of the columns."""

    engine: LocalEngine
    fits: list[Fit]

    def __sizeof__(self) -> int:
        """Dask sends work to heavy results, and not the other way round."""
        return self.engine.width * self.engine.height


class Shard(NamedTuple):
    columns: slice
    held: Any
    """The future of a `Held`."""


class ClusterEngine:
    def __init__(self, client: Any, shards: Sequence[Shard], target: Variable) -> None:
        self._client, self._shards, self.target = client, shards, target
        self.width = shards[-1].columns.stop if shards else 0
        self.height = len(target.codes)
        self._fetched: dict[int, Variable] = {}

    def variable(self, column: int) -> Variable:
        """The last column is remembered: a pick is often wanted first as a contender."""
        if column not in self._fetched:
            shard = next(shard for shard in self._shards if column < shard.columns.stop)
            answer = self._ask(shard, "variable", column - shard.columns.start)
            self._fetched = {column: answer.result()}
        return self._fetched[column]

    def measure(
        self, measure: Measure, context: Variable, columns: Indices | None = None
    ) -> Floats:
        return self.measure_each(measure, [context], columns)[0]

    def measure_each(
        self, measure: Measure, contexts: Sequence[Variable], columns: Indices | None = None
    ) -> Sequence[Floats]:
        columns = np.arange(self.width) if columns is None else columns
        values = np.empty((len(contexts), len(columns)))
        for own, found in self._ask_about(columns, "measure_each", measure, contexts):
            values[:, own] = found
        return list(values)

    def logtalk_information(
        self, other: Variable, columns: Indices, *, other_first: bool
    ) -> tuple[Floats, Indices]:
        information, occupied = np.empty(len(columns)), np.empty(len(columns), np.intp)
        answers = self._ask_about(columns, "logtalk_information", other, other_first=other_first)
        for own, found in answers:
            information[own], occupied[own] = found
        return information, occupied

    def _ask_about(
        self, columns: Indices, method: str, *arguments: Any, **keywords: Any
    ) -> Iterator[tuple[Mask, Any]]:
        """The answer of each shard that holds some of the columns, and which of them it holds."""
        places, answers = [], []
        for shard in self._shards:
            own = (shard.columns.start <= columns) & (columns < shard.columns.stop)
            if own.any():
                within = columns[own] - shard.columns.start
                places.append(own)
                answers.append(self._ask(shard, method, *arguments, within, **keywords))
        return zip(places, gathered(self._client, answers), strict=True)

    def _ask(self, shard: Shard, method: str, *arguments: Any, **keywords: Any) -> Any:
        question = methodcaller(method, *arguments, **keywords)
        return submit_to(self._client, shard, _answer, question)


def submit_to(client: Any, shard: Shard, job: Callable[..., object], *arguments: Any) -> Any:
    """Call `job(held, *arguments)` on the worker that holds the shard.

    Dask hands the tasks of a large group to any idle worker, and copies what they need there. A
    key like this one makes a group of its own.
    """
    return client.submit(job, shard.held, *arguments, key=(f"{job.__name__}-{uuid4().hex}", 0))


def gathered(client: Any, futures: Sequence[Any]) -> list[Any]:
    """Wait first: a `gather` that Ctrl-C cuts short leaves a traceback in Dask's thread."""
    for future in futures:
        future.exception()
    return list(client.gather(futures))


def _answer(held: Held, question: Callable[[LocalEngine], object]) -> object:
    return question(held.engine)
