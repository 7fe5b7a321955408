"""Read terms from text and files."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from .errors import Place
from .operators import Operators
from .scanner import Scanner
from .source import Source, read_text
from .types import Term


class Comment(NamedTuple):
    """A comment as written, with its `%` or its `/*` and `*/`."""

    text: str
    place: Place


class Clause(NamedTuple):
    """A term of a file. `comments` are those between the previous clause and this one."""

    term: Term
    place: Place
    comments: tuple[Comment, ...]


class Extent(NamedTuple):
    """A term, its offsets (final dot included) and the operators that it was read with."""

    term: Term
    start: int
    end: int
    operators: Operators
    comments_before: list[tuple[int, int]]
    holds_comments: bool


def read_term(text: str) -> Term:
    """The one term in a text. The final dot is optional.

    >>> print(read_term("foo('A b', [1, 2.0 | T])"))
    foo('A b',[1,2.0|T])
    """
    scanner = Scanner(Source(text, None))
    term: Term = scanner.clause(needs_dot=False)
    if (more := scanner.next_start()) is not None:
        raise scanner.source.error("end_of_clause_expected", "expected only one term", more)
    return term


def read_terms(path: str | os.PathLike[str]) -> list[Term]:
    """The clauses and directives of a file. They keep their places and variable names."""
    return parse_terms(read_text(path), os.fspath(path))


def parse_terms(text: str, file: str | None = None) -> list[Term]:
    """The clauses and directives of a text. `file` names it in places and errors.

    >>> [str(term) for term in parse_terms(":- op(700, xfx, in). a in b.")]
    [':-op(700,xfx,in)', 'in(a,b)']
    """
    return [extent.term for extent in extents(Source(text, file))]


def parse_clauses(text: str, file: str | None = None) -> list[Clause]:
    """As `parse_terms`, with each term's place and the comments before it.

    >>> [clause] = parse_clauses("/* note */ a.", "a.pl")
    >>> print(clause.place, clause.comments[0].text)
    a.pl:1:12 /* note */
    """
    source = Source(text, file)

    def comments(spans: list[tuple[int, int]]) -> tuple[Comment, ...]:
        return tuple(Comment(source.text[start:end], source.place(start)) for start, end in spans)

    return [
        Clause(extent.term, source.place(extent.start), comments(extent.comments_before))
        for extent in extents(source)
    ]


def extents(source: Source) -> Iterator[Extent]:
    scanner = Scanner(source)
    while (start := scanner.next_start()) is not None:
        before, scanner.comments = scanner.comments, []
        term = scanner.clause()
        inside, scanner.comments = scanner.comments, []
        yield Extent(term, start, scanner.position, scanner.operators, before, bool(inside))
        if (operators := scanner.operators.after(term)) is not scanner.operators:
            scanner.use(operators)
