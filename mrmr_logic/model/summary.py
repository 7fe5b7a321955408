"""A model as a person reads it: a headline and a table, for the terminal or a notebook."""

import html
import json
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..phrases import counted, printable
from ..terms import to_term
from .chance import by_chance

if TYPE_CHECKING:
    from .selector import Selector

_NAME_COLUMN = 1
_CHANCE_NOTE = "* relevance no better than chance (G-test at 5 %, over all the candidates)"


def label(feature: Any) -> str:
    """A name as it was typed, on one line, and with nothing that could drive a terminal."""
    return printable(feature if isinstance(feature, str) and feature else str(to_term(feature)))


def headline(model: "Selector") -> str:
    record = model.record
    name = "mRMR" if record.options.criterion == "mrmr" else record.options.criterion.upper()
    return (
        f"{name} selected {len(record.selected):,} of {counted(len(record.features), 'feature')}, "
        f"using {record.usable_count:,} of {counted(record.example_count, 'row')}"
    )


def why_empty(model: "Selector") -> str:
    """Why a model selects nothing."""
    record = model.record
    if not record.features:
        return "no column is usable as a feature"
    if record.options.is_filter:
        best, threshold = max(record.relevance), record.options.threshold
        return f"the best NMI with the target, {best:.4f}, is not above the threshold {threshold}"
    if model.training and model.training.classes == 1:
        return "the target has only one class"
    return "no single feature tells anything about the target"


def text_table(model: "Selector") -> str:
    from rich.cells import cell_len

    rows, notes = _table(model)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        padding = " " * (widths[at] - cell_len(cell))
        return cell + padding if at == _NAME_COLUMN else padding + cell

    lines = ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
    return "\n".join([headline(model), *lines, *notes])


def html_table(model: "Selector") -> str:
    def line(tag: str, row: list[str]) -> str:
        # The classes stop a notebook from reading dollar signs as mathematics.
        cells = "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row)
        return f'<tr class="tex2jax_ignore mathjax_ignore">{cells}</tr>'

    rows, notes = _table(model)
    body = "".join(line("td" if index else "th", row) for index, row in enumerate(rows))
    paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
    return f"<table><caption>{headline(model)}</caption>{body}</table>{paragraphs}"


def _table(model: "Selector") -> tuple[list[list[str]], list[str]]:
    """The rows, with the header first, and the notes that go under them."""
    record = model.record
    if not record.selected:
        return [], [f"Nothing is selected: {why_empty(model)}."]
    if record.options.is_filter:
        kept = set(map(to_term, record.selected))
        steps = [score for score in model.feature_scores if to_term(score[0]) in kept]
        removed = f"{counted(len(record.removals), 'candidate')} removed as redundant."
        return _ranked(["NMI"], steps), [removed]
    if record.options.criterion != "mrmr":
        return _ranked(["relevance", "score"], record.trace), _ending(model)
    rows, notes = _ranked(["relevance", "redundancy", "MID"], record.trace), _ending(model)
    if model.training and (doubtful := by_chance(record, model.training.classes)):
        rows = [[*row, "*" if rank in doubtful else ""] for rank, row in enumerate(rows)]
        notes.insert(0, _CHANCE_NOTE)
    return rows, notes


def _ranked(titles: list[str], steps: Iterable[Sequence[Any]]) -> list[list[str]]:
    return [["rank", "feature", *titles]] + [
        [str(rank), label(feature), *(f"{value:.4f}" for value in values if value is not None)]
        for rank, (feature, *values) in enumerate(steps, 1)
    ]


def _ending(model: "Selector") -> list[str]:
    step = model.record.rejected
    if step is None:
        return []
    return [f"Stopped: the best left, {label(step.feature)}, scores {step.score:.4f}."]


def json_text(model: "Selector") -> str:
    record = model.record
    decisions = model.training.decisions if model.training else None
    scores = ({"feature": name, "relevance": value} for name, value in model.feature_scores)
    fields = {
        "criterion": record.options.criterion,
        "options": list(map(str, model.options)),
        "selected": model.selected_features,
        "trace": [_finite(step._asdict()) for step in record.trace],
        "removals": [removal._asdict() for removal in record.removals],
        "scores": list(map(_finite, scores)),
        "rows": record.example_count,
        "rows_used": record.usable_count,
        "left_out": dict(decisions.left_out) if decisions else {},
    }
    # The few names that are neither text nor numbers are still terms.
    return json.dumps(fields, default=str)


def _finite(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has no infinity."""
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in fields.items()
    }
