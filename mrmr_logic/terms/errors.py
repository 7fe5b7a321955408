"""The one exception for faults in syntax, options, datasets and models."""

from typing import NamedTuple

from ..phrases import printable
from .types import Term
from .values import call


class Place(NamedTuple):
    """Where something stands in a text. Lines and columns count from 1."""

    file: str | None
    line: int
    column: int

    def __str__(self) -> str:
        return f"{printable(self.file or '<text>')}:{self.line}:{self.column}"


class PrologError(ValueError):
    """A fault. `term` is Prolog's formal error term, and `str()` is plain English."""

    def __init__(self, term: Term, message: str, place: Place | None = None) -> None:
        super().__init__(term, message, place)
        self.term = term
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def domain_error(
    domain: str, culprit: object, message: str, place: Place | None = None
) -> PrologError:
    return PrologError(call("domain_error", domain, culprit), message, place)


def existence_error(kind: str, culprit: object, message: str) -> PrologError:
    return PrologError(call("existence_error", kind, culprit), message)
