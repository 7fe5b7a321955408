"""Why a feature was picked or passed over: what the model records, and what its data adds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..phrases import counted, hint, printable
from ..terms import Term, abridged, existence_error, to_term
from .record import ROUNDING, Record
from .selector import Selector
from .summary import label

if TYPE_CHECKING:
    from .preparing import Prepared

_MOST_PARTNERS = 3


def explain(model: Selector, feature: Term, prepared: "Prepared | None" = None) -> list[str]:
    """A few sentences. `prepared` is the model's data, discretized as the model says.

    >>> import mrmr_logic as ml
    >>> model = ml.load_selector("fixtures/logtalk/exports/s007.pl")
    >>> print(*explain(model, to_term("region")), sep="\\n")
    region was picked at step 2 of 6.
    Its relevance is 0.8606 bits, which ranks 2 of 6.
    Less a mean redundancy of 0.5017 with 1 earlier pick, its MID was 0.3589.
    """
    record = model.record
    position = _position(record, feature)
    if record.options.is_filter:
        return list(_filtered(record, position))
    picks = [to_term(step.feature) for step in record.trace]
    index = picks.index(feature) if feature in picks else None
    fate = _passed_over(record, position) if index is None else _picked(record, position, index)
    lines = list(fate)
    if prepared is None:
        return lines if index is not None else [*lines, *_bound(record, position)]
    if not _is_same_data(record, prepared):
        return [*lines, "The dataset does not give this model's scores, so it can add nothing."]
    column, columns = prepared.positions[feature], [prepared.positions[pick] for pick in picks]
    if index is None:
        lines += _defeat(record, prepared, column, columns)
    else:
        lines += _runner_up(record, prepared, columns[: index + 1])
    return [*lines, *_partners(prepared, column, columns[:index])]


def _position(record: Record, feature: Term) -> int:
    names = list(map(to_term, record.features))
    if feature not in names:
        suggestion = hint(abridged(feature), map(str, names))
        message = f"{abridged(feature)} is not a feature of this model{suggestion}"
        raise existence_error("feature", feature, printable(message))
    return names.index(feature)


def _score_name(record: Record) -> str:
    criterion = record.options.criterion
    return "MID" if criterion == "mrmr" else f"{criterion.upper()} score"


def _standing(record: Record, position: int) -> str:
    value, rank = record.relevance[position], record.ranking().index(position) + 1
    ranks = f"which ranks {rank:,} of {len(record.features):,}"
    if record.options.is_filter:
        return f"Its NMI with the target is {value:.4f}, {ranks}."
    return f"Its relevance is {value:.4f} bits, {ranks}."


def _filtered(record: Record, position: int) -> Iterator[str]:
    feature = record.features[position]
    name, term = label(feature), to_term(feature)
    threshold = record.options.threshold
    removal = next((each for each in record.removals if to_term(each.feature) == term), None)
    if removal:
        yield f"{name} was removed as redundant with {label(removal.by)}, which is more relevant."
        yield f"The NMI between the two, {removal.nmi:.4f}, is above its own with the target."
    elif term in map(to_term, record.selected):
        yield f"{name} was kept: it is above the threshold of {threshold}."
        yield "No more relevant feature has a higher NMI with it than the target has."
    else:
        yield f"{name} was passed over: it is not above the threshold of {threshold}."
    yield _standing(record, position)


def _picked(record: Record, position: int, index: int) -> Iterator[str]:
    step, is_forced = record.trace[index], index < len(record.options.forced)
    how = "forced" if is_forced else "picked"
    yield f"{label(step.feature)} was {how} at step {index + 1} of {len(record.trace)}."
    yield _standing(record, position)
    earlier, score = counted(index, "earlier pick"), f"{_score_name(record)} was {step.score:.4f}"
    if index and step.redundancy is not None:
        yield f"Less a mean redundancy of {step.redundancy:.4f} with {earlier}, its {score}."
    elif index:
        yield f"Given {earlier}, its {score}."
    elif not is_forced:
        by_gini = record.options.criterion == "jim"
        measure = f"Gini gain, here {step.score:.4f}" if by_gini else "relevance"
        yield f"The first pick goes by {measure}."


def _passed_over(record: Record, position: int) -> Iterator[str]:
    feature, last = record.features[position], record.rejected
    picks = counted(len(record.trace), "pick")
    if last is None:
        reason = f"the budget of {picks} was spent"
    else:
        if to_term(last.feature) == to_term(feature):
            whose = "it was the best left, but its"
        else:
            whose = f"the best left was {label(last.feature)}, whose"
        reason = f"after {picks} {whose} {_score_name(record)} of {last.score:.4f} is not positive"
    yield f"{label(feature)} was passed over: {reason}."
    yield _standing(record, position)


def _bound(record: Record, position: int) -> Iterator[str]:
    """What follows from the trace alone: a loser's score was at most the winner's."""
    contests = list(enumerate(record.trace))[max(1, len(record.options.forced)) :]
    if not contests:
        return
    index, winner = contests[-1]
    shortfall = record.relevance[position] - winner.score
    lost = f"At step {index + 1} it lost to {label(winner.feature)}"
    if winner.redundancy is not None and shortfall > 0:
        yield f"{lost}, so its mean redundancy with the earlier picks was at least {shortfall:.4f}."
    elif winner.redundancy is not None:
        yield f"{lost}, whose MID of {winner.score:.4f} it could not beat even with no redundancy."
    else:
        yield f"{lost}, so its {_score_name(record)} was at most {winner.score:.4f}."


def _is_same_data(record: Record, prepared: "Prepared") -> bool:
    columns = [prepared.positions.get(to_term(name)) for name in record.features]
    return all(
        column is not None and abs(prepared.relevance[column] - recorded) <= ROUNDING
        for column, recorded in zip(columns, record.relevance, strict=True)
    )


def _runner_up(record: Record, prepared: "Prepared", picks: list[int]) -> Iterator[str]:
    """Replay the run up to the last of these picks, and see what came second."""
    run = prepared.criterion()
    for pick in picks[:-1]:
        run.pick(pick)
    rivals = run.remaining.copy()
    rivals[picks[-1]] = False
    if not rivals.any():
        yield "It was the only feature left."
        return
    own, rival = run.judge(picks[-1]).score, run.best(rivals)
    name, score = label(prepared.features[rival.column]), f"{_score_name(record)} {rival.score:.4f}"
    yield f"The best of the others was {name} ({score}): {_outcome(own - rival.score)}."


def _defeat(record: Record, prepared: "Prepared", column: int, picks: list[int]) -> Iterator[str]:
    """Replay the run, and report the last step and the one at which the feature came closest."""
    run, contests = prepared.criterion(), []
    for index, (pick, winner) in enumerate(zip(picks, record.trace, strict=True)):
        if index >= len(record.options.forced):
            score = run.judge(column).score
            contests.append((winner.score - score, index + 1, score, winner))
        run.pick(pick)
    if not contests:
        return
    for margin, number, score, winner in dict.fromkeys([min(contests), contests[-1]]):
        is_closest = len(contests) > 1 and number == min(contests)[1]
        when = f"It came closest at step {number}, where" if is_closest else f"At step {number}"
        yield (
            f"{when} its {_score_name(record)} was {score:.4f} against {winner.score:.4f} "
            f"for {label(winner.feature)}: {_outcome(-margin)}."
        )


def _outcome(lead: float) -> str:
    if abs(lead) <= ROUNDING:
        return "a tie, which column order or rounding decides"
    margin = f"{abs(lead):.4f}" if abs(lead) >= 1e-4 else f"{abs(lead):.1e}"
    return f"it {'led' if lead > 0 else 'lost'} by {margin}"


def _partners(prepared: "Prepared", column: int, picks: list[int]) -> Iterator[str]:
    shared = {pick: information(prepared, pick, column) for pick in picks}
    closest = sorted(picks, key=shared.__getitem__, reverse=True)[:_MOST_PARTNERS]
    named = [
        f"{label(prepared.features[pick])} ({shared[pick]:.4f} bits)"
        for pick in closest
        if shared[pick] > ROUNDING
    ]
    if named:
        yield f"It is most redundant with {', '.join(named)}."


def information(prepared: "Prepared", first: int | None, second: int | None) -> float:
    """Logtalk's mutual information between two columns, in bits. None stands for the target."""
    import numpy as np

    from ..engine.logtalk import from_sorting

    engine = prepared.engine
    if first is None or second is None:
        column = second if first is None else first
        if column is None:
            return float(from_sorting(engine.target, engine.target))
        return float(prepared.relevance[column])
    values, _ = engine.logtalk_information(
        engine.variable(first), np.array([second]), other_first=True
    )
    return float(values[0])
