"""SWI-Prolog's classes of the characters beyond ASCII."""

import re
from functools import lru_cache

SYMBOLS = "-+*/\\^<>=~:.?@#&$±¯"
_ILLEGAL = "\x01"


def classified(text: str) -> str:
    """The text with each character beyond ASCII replaced by the grammar's stand-in for its class.

    Patterns that listed the real classes would take longer to compile than a file does to read.

    >>> classified("Ägä ≤ 温度")
    'Égé ± éé'
    """
    return text if text.isascii() else re.sub(r"[^\0-\x7f]", lambda at: _stand_in(at[0]), text)


@lru_cache(maxsize=1 << 14)
def _stand_in(character: str) -> str:
    import unicodedata

    category = unicodedata.category(character)
    if category[0] == "L" or category == "Nl":
        return "É" if character.isupper() else "é"
    if category == "Pc":
        return "¯"
    if category[0] in "SP":
        return "±"
    if f"a{character}".isidentifier():
        return "·"
    if category[0] == "Z":
        return " "
    return "²" if character in "²³¹¼½¾" else _ILLEGAL
