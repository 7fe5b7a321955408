"""Load the grammar: Lark's parser for its rules, and patterns for its terminals."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from ..grammar import FOLDER
from .builder import Builder, Piece

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = FOLDER / "prolog.lark"


@cache
def parser() -> "Lark":
    """Lark is imported on first use, so that `--help` does not wait for it."""
    from lark import Lark

    # Lark's cache is a pickle, so it may only live where Python keeps this package's bytecode.
    tables = FOLDER / "__pycache__" / "prolog.lark.pickle"
    with suppress(OSError):
        tables.parent.mkdir(exist_ok=True)
    can_cache = os.access(tables if tables.exists() else tables.parent, os.W_OK)
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        start="clause",
        parser="lalr",
        lexer="basic",
        transformer=Builder(),
        cache=can_cache and str(tables),
    )


@cache
def pattern(*names: str) -> re.Pattern[str]:
    """Layout and then one of these terminals, in a group with its name."""
    terminals = sorted(map(parser().get_terminal, names), key=lambda each: -each.priority)
    choices = "|".join(f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in terminals)
    return re.compile(rf"\s*+(?:{choices})", re.ASCII)


def is_taken(token: Piece, feed: Callable[[Piece], object]) -> bool:
    """Give the parser a token, and say whether the grammar allows it there."""
    try:
        feed(token)
    except Exception as error:
        from lark import UnexpectedToken

        if isinstance(error, UnexpectedToken):
            return False
        raise
    return True
