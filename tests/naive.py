"""Every measure and criterion, written straight from its formula."""

import math
from collections import Counter
from itertools import combinations


def entropy(*columns):
    rows = len(columns[0])
    counts = Counter(zip(*columns, strict=True)).values()
    return -math.fsum(count / rows * math.log2(count / rows) for count in counts)


def information(xs, y, given=()):
    """I(xs;y|given), where `xs` and `given` are lists of columns."""
    condition = entropy(*given) if given else 0
    return entropy(*xs, *given) + entropy(y, *given) - entropy(*xs, y, *given) - condition


def gini_gain(xs, y):
    cells, rows = Counter(zip(*xs, strict=True)), len(y)
    classes = Counter(zip(zip(*xs, strict=True), y, strict=True))
    within = math.fsum(count**2 / cells[cell] / rows for (cell, _), count in classes.items())
    return within - math.fsum((count / rows) ** 2 for count in Counter(y).values())


def normalized(x, y):
    least = min(entropy(x), entropy(y))
    return information([x], y) / least if least else 0.0


def logtalk_information(x, y):
    rows, xs, ys, total = len(x), Counter(x), Counter(y), 0.0
    for (a, b), count in sorted(Counter(zip(x, y, strict=True)).items()):
        total += (count / rows) * (math.log((count / xs[a]) / (ys[b] / rows)) / math.log(2))
    return max(0.0, total)


def symmetric(x, w, y):
    whole = entropy(x, w, y)
    return information([x, w], y) / whole if whole else 0.0


def third_order(x, picks, y):
    contexts = combinations(picks, 2) if len(picks) > 1 else [picks]
    return sum(information([x, *context], y) for context in contexts)


def mean_redundancy(x, picks):
    return sum(information([x], w) for w in picks) / len(picks)


LATER_SCORE = {
    "mim": lambda x, s, y: information([x], y),
    "cmim": lambda x, s, y: min(information([x], y), *(information([x], y, [w]) for w in s)),
    "cmi": lambda x, s, y: information([x], y, s),
    "mrmr": lambda x, s, y: information([x], y) - mean_redundancy(x, s),
    "jmi": lambda x, s, y: sum(information([x, w], y) for w in s),
    "jmi3": third_order,
    "disr": lambda x, s, y: sum(symmetric(x, w, y) for w in s),
    "jmim": lambda x, s, y: min(information([x, w], y) for w in s),
    "njmim": lambda x, s, y: min(symmetric(x, w, y) for w in s),
    "jim": lambda x, s, y: sum(gini_gain([x, w], y) for w in s),
}
STOPPING = {"mim", "cmim", "cmi", "jmim", "njmim"}


def select(criterion, columns, y, k):
    """The picks, as pairs of position and score."""
    first = gini_gain if criterion == "jim" else information
    steps = {}
    while len(steps) < k:
        picks = [columns[at] for at in steps]
        scores = {
            at: LATER_SCORE[criterion](x, picks, y) if picks else first([x], y)
            for at, x in enumerate(columns)
            if at not in steps
        }
        best = max(scores.values())
        if best <= 1e-12 and (not steps or criterion in STOPPING):
            break
        steps[next(at for at, score in scores.items() if score >= best - 1e-12)] = best
    return list(steps.items())


def logtalk_select(columns, y, k):
    """Logtalk's steps, as position, relevance, mean redundancy and MID."""
    relevance = [logtalk_information(x, y) for x in columns]
    totals, steps = dict.fromkeys(range(len(columns)), 0.0), []
    while totals and len(steps) < k:
        means = {at: total / max(1, len(steps)) for at, total in totals.items()}
        best = max(means, key=lambda at: relevance[at] - means[at])
        steps.append((best, relevance[best], means[best], relevance[best] - means[best]))
        del totals[best]
        for at in totals:
            totals[at] += logtalk_information(columns[best], columns[at])
    return steps


def equal_width(values, bins):
    low, high = min(values), max(values)
    scale = max(-low, high) if low < 0 < high else None

    def offset(x):
        return x / scale - low / scale if scale else x - low

    def bin_of(x):
        return min(bins - 1, math.floor(float(offset(x)) / float(offset(high)) * float(bins)))

    return [bin_of(x) if offset(high) else 0 for x in values]


def equal_frequency(values, bins):
    ordered, count = sorted(values), min(bins, len(values))
    cuts = {ordered[-(-step * len(values) // count) - 1] for step in range(1, count)}
    return [sum(cut < x for cut in cuts - {ordered[-1]}) for x in values]


def dense(values):
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
    return [ranks[value] for value in values]
