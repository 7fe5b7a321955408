"""Who reads and holds a table's columns: this process, or the workers of a cluster."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from ..engine.arrays import Indices
from ..engine.bins import Fit
from ..engine.interface import Engine
from ..engine.local import LocalEngine
from .blocks import encode
from .sample import Sample
from .table import Part

Result = TypeVar("Result")


class Workers(Protocol):
    def map(
        self, job: Callable[..., Result], parts: Sequence[Part], columns: Indices, *arguments: Any
    ) -> list[Result]:
        """Call `job(parts, columns, *arguments, threads)` on each worker's share of the columns."""

    def load(self, sample: Sample) -> tuple[Engine, list[Fit]]:
        """Discretize the sample, and keep its codes in an engine."""


class ThisProcess(NamedTuple):
    threads: int

    def map(
        self, job: Callable[..., Result], parts: Sequence[Part], columns: Indices, *arguments: Any
    ) -> list[Result]:
        return [job(parts, columns, *arguments, self.threads)]

    def load(self, sample: Sample) -> tuple[Engine, list[Fit]]:
        codes, fits = encode(sample.parts, sample.plan, self.threads)
        return LocalEngine(codes, sample.target, self.threads), fits
