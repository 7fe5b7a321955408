"""Models that are valid, but not true of their data."""

import pandas as pd

import mrmr_logic as ml
from mrmr_logic.model.record import write_record
from tests.recorded import WINE

WINE_TABLE = pd.read_csv(WINE)


def wine(table=WINE_TABLE):
    return ml.Dataset.from_table(table)


def edited(model, **fields):
    return write_record(model.record._replace(**fields))


def audited(model, data=None):
    """The violations of a model as it would be read from a text."""
    term = ml.read_term(ml.write_term(getattr(model, "term", model)))
    return ml.violations(term, data or wine())


def swapped_pick(criterion):
    free = ml.learn(wine(), k=3, criterion=criterion)
    swapped = ml.learn(wine(), k=3, criterion=criterion, forced=["flavanoids", "ash"])
    return edited(swapped, options=free.record.options), wine()


def altered_step(criterion, **keywords):
    model = ml.learn(wine(), criterion=criterion, **keywords)
    step = model.record.rejected or model.trace[2]
    if criterion == "mrmr":
        mean = step.redundancy + 1e-9
        step = step._replace(redundancy=mean, score=step.relevance - mean)
    else:
        step = step._replace(score=step.score + 1e-9)
    if model.record.rejected:
        return edited(model, rejected=step), wine()
    return edited(model, trace=[*model.trace[:2], step, *model.trace[3:]]), wine()


def of_other_data(table):
    return ml.learn(wine(table), k=3).term, wine()


def hidden_removal():
    model = ml.learn(wine(), criterion="nmi")
    hidden, *others = model.removals
    kept = [
        name for name in model.record.features if name in (*model.selected_features, hidden.feature)
    ]
    return edited(model, selected=kept, removals=others), wine()


def altered_removal():
    model = ml.learn(wine(), criterion="nmi")
    first, *others = model.removals
    return edited(model, removals=[first._replace(nmi=first.nmi + 1e-6), *others]), wine()


def lesser_remover():
    """The removal that a run finds once the true remover is out of the table."""
    model = ml.learn(wine(), criterion="nmi")
    without = ml.learn(wine(WINE_TABLE.drop(columns="flavanoids")), criterion="nmi")
    lesser = {each.feature: each for each in without.removals}
    return edited(
        model, removals=[lesser.get(each.feature, each) for each in model.removals]
    ), wine()


def overflowing_score():
    model, huge = ml.learn(wine(), k=1), 10**400
    [step] = model.trace
    relevance = [huge if each == step.relevance else each for each in model.record.relevance]
    trace = [step._replace(relevance=huge, redundancy=0, score=huge)]
    return edited(model, relevance=relevance, trace=trace), wine()


FORGERIES = [
    ("audit-winner", lambda: swapped_pick("mrmr"), "step 2 takes ash"),
    ("audit-winner", lambda: swapped_pick("jmim"), "step 2 takes ash"),
    ("audit-step", lambda: altered_step("mrmr"), "step 3 (proline) records mean redundancy"),
    ("audit-step", lambda: altered_step("jmi"), "records score"),
    (
        "audit-step",
        lambda: altered_step("mrmr", options="[selection_strategy(positive_mid)]"),
        "records mean redundancy",
    ),
    ("audit-count", lambda: of_other_data(WINE_TABLE[1:]), "177, but the data has 178 rows"),
    (
        "audit-count",
        lambda: of_other_data(WINE_TABLE.assign(ash=WINE_TABLE["ash"][1:])),
        "177, but the data has 178 usable rows",
    ),
    (
        "audit-relevance",
        lambda: of_other_data(WINE_TABLE.assign(ash=WINE_TABLE["hue"])),
        "ash scores",
    ),
    (
        "audit-occupied",
        lambda: of_other_data(WINE_TABLE.assign(ash=WINE_TABLE["ash"] > 2)),
        "ash occupies 2",
    ),
    ("audit-omitted", lambda: of_other_data(WINE_TABLE.drop(columns="flavanoids")), "flavanoids"),
    ("audit-feature", lambda: of_other_data(WINE_TABLE.rename(columns={"hue": "tint"})), "tint"),
    ("audit-relevance", overflowing_score, "flavanoids scores 1000"),
    ("audit-removal", lesser_remover, "the more relevant flavanoids removes it"),
    ("audit-removal", hidden_removal, "is kept, but on the data"),
    ("audit-removal", altered_removal, "but the data gives"),
]
