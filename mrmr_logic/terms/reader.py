"""Read terms from text and files."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from .errors import Place
from .operators import Operators
from .scanner import Scanner, Span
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
    holds_comments: bool


def read_term(text: str) -> Term:
    """The one term in a text. The final dot is optional.

    >>> print(read_term("foo('A b', [1, 2.0 | T])"))
    foo('A b',[1,2.0|T])
    """
    scanner = Scanner(Source(text, None))
    term = scanner.clause(needs_dot=False)
    scanner.pass_layout()
    if not scanner.has_ended():
        cause = "expected one term, but more follows its dot"
        raise scanner.source.error("end_of_clause_expected", cause, scanner.position)
    return term


def read_terms(path: str | os.PathLike[str]) -> list[Term]:
    """The clauses and directives of a file. They keep their places and variable names."""
    return parse_terms(read_text(path), os.fspath(path))


def parse_terms(text: str, file: str | None = None) -> list[Term]:
    """The clauses and directives of a text. `file` names it in places and errors.

    >>> [str(term) for term in parse_terms(":- op(700, xfx, in). a in b.")]
    [':-op(700,xfx,in)', 'in(a,b)']
    """
    return [each.term for each in extents(Source(text, file)) if isinstance(each, Extent)]


def parse_clauses(text: str, file: str | None = None) -> Iterator[Clause]:
    """Each term of a text as it is read, with its place and the comments before it.

    >>> [clause] = parse_clauses("/* note */ a.", "a.pl")
    >>> print(clause.place, clause.comments[0].text)
    a.pl:1:12 /* note */
    """
    source = Source(text, file)
    comments: list[Comment] = []
    for each in extents(source):
        if isinstance(each, Extent):
            yield Clause(each.term, source.place(each.start), tuple(comments))
            comments = []
        else:
            start, end = each
            comments.append(Comment(source.text[start:end], source.place(start)))


def extents(source: Source) -> Iterator[Extent | Span]:
    """Each clause, and the start and end of each comment between clauses."""
    scanner = Scanner(source)
    yield from scanner.pass_layout()
    while (start := scanner.position) < len(source.text):
        term = scanner.clause()
        yield Extent(term, start, scanner.position, scanner.operators, scanner.met_comment)
        yield from scanner.pass_layout()
        if (operators := scanner.operators.after(term)) is not scanner.operators:
            scanner.use(operators)
