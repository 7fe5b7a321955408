"""The values of tokens: numbers, quoted text, names, and whole runs of plain arguments."""

import math
import re

from .characters import classified
from .operators import Operators
from .types import Atom, Compound, Float, Integer, Rational, String, Term, Variable
from .values import make_list

# Python refuses to convert longer integers, since that takes quadratic time.
MOST_DIGITS = 4300
TOO_LARGE = 10**MOST_DIGITS
_ESCAPES = dict(zip("abtnvfres\\'\"`", "\a\b\t\n\v\f\r\x1b \\'\"`", strict=True))
_ESCAPE = (
    r"\\(?:(?P<hex>x[\da-fA-F]+\\?|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(?P<octal>[0-7]+)\\?"
    r"|(?P<layout>[c\n]\s*)|(?P<letter>.))"
)


class LiteralError(Exception):
    """A token without a value: the error's name, its cause, and its offset in the token."""


def literal(text: str) -> Term:
    """The term for the text of one token."""
    first = text[0]
    if first == "'":
        return Atom(unquoted(text))
    if "0" <= first <= "9" or (first == "-" and "0" <= text[1:2] <= "9"):
        return _number(text)
    if first == '"':
        return String(unquoted(text))
    if first == "`":
        return make_list(Integer(ord(character)) for character in unquoted(text))
    is_variable = first == "_" or (first.isupper() and classified(first) != "±")
    return Variable(text) if is_variable else Atom(text)


def unquoted(text: str) -> str:
    quote, inside = text[0], text[1:-1]
    if "\\" not in inside:
        return inside.replace(quote * 2, quote)
    return re.sub(f"{_ESCAPE}|{quote * 2}", _unescaped, inside, flags=re.ASCII)


def _unescaped(escape: re.Match[str]) -> str:
    if escape.lastgroup is None:  # a doubled quote
        return escape[0][0]
    if escape["layout"]:
        return ""
    if letter := escape["letter"]:
        if letter in _ESCAPES:
            return _ESCAPES[letter]
        cause = f"{escape[0]} is not an escape; write \\\\ for a backslash"
        raise LiteralError("undefined_char_escape", cause, escape.start() + 1)
    code = int(escape["hex"].strip("xuU\\"), 16) if escape["hex"] else int(escape["octal"], 8)
    if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        cause = "this escape is not a Unicode character"
        raise LiteralError("illegal_character_code", cause, escape.start() + 1)
    return chr(code)


def _number(text: str) -> Term:
    if "'" in text or "x" in text or "o" in text or "b" in text:
        size = _coded(text.removeprefix("-"))
        return Integer(-size if text[0] == "-" else size)
    if "." in text or "e" in text or "E" in text:
        return Float(_float(text))
    if "r" not in text:
        return Integer(_integer(text, 10))
    numerator, denominator = (_integer(part, 10) for part in text.split("r"))
    if denominator == 0:
        raise LiteralError("illegal_number", "this rational divides by zero", 0)
    common = math.gcd(numerator, denominator)
    numerator, denominator = numerator // common, denominator // common
    return Integer(numerator) if denominator == 1 else Rational(numerator, denominator)


def _coded(text: str) -> int:
    base, quote, digits = text.partition("'")
    if not quote:
        return _integer(text, 0)
    if base != "0":
        return _integer(digits, int(base))
    character = unquoted(f"'{digits}'")
    if len(character) != 1:
        raise LiteralError("illegal_number", "0' takes one character", 0)
    return ord(character)


def _integer(digits: str, base: int) -> int:
    if "_" in digits:
        digits = "".join(digits.replace("_", "").split())
    if len(digits.lstrip("-")) <= MOST_DIGITS:
        try:
            value = int(digits, base)
        except ValueError:
            cause = f"this number has a digit that base {base} lacks"
            raise LiteralError("illegal_number", cause, 0) from None
        if value < TOO_LARGE:
            return value
    cause = f"this integer is past the limit of {MOST_DIGITS:,} digits"
    raise LiteralError("integer_too_large", cause, 0)


def _float(text: str) -> float:
    if text[-1] == "f":
        return -math.inf if text[0] == "-" else math.inf
    value = math.nan if text[-1] == "N" else float(text)
    if math.isinf(value):
        raise LiteralError("float_overflow", "this number is too large for a float", 0)
    return value


class Literals(dict[str, Term]):
    """Terms by their text, so that each is built once however often a file repeats it."""

    def __missing__(self, text: str) -> Term:
        term = self[text] = literal(text)
        return term


class NotPlainError(Exception):
    """An item of a run has to go through the grammar's rules after all."""


class Items(dict[str, Term]):
    """The items of runs by their text, layout included."""

    def __init__(self, literals: Literals, operators: Operators) -> None:
        self.literals = literals
        self.not_keys = {name for name in operators.prefix if not operators.is_key(name)}
        self.has_pairs = operators.has_pairs

    def __missing__(self, spaced: str) -> Term:
        text = spaced.strip()
        dash = text.find("-", text.index("'", 1) if text[0] == "'" else 1)
        if dash < 0:
            term = self[spaced] = self.literals[text]
            return term
        key, value = text[:dash].rstrip(), text[dash + 1 :].lstrip()
        # The dash in `1.0e-5` makes no pair.
        if key in self.not_keys or (key[-1] == "e" and key[0] <= "9") or not self.has_pairs:
            raise NotPlainError
        second = self._call(value) if value[-1] == ")" else self.literals[value]
        term = self[spaced] = Compound("-", (self.literals[key], second))
        return term

    def _call(self, text: str) -> Term:
        if text not in self:
            name, _, count = text[:-1].rpartition("(")
            functor = self.literals[name]
            if not isinstance(functor, Atom):
                raise NotPlainError
            self[text] = Compound(functor.name, (self.literals[count],))
        return self[text]


def split_run(text: str) -> list[str]:
    """The text of each item. With a comma between each two, they make up the run."""
    if "'" not in text:
        return text.split(",")
    return re.findall(r"(?:[^,']++|'[^']*+')+", text)
