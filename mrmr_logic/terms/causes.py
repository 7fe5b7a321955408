"""Say what most likely caused a syntax error, from the text around the token that was refused."""

import re
from typing import NamedTuple

from .builder import Piece
from .errors import PrologError
from .source import Source
from .syntax import pattern
from .types import Atom

_CLOSER = {"FUNCTOR": ")", "OPEN": ")", "OPEN_LIST": "]", "OPEN_CURLY": "}"}
_OPENER = {")": "(", "]": "[", "}": "{"}
_QUOTED = {"'": "QUOTED", '"': "STRING", "`": "CODES"}


class Fault(NamedTuple):
    """The part of a clause that was accepted: its end, last token and open brackets."""

    end: int
    last: Piece | None
    opened: list[Piece]
    follows_operand: bool


Cause = tuple[str, str, int]  # the error's name, its explanation and its offset


def explained(source: Source, classes: str, fault: Fault, offset: int) -> PrologError:
    """The error for the token at `offset`. `classes` is the text as the grammar sees it."""
    missing = _missing_operator if fault.follows_operand else _missing_term
    cause = (
        _bad_token(source.text, classes, fault, offset)
        or _bad_bracket(source, classes, fault, offset)
        or missing(source, fault, offset)
    )
    return source.error(*cause)


def _bad_token(text: str, classes: str, fault: Fault, offset: int) -> Cause | None:
    found, last = classes[offset : offset + 1], fault.last
    if last and last.type in _QUOTED.values() and "\n" in text[last.start : fault.end]:
        return "end_of_file_in_quoted", "this quote is not closed on its line", last.start
    if classes.startswith("/*", offset):
        return "end_of_file_in_block_comment", "this comment is never closed with */", offset
    if found in _QUOTED and not pattern(_QUOTED[found]).match(classes, offset):
        return "end_of_file_in_quoted", "this quote is never closed", offset
    if found == "·" or not found.isprintable():
        cause = f"the character U+{ord(text[offset]):04X} can only stand inside quotes"
        return "illegal_character", cause, offset
    for near in (offset, last.start if last else offset):
        if text[near : near + 1] in tuple("\u2018\u2019\u201c\u201d"):
            return "operator_expected", "this is a typographic quote; use ' or \"", near
    return None


def _bad_bracket(source: Source, classes: str, fault: Fault, offset: int) -> Cause | None:
    found = classes[offset : offset + 1]
    has_ended = not found or pattern("END").match(classes, offset)
    if not fault.opened:
        if found in _OPENER:
            return "cannot_start_term", f"this {found} has no {_OPENER[found]} before it", offset
        if not found and fault.follows_operand:
            return "end_of_file", "the last clause does not end with a dot", fault.end
        return None
    opener = fault.opened[-1]
    closer = _CLOSER[opener.type]
    if not has_ended and (found not in _OPENER or found == closer):
        return None
    functor = opener.type == "FUNCTOR" and pattern("FUNCTOR").match(classes, opener.start)
    _, line, column = source.place(functor.end() - 1 if functor else opener.start)
    cause = f"expected {closer} to close the {_OPENER[closer]} at line {line}, column {column}"
    if not found:
        return "end_of_file", f"{cause}, but the text ends here", fault.end
    return "unbalanced_bracket", cause, offset


def _missing_term(source: Source, fault: Fault, offset: int) -> Cause:
    found = source.text[offset : offset + 1]
    if fault.last and fault.last.type == "COMMA" and found:
        return "cannot_start_term", "expected a term after the comma; is it one too many?", offset
    if not found:
        return "end_of_file", "expected a term, but the text ends here", fault.end
    return "cannot_start_term", f"expected a term before this {found}", offset


def _missing_operator(source: Source, fault: Fault, offset: int) -> Cause:
    text, last = source.text, fault.last
    assert last is not None
    found, gap = text[offset], text[fault.end : offset]
    if found in ",|" and fault.opened[-1].type == "OPEN_LIST":
        cause = "a list has one tail, at its end"
    elif found in ",|":
        cause = "a term with | needs brackets of its own here"
    elif found == "(" and last.type == "VARIABLE":
        cause = "a name that starts with a capital or _ is a variable; quote it"
    elif found == "(" and isinstance(last.value, Atom):
        cause = "no space may stand between a name and the ( of its arguments"
    elif last.type == "NUMBER" and not gap and (found.isalnum() or found in "_.'"):
        cause = "this is not a number; quote a name that starts with a digit"
        return "illegal_number", cause, last.start
    elif last.value == Atom(".") and found.isdigit():
        return "illegal_number", "a number needs a digit before its point", last.start
    elif last.type == "QUOTED" and not gap:
        cause = "the quote before this ends the atom; inside quotes, write it as \\'"
    elif found == "." and not text.startswith("..", offset):
        cause = "a dot ends a clause only before a space or a new line; quote a name that has one"
    elif symbols := re.match(r"[-+*/\\^<>=~:.?@#&$]+", text[offset : offset + 20]):
        cause = f"{symbols[0]} is not an infix operator{_respelling(symbols[0])}"
    elif "\n" in gap:
        missing = "a comma or a closing bracket" if fault.opened else "a dot or a comma"
        return "operator_expected", f"{missing} is missing after this", fault.end
    else:
        cause = "expected a comma or an operator before this; a name with spaces needs quotes"
    return "operator_expected", cause, offset


def _respelling(symbols: str) -> str:
    if spelling := {"<=": "=<", "<>": "\\="}.get(symbols):
        return f"; Prolog spells it {spelling}"
    return f"; write {symbols[:-1]} - with a space" if symbols[1:].endswith("-") else ""
