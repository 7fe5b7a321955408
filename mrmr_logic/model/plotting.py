"""A model as a picture: relevance against redundancy, and the score, at each step."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..output import replacing
from ..phrases import printable
from ..terms import domain_error, existence_error, to_term
from .selector import Selector
from .summary import headline, label, why_empty

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
MOST_NAMED = 40  # With more steps than this, curves take the place of named bars.
_LONGEST_NAME = 40
_LARGEST_VALUE = 1e100  # A valid model may hold any number, but matplotlib's axes overflow.
_COLOURS = ("#0072b2", "#e69f00", "#009e73")  # Okabe and Ito's, for colour-blind readers
_STYLE: dict[Any, object] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e5e5",
}


class Panel(NamedTuple):
    """Series that share a scale, each with a value for every row."""

    scale: str
    series: dict[str, list[float]]


class Chart(NamedTuple):
    rows: list[str]
    order: str
    panels: list[Panel]


def plot(model: Selector, path: str | os.PathLike[str]) -> None:
    """Draw the model into a file, in the format that its suffix names."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        suffixes = ", ".join(f".{each}" for each in FORMATS)
        message = f"{printable(os.fspath(path))}: a plot's name must end in one of {suffixes}"
        raise domain_error("plot_format", kind, message)
    try:
        import matplotlib
    except ImportError:
        message = "plots need matplotlib, from the plot extra: pip install 'mrmr-logic[plot]'"
        raise existence_error("library", "matplotlib", message) from None
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = _figure(model)
        with replacing(path) as file:
            figure.savefig(file, format=kind, dpi=150)


def _figure(model: Selector) -> "Figure":
    from matplotlib.figure import Figure

    chart = _filter_chart(model) if model.record.options.is_filter else _greedy_chart(model)
    series = (values for panel in chart.panels for values in panel.series.values())
    if any(abs(value) > _LARGEST_VALUE for values in series for value in values):
        message = f"the model has a score beyond {_LARGEST_VALUE}, which cannot be drawn"
        raise domain_error("plot_range", _LARGEST_VALUE, message)
    is_named = len(chart.rows) <= MOST_NAMED
    longest = max(map(len, chart.rows), default=0)
    size = (7.5 + 0.09 * longest, 1.7 + 0.3 * len(chart.rows)) if is_named else (9, 6)
    figure = Figure(figsize=size)
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
    figure.suptitle(headline(model), fontweight="bold")
    if not chart.rows:
        figure.text(0.5, 0.4, f"Nothing is selected: {why_empty(model)}.", ha="center", wrap=True)
        return figure
    shape, shares = len(chart.panels), [3, 2][: len(chart.panels)]
    if is_named:
        grid = figure.subplots(1, shape, sharey=True, squeeze=False, width_ratios=shares)
    else:
        grid = figure.subplots(shape, 1, sharex=True, squeeze=False, height_ratios=shares)
    draw, palettes = _draw_bars if is_named else _draw_curves, (_COLOURS, _COLOURS[2:])
    for axes, panel, colours in zip(grid.flat, chart.panels, palettes, strict=False):
        draw(axes, chart, panel, colours)
        axes.label_outer(remove_inner_ticks=True)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _greedy_chart(model: Selector) -> Chart:
    record = model.record
    criterion, forced = record.options.criterion, len(record.options.forced)
    steps = list(record.trace)
    rows = [f"{number}. {_name(step.feature)}" for number, step in enumerate(steps, 1)]
    rows[:forced] = [f"{row} (forced)" for row in rows[:forced]]
    if record.rejected:
        steps.append(record.rejected)
        rows.append(f"{_name(record.rejected.feature)} (not picked)")
    bits = {"relevance": [step.relevance for step in steps]}
    scores = [step.score for step in steps]
    if criterion == "mrmr":
        bits["mean redundancy with earlier picks"] = [step.redundancy or 0 for step in steps]
        score = Panel("MID (bits)", {"MID: relevance less redundancy": scores})
    else:
        score = Panel("score", {f"{criterion.upper()} score": scores})
    return Chart(rows, "step", [Panel("bits", bits), score])


def _filter_chart(model: Selector) -> Chart:
    """The filter takes no steps, so its candidates are drawn by relevance."""
    overlaps = {to_term(removal.feature): removal.nmi for removal in model.removals}
    candidates = {*map(to_term, model.selected_features), *overlaps}
    scores = [each for each in model.feature_scores if to_term(each[0]) in candidates]
    rows = [_name(name) + (" (removed)" if to_term(name) in overlaps else "") for name, _ in scores]
    series = {"with the target": [score for _, score in scores]}
    if overlaps:
        overlap = [overlaps.get(to_term(name), float("nan")) for name, _ in scores]
        series["with the feature that removed it"] = overlap
    return Chart(rows, "candidate, by relevance", [Panel("NMI", series)])


def _name(feature: object) -> str:
    """A long name keeps both of its ends, since names often differ only at one."""
    name, half = label(feature), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _draw_bars(axes: "Axes", chart: Chart, panel: Panel, colours: tuple[str, ...]) -> None:
    places, count = range(len(chart.rows)), len(panel.series)
    height = 0.38 if count > 1 else 0.55
    for index, (name, values) in enumerate(panel.series.items()):
        centres = [place + (index - (count - 1) / 2) * height for place in places]
        axes.barh(centres, values, height, color=colours[index], label=name)
    axes.set_yticks(places, chart.rows)
    axes.set(xlabel=panel.scale, ylim=(len(places) - 0.4, -0.6))
    axes.locator_params(axis="x", nbins=5)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _draw_curves(axes: "Axes", chart: Chart, panel: Panel, colours: tuple[str, ...]) -> None:
    numbers = range(1, len(chart.rows) + 1)
    for (name, values), colour in zip(panel.series.items(), colours, strict=False):
        axes.plot(numbers, values, ".-", color=colour, label=name, linewidth=1, markersize=3)
    axes.set(xlabel=chart.order, ylabel=panel.scale, xlim=(0, len(numbers) + 1))
    axes.axhline(0, color="black", linewidth=0.8)
    axes.grid()
