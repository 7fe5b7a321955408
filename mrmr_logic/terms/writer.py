"""Write terms as SWI-Prolog's `writeq` does, without recursion."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from ..output import replacing
from ..phrases import printable
from .characters import SYMBOLS, classified
from .operators import ARGUMENT_PRIORITY, CLAUSE_PRIORITY, STANDARD, Operator, Operators
from .spelling import atom_text, spelt
from .types import Atom, Compound, List, Term
from .values import make_list

_ABRIDGED_LENGTH = 60
_BATCH = 256
_QUOTED_OPERATORS = ("','", "'|'", "'.'")


class _Infix(str):
    """An infix operator. One that needs a space before it gets one after it too."""


class _Prefix(str):
    """A prefix operator, which must not look like the name of a compound or a number's sign."""


_Parts: TypeAlias = Iterator["str | _Parts"]


def write_term(term: Term | list[Term]) -> str:
    """The term, or list of terms, as `writeq/1` writes it on SWI-Prolog, with Logtalk's operators.

    >>> from . import read_term
    >>> write_term(read_term("['Petal width' - 1e-5, -(table, -1)]"))
    "['Petal width'-1.0e-5,(table)- -1]"
    """
    return term_text(make_list(term) if isinstance(term, list) else term, STANDARD)


def write_terms(terms: Iterable[Term], path: str | os.PathLike[str]) -> None:
    """Write a file of clauses, one a line, whole or not at all."""
    operators = STANDARD
    with replacing(path) as file:
        for term in terms:
            file.write(f"{ended(term_text(term, operators))}\n".encode())
            operators = operators.after(term)


def abridged(term: Term) -> str:
    """The start of a term's text, for a message. It is safe to print, and quick on any term.

    >>> abridged(List((Atom("feature"),) * 1000))
    '[feature,feature,feature,feature,feature,feature,feature,...'
    """
    text = ""
    for token in _spaced(_parts(term, CLAUSE_PRIORITY, STANDARD)):
        text += token
        if len(text) > _ABRIDGED_LENGTH:
            return printable(f"{text[: _ABRIDGED_LENGTH - 3]}...")
    return printable(text)


def term_text(term: Term, operators: Operators, priority: int = CLAUSE_PRIORITY) -> str:
    """The text of a clause, or with `ARGUMENT_PRIORITY` of an argument."""
    return _plain(term, operators) or "".join(_spaced(_parts(term, priority, operators)))


def ended(text: str) -> str:
    """A term's text with the dot that ends a clause."""
    return f"{text} ." if classified(text[-1]) in SYMBOLS else f"{text}."


def _spaced(parts: _Parts) -> Iterator[str]:
    """The tokens of nested parts, with a space wherever two would read as something else."""
    waiting, previous = [parts], " "
    while waiting:
        for part in waiting[-1]:
            if not isinstance(part, str):
                waiting.append(part)
                break
            if _would_merge(previous, part):
                yield " "
                part = f"{part} " if type(part) is _Infix else part
            yield part
            previous = part
        else:
            waiting.pop()


def _would_merge(previous: str, token: str) -> bool:
    last, first = classified(previous[-1]), classified(token[0])
    if type(previous) is _Prefix and (first in "({" or (previous == "-" and "0" <= first <= "9")):
        return True
    if last in SYMBOLS and first in SYMBOLS:
        return True
    return _is_alphanumeric(last) and _is_alphanumeric(first)


def _is_alphanumeric(character: str) -> bool:
    return character in "_·¯" or (character.isalnum() and character != "²")


def _parts(term: Term, priority: int, operators: Operators) -> _Parts:
    if isinstance(term, List):
        yield "["
        yield _arguments(term.items, operators)
        if term.tail is not None:
            yield "|"
            yield _parts(term.tail, ARGUMENT_PRIORITY, operators)
        yield "]"
    elif not isinstance(term, Compound):
        text = spelt(term)
        if text is None:
            raise TypeError(f"expected a term, not {type(term).__name__}")
        yield text
    elif operator := operator_of(term, operators):
        operation = _operation(operator, term.args, operators)
        yield from ("(", operation, ")") if operator.priority > priority else operation
    elif term.name == "{}" and len(term.args) == 1:
        yield from ("{", _parts(term.args[0], CLAUSE_PRIORITY, operators), "}")
    else:
        yield from (f"{atom_text(term.name)}(", _arguments(term.args, operators), ")")


def operator_of(term: Compound, operators: Operators) -> Operator | None:
    """The operator that a compound is written with. A quoted name is never read as one."""
    name, operator = term.name, None
    if len(term.args) == 2:
        operator = operators.infix.get(name)
    elif len(term.args) == 1:
        operator = operators.prefix.get(name) or operators.postfix.get(name)
    return operator if operator and (name in (",", "|") or atom_text(name) == name) else None


def _operation(operator: Operator, operands: Sequence[Term], operators: Operators) -> _Parts:
    name, position, _, left, right = operator
    if position == "PREFIX":
        yield _Prefix(name)
    else:
        yield _operand(operands[0], left, operators)
        yield _Infix(name) if position == "INFIX" else name
    if position != "POSTFIX":
        yield _operand(operands[-1], right, operators)


def _operand(term: Term, priority: int, operators: Operators) -> "str | _Parts":
    # The dot is the operator of SWI-Prolog's dicts, which no table of terms lists.
    if isinstance(term, Atom) and (operators.has(term.name) or term.name == "."):
        return f"({atom_text(term.name)})"
    return spelt(term) or _parts(term, priority, operators)


def _arguments(terms: Sequence[Term], operators: Operators) -> _Parts:
    """Plain terms, which are most of any model or dataset, are joined in batches."""
    for start in range(0, len(terms), _BATCH):
        batch = terms[start : start + _BATCH]
        texts = [_plain(term, operators) for term in batch]
        if start:
            yield ","
        if all(texts):
            yield ",".join(filter(None, texts))
            continue
        for index, (term, text) in enumerate(zip(batch, texts, strict=True)):
            if index:
                yield ","
            yield text or _parts(term, ARGUMENT_PRIORITY, operators)


def _plain(term: Term, operators: Operators) -> str | None:
    """The text of a term like `a`, `f(a,1)` or `a-f(1)`, which needs no brackets of its own."""
    if type(term) is not Compound or term.name != "-" or len(term.args) != 2:
        return spelt(term) or _flat(term, operators)
    key, value = spelt(term.args[0]), spelt(term.args[1]) or _flat(term.args[1], operators)
    if not (key and value and operators.has_pairs) or operators.has(key) or operators.has(value):
        return None
    if not (key[-1].isalnum() or key[-1] == "'") or key in _QUOTED_OPERATORS:
        return None
    if value[0] == "-":
        return f"{key}- {value}"
    is_word = value[0].isalnum() or value[0] in "_'"
    return f"{key}-{value}" if is_word and value not in _QUOTED_OPERATORS else None


def _flat(term: Term, operators: Operators) -> str | None:
    if type(term) is not Compound or term.name == "{}" or operators.has(term.name):
        return None
    texts = [spelt(argument) for argument in term.args[:_BATCH]]
    if len(texts) < len(term.args) or not all(texts):
        return None
    return f"{atom_text(term.name)}({','.join(filter(None, texts))})"
