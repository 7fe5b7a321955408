"""The `example/3` facts of a dataset object, checked and aligned with the declared features."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from ...phrases import hint
from ...terms import (
    NIL,
    Atom,
    Compound,
    List,
    Term,
    Variable,
    abridged,
    domain_error,
    is_atomic,
    place_of,
)
from .faults import wrong_type

ABSENT = Variable("_")
_PAIRS = Compound("list", (Atom("pair"),))


def aligned_rows(examples: Sequence[Compound], features: Sequence[Term]) -> list[Sequence[Term]]:
    """Each example's values in declaration order, with a variable for each that is missing."""
    declared = tuple(features)
    positions = {feature: position for position, feature in enumerate(declared)}
    rows: list[Sequence[Term]] = []
    for example in examples:
        pairs = _pairs(example)
        keys, values = zip(*pairs, strict=True) if pairs else ((), ())
        rows.append(values if keys == declared else _aligned(example, pairs, positions))
    return rows


def _pairs(example: Compound) -> list[tuple[Term, ...]]:
    row = example.args[1]
    if row == NIL:
        return []
    if not isinstance(row, List) or row.tail is not None:
        culprit = row.tail if isinstance(row, List) and isinstance(row.tail, Variable) else row
        raise wrong_type(_PAIRS, culprit, "a row", place_of(example, (1,)))
    for index, item in enumerate(row.items):
        if type(item) is not Compound or item.name != "-" or len(item.args) != 2:
            raise wrong_type(Atom("pair"), item, "an entry", place_of(example, (1, index)))
    return list(map(attrgetter("args"), row.items))


def _aligned(
    example: Compound, pairs: Sequence[tuple[Term, ...]], positions: Mapping[Term, int]
) -> list[Term]:
    values: dict[int, Term] = {}
    for index, (key, value) in enumerate(pairs):
        position = positions.get(key)
        if position is None or position in values:
            place, name = place_of(example, (1, index, 0)), abridged(key)
            if not is_atomic(key):
                raise wrong_type(Atom("atomic"), key, "a feature's name", place)
            if position is None:
                message = f"{name} is not a declared feature{hint(name, map(abridged, positions))}"
                raise domain_error("unknown_feature", key, message, place)
            raise domain_error("duplicate_feature", key, f"this row gives {name} twice", place)
        values[position] = value
    return [values.get(position, ABSENT) for position in range(len(positions))]
