"""Let whoever is waiting follow long work, without the work knowing who that is."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")

# Called with what is being done, how many of its steps are over, and how many there are.
Observer: TypeAlias = Callable[[str, int, int], None]

COMPILING, PARSING = "Compiling", "Parsing"

_observer: ContextVar[Observer | None] = ContextVar("observer", default=None)


@contextlib.contextmanager
def observed(observer: Observer) -> Iterator[None]:
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def report(activity: str, done: int, total: int) -> None:
    if observer := _observer.get():
        observer(activity, done, total)


@contextlib.contextmanager
def step(activity: str) -> Iterator[None]:
    """For work that cannot say how far it has got."""
    report(activity, 0, 1)
    try:
        yield
    finally:
        report(activity, 1, 1)


def tracked(items: Sequence[Item], activity: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(activity, done, len(items))
        yield item
