"""How SWI-Prolog's `writeq` spells atoms, strings and numbers."""

import math
import re
from functools import lru_cache

from .characters import SYMBOLS, classified
from .types import Atom, Float, Integer, Nil, Rational, String, Term, Variable

_BARE = re.compile(rf"[a-zé][\wéÉ·¯]*|(?!/\*|\.\Z)[{re.escape(SYMBOLS)}]+|[!;²]|\{{\}}", re.ASCII)
_ESCAPES = dict(zip("\a\b\t\n\v\f\r", "abtnvfr", strict=True))


def spelt(term: Term) -> str | None:
    """The text of a term that has no subterms."""
    if type(term) is Atom:
        return atom_text(term.name)
    if type(term) is Integer:
        return str(term.value)
    if type(term) is Float:
        return _float_text(term.value)
    if type(term) is Variable:
        return term.name
    if type(term) is String:
        return _quoted(term.text, '"')
    if type(term) is Rational:
        return f"{term.numerator}r{term.denominator}"
    return "[]" if type(term) is Nil else None


@lru_cache(maxsize=1 << 14)
def atom_text(name: str) -> str:
    return name if _BARE.fullmatch(classified(name)) else _quoted(name, "'")


def _quoted(text: str, quote: str) -> str:
    text = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    if not text.isprintable():
        text = "".join(each if each.isprintable() else _escaped(each) for each in text)
    return f"{quote}{text}{quote}"


def _escaped(character: str) -> str:
    return f"\\{_ESCAPES[character]}" if character in _ESCAPES else f"\\x{ord(character):X}\\"


def _float_text(value: float) -> str:
    """Python's shortest digits. SWI-Prolog turns to an exponent sooner, and always has a point."""
    if 1e-4 <= abs(value) < 1e15 or value == 0:
        return repr(value)
    if not math.isfinite(value):
        return "1.5NaN" if math.isnan(value) else f"{math.copysign(1, value)}Inf"
    digits, _, exponent = repr(value).partition("e")
    if not exponent:
        if not value.is_integer():
            return digits
        sign = "-" if value < 0 else ""
        digits = digits.lstrip("-").removesuffix(".0").rstrip("0")
        return f"{sign}{digits[0]}.{digits[1:] or 0}e+15"
    return f"{digits}{'' if '.' in digits else '.0'}e{int(exponent):+}"
