"""How two models differ, in words, and briefly however many features they have."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..phrases import counted, listed, printable
from ..terms import Compound, Term, abridged, children, to_term
from .record import ROUNDING, Record
from .selector import Selector

MOST_SHOWN = 8  # lines under one heading
# These diagnostics have a heading of their own, or follow from what has one.
_COVERED = {
    *("options", "selection_trace", "removals", "discretization", "occupied_categories"),
    *("candidate_count", "selected_count", "complete_cases"),
    *("redundancy_evaluations", "redundancy_update_rounds"),
}


def differences(first: Selector, second: Selector) -> list[str]:
    """The lines of a report, which is empty only if the two terms are identical.

    >>> import mrmr_logic as ml
    >>> iris = ml.load_dataset("fixtures/logtalk/datasets/iris.lgt")
    >>> print(*differences(ml.learn(iris, k=1), ml.learn(iris, k=2)), sep="\\n")
    options:
      selection_strategy: top_k(1) -> top_k(2)
    selection:
      only in the second: 'petal length (cm)'
    """
    if first == second:
        return []
    old, new = first.record, second.record
    sections = {
        "options": _changes(_options(old), _options(new)) or _respelt(first, second),
        "features": _membership(old.features, new.features) or _moves(old.features, new.features),
        "selection": _membership(old.selected, new.selected) + _moves(old.selected, new.selected),
        "scores": _shifts(_each_feature(old, old.relevance), _each_feature(new, new.relevance)),
        "trace": _shifts(*_shared_steps(old, new)),
        "removals": _changes(_removals(old), _removals(new)),
        "discretization": _grouped(_each_feature(old, old.specs), _each_feature(new, new.specs)),
        "occupied categories": _grouped(
            _each_feature(old, old.occupied), _each_feature(new, new.occupied)
        ),
        "diagnostics": _changes(_diagnostics(first), _diagnostics(second)),
    }
    report = [line for title, lines in sections.items() for line in _section(title, lines)]
    return report or ["terms:", f"  {_first_difference(first.term, second.term)}"]


def _section(title: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield f"{title}:"
    yield from (f"  {line}" for line in lines[:MOST_SHOWN])
    if len(lines) > MOST_SHOWN:
        yield f"  and {len(lines) - MOST_SHOWN:,} more"


def _written(value: Any) -> str:
    """With Prolog's quotes, since the names `1` and `'1'` differ."""
    return printable(str(to_term(value)))


def _each_feature(record: Record, values: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(map(_written, record.features), values, strict=True))


def _options(record: Record) -> dict[str, Any]:
    """The options in force."""
    options = record.options
    single = (each for each in options.terms if each.name != "feature_discretization")
    overrides = reversed(list(options.overrides.items()))
    return {
        "criterion": options.criterion,
        **{each.name: options.first(each.name) for each in single},
        **{f"feature_discretization of {_written(name)}": spec for name, spec in overrides},
    }


def _respelt(first: Selector, second: Selector) -> list[str]:
    same = first.options == second.options
    return [] if same else ["the same are in force, but the lists differ in order or in repeats"]


def _removals(record: Record) -> dict[str, Term]:
    return {
        _written(feature): Compound("by", (to_term(by), to_term(nmi)))
        for feature, by, nmi in record.removals
    }


def _diagnostics(model: Selector) -> dict[str, Term]:
    """The first copy of each diagnostic that no other heading covers."""
    found: dict[str, Term] = {}
    for each in model.diagnostics:
        match each:
            case Compound(name, (value,)):
                if name not in _COVERED:
                    found.setdefault(_written(name), value)
            case _:
                found.setdefault(abridged(each), to_term("present"))
    return found


def _shared_steps(old: Record, new: Record) -> tuple[dict[str, float], dict[str, float]]:
    """The values of the steps before the selections part. Later ones measure different things."""
    before, after = {}, {}
    for number, (left, right) in enumerate(zip(old.trace, new.trace, strict=False), 1):
        name = _written(left.feature)
        if name != _written(right.feature) or old.options.criterion != new.options.criterion:
            break
        field = "score" if left.redundancy is None else "redundancy"
        key = f"{field} at step {number} ({name})"
        before[key], after[key] = getattr(left, field), getattr(right, field)
    return before, after


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    def shown(value: Any) -> str:
        return "(none)" if value is None else _written(value)

    values = ((key, shown(old.get(key)), shown(new.get(key))) for key in {**old, **new})
    return [f"{key}: {_cut(left)} -> {_cut(right)}" for key, left, right in values if left != right]


def _cut(text: str, most: int = 100) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _grouped(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """A line for each change, with the features that it befell."""
    groups: dict[str, list[str]] = {}
    for name in old:
        if name in new and old[name] != new[name]:
            groups.setdefault(f"{old[name]} -> {new[name]}", []).append(name)
    return [f"{change}: {listed(names, 4)}" for change, names in groups.items()]


def _shifts(old: Mapping[str, float], new: Mapping[str, float]) -> list[str]:
    """Changed numbers, the largest change first. Those in the last digits are only counted."""
    shifts = {key: new[key] - old[key] for key in old if key in new and old[key] != new[key]}
    real = [key for key, shift in shifts.items() if abs(shift) > ROUNDING]
    real.sort(key=lambda key: -abs(shifts[key]))
    lines = [f"{key}: {old[key]:.4f} -> {new[key]:.4f} ({shifts[key]:+.3g})" for key in real]
    if slight := len(shifts) - len(real):
        count = counted(slight, "value")
        lines.insert(0, f"{count} changed by rounding alone ({ROUNDING} or less)")
    return lines


def _membership(old: Sequence[Any], new: Sequence[Any]) -> list[str]:
    left, right = (dict.fromkeys(map(_written, names)) for names in (old, new))
    alone = {
        "first": [name for name in left if name not in right],
        "second": [name for name in right if name not in left],
    }
    return [f"only in the {which}: {listed(names, 10)}" for which, names in alone.items() if names]


def _moves(old: Sequence[Any], new: Sequence[Any]) -> list[str]:
    left, right = (
        {_written(name): position for position, name in enumerate(names, 1)} for names in (old, new)
    )
    moved = (name for name in left if right.get(name, left[name]) != left[name])
    return [f"{name}: position {left[name]} -> {right[name]}" for name in moved]


def _first_difference(old: Term, new: Term) -> str:
    """For what no heading shows: the order of the diagnostics, a later copy, `0` against `0.0`."""
    while True:
        pairs = list(zip(children(old), children(new), strict=False))
        unequal = next(((left, right) for left, right in pairs if left != right), None)
        if unequal is None or getattr(old, "name", None) != getattr(new, "name", None):
            break
        old, new = unequal
    left, right = children(old)[len(pairs) :], children(new)[len(pairs) :]
    if pairs and unequal is None and (left or right):
        return f"only in the {'first' if left else 'second'}: {abridged((left or right)[0])}"
    return f"{abridged(old)} -> {abridged(new)}"
