"""Let whoever is waiting follow long work, without the work knowing who that is."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Called with what is being done, how many of its steps are over, and how many there are.
observer: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("observer", default=None)


def report(activity: str, done: int, total: int) -> None:
    if observe := observer.get():
        observe(activity, done, total)


def tracked(items: Sequence[Item], activity: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(activity, done, len(items))
        yield item
