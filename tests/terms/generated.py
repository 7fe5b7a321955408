"""Seeded random terms and texts, weighted towards what readers and writers get wrong."""

import struct

from mrmr_logic.terms import NIL, Atom, Compound, Float, Integer, List, Rational, String
from mrmr_logic.terms.operators import STANDARD

OPERATORS = sorted({*STANDARD.prefix, *STANDARD.infix})
ASCII_NAMES = ["a", "f1", "e", "A", "_x", "a b", "don't", "", "\\", "\n\t", "1st", "!", "#", "{}"]
ASCII_NAMES += [".", "..", "/*", "%", '"', "\x1b[0m", "a,b", "a-b", "x)"]
NAMES = [
    *ASCII_NAMES,
    "[]",
    "größe",
    "Größe",
    "温度",
    "€",
    "a€",
    "²",
    "e\u0301",
    "\xa0",
    "\0",
    "a＿",
    "＿",
]
FRAGMENTS = [
    *"()[]{}|,,,,.-- '\"`\\%_\n\t0é",
    *("f(", "a", "b", "X", "1", "2.5", "-1", "1e-5", "0'", "0x", "1r", "'a b'", "a-1", "g(3)"),
    *(". ", "/*", "*/", "\\x", ":-", "=", "\\+", "table", "mod", "^", "\0", "²", "\u0301", "\xa0"),
]


def leaf(random, names):
    match random.randrange(8 if names is NAMES else 6):
        case 0:
            return Integer(random.randint(-3, 12))
        case 1:
            return Float(round(random.uniform(-9, 9), 2) * 10.0 ** random.randint(-6, 17))
        case 2:
            return random.choice([NIL, Atom(random.choice(OPERATORS))])
        case 6:
            return random.choice([String(random.choice(names)), Rational(-1, 3), Integer(7**40)])
        case 7:
            return Float(struct.unpack("d", random.randbytes(8))[0])
    return Atom(random.choice(names))


def term(random, depth=4, names=NAMES):
    """A ground term. With `ASCII_NAMES` it holds only the types that every Prolog has."""
    if depth == 0 or random.random() < 0.2:
        return leaf(random, names)

    def several(count):
        return tuple(term(random, depth - 1, names) for _ in range(count))

    match random.randrange(6):
        case 0:
            tail = leaf(random, names) if random.random() < 0.2 else NIL
            return List(several(random.randint(1, 3)), None if tail is NIL else tail)
        case 1:
            name = random.choice([name for name in names if name not in ("[]", ".")])
            return Compound(name, several(random.randint(1, 3)))
        case 2:
            return Compound("-", several(random.randint(1, 2)))
        case 3:
            return Compound(random.choice(sorted(STANDARD.prefix)), several(1))
    return Compound(random.choice(OPERATORS), several(2))


def junk(random):
    return "".join(random.choices(FRAGMENTS, k=random.randint(1, 9)))
