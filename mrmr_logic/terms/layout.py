"""Lay out a whole term file, comments included."""

from .operators import ARGUMENT_PRIORITY, CLAUSE_PRIORITY, Operators
from .reader import Extent, extents
from .source import Source
from .spelling import atom_text
from .types import Compound, List, Term
from .writer import ended, operator_of, term_text

_INDENT = "    "
# Anything deeper stays on one line, or the indentation would grow with the square of the depth.
_MOST_LEVELS = 8


def formatted(text: str, file: str | None = None, *, pretty: bool = False) -> str:
    r"""The text with each clause as `writeq` writes it, or with one list item a line.

    >>> formatted("f( 'a', [1.0e0] ).  % why")
    'f(a,[1.0]). % why\n'
    """
    source = Source(text, file)
    pieces: list[str] = []
    previous_end = 0
    for each in extents(source):
        start, end = (each.start, each.end) if isinstance(each, Extent) else each
        if pieces:
            newlines = min(source.text.count("\n", previous_end, start), 2)
            pieces.append("\n" * newlines or ("\n" if isinstance(each, Extent) else " "))
        # A comment inside a clause is about what stands beside it, so that clause is left alone.
        if isinstance(each, Extent) and not each.holds_comments:
            levels = _MOST_LEVELS if pretty else 0
            pieces.append(ended(_laid_out(each.term, each.operators, levels, CLAUSE_PRIORITY)))
        else:
            pieces.append(source.text[start:end])
        previous_end = end
    return "".join([*pieces, "\n"]) if pieces else ""


def _laid_out(
    term: Term, operators: Operators, levels: int, priority: int = ARGUMENT_PRIORITY
) -> str:
    """A list is broken into lines, and so is a compound with a list among several arguments."""
    if levels and isinstance(term, List):
        lines = ",\n".join(_laid_out(item, operators, levels - 1) for item in term.items)
        if term.tail is not None:
            lines += f"\n| {_laid_out(term.tail, operators, levels - 1)}"
        return f"[{_indented(lines)}]"
    if levels and isinstance(term, Compound) and not operator_of(term, operators):
        arguments = [_laid_out(argument, operators, levels - 1) for argument in term.args]
        if any("\n" in argument for argument in arguments):
            inside = arguments[0] if len(arguments) == 1 else _indented(",\n".join(arguments))
            return f"{atom_text(term.name)}({inside})"
    return term_text(term, operators, priority)


def _indented(lines: str) -> str:
    return f"\n{lines}".replace("\n", f"\n{_INDENT}") + "\n"
