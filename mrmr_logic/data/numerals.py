"""Numbers as people and spreadsheets write them."""

import re
import unicodedata

PLAIN = re.compile(r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf|infinity)", re.I | re.A)
# Python refuses to convert much longer integers, and no measurement is one.
INTEGER = re.compile(r"[-+]?\d{1,300}", re.A)
CURRENCIES = "$€£¥₹"

_DRESSED = re.compile(
    rf"(?P<before>[-+(]?[{CURRENCIES}]? ?[-(]?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d+)?)"
    rf" ?(?P<after>[{CURRENCIES}%]?[-)]?)",
    re.A,
)
_GROUPED = {
    ".": re.compile(r"[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|([,' ])\d{3}(?:\1\d{3})*)(?:\.\d+)?"),
    ",": re.compile(r"[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*(?:,\d+)?"),
}
_TYPOGRAPHY = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}", "--'")


def number(cell: str, decimal: str = ".") -> int | float | None:
    """The number that a trimmed cell spells with this decimal mark, if it spells one.

    >>> number("12"), number("1.234,5", ","), number("($1,200)"), number("7.5%"), number("1,5")
    (12, 1234.5, -1200, 0.075, None)
    """
    if INTEGER.fullmatch(cell):
        return int(cell)
    if PLAIN.fullmatch(cell) and (decimal == "." or "." not in cell):
        return float(cell)
    if not cell.isascii():
        # Only digits and spaces are folded: a superscript or a fraction is not a further digit.
        if any(char.isnumeric() and not char.isdecimal() for char in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    match = _DRESSED.fullmatch(cell)
    return _undressed(match, decimal) if match else None


def _undressed(match: re.Match[str], decimal: str) -> int | float | None:
    digits, dress = match["digits"], match["before"] + match["after"]
    signs = re.sub(r"[^-()]", "", dress)
    if _GROUPED[decimal].fullmatch(digits):
        digits = re.sub(rf"[^\d{decimal}]", "", digits)
    elif decimal == "," and "." in digits:
        return None
    digits = digits.replace(decimal, ".") + ("e-2" if "%" in dress else "")
    if signs not in ("", "-", "()") or not PLAIN.fullmatch(digits):
        return None
    value = int(digits) if INTEGER.fullmatch(digits) else float(digits)
    return -value if signs else value
