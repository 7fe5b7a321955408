"""praznik's ten selectors, with its arguments, defaults, binning and units.

Integer, boolean, text and categorical columns are categories as they stand, and float columns get
praznik's equal-width bins. Scores are in nats.

>>> X = [[0, 0, 1], [0, 1, 1], [1, 0, 0], [1, 1, 1]]
>>> result = JMI(X, [0, 0, 1, 1], k=2)
>>> result.names, result.selection.tolist(), result.score.round(3).tolist()
(['x0', 'x1'], [0, 1], [0.693, 0.693])
"""

import math
import sys
from typing import Any, NamedTuple, Protocol

import numpy as np

from .data.typed import typed_engine
from .engine.arrays import Floats, Indices
from .engine.bins import Binning
from .engine.threads import thread_count
from .model.working import check_threads
from .selection.criteria import CRITERIA
from .selection.greedy import select
from .terms import domain_error

__all__ = ["CMI", "CMIM", "DISR", "JIM", "JMI", "JMI3", "JMIM", "MIM", "MRMR", "NJMIM", "Result"]

# Gini gains have no unit, and nor have the ratios that follow a first pick.
_STEPS_IN_BITS = {"jim": 0, "disr": 1, "njmim": 1}


class Result(NamedTuple):
    selection: Indices
    """The picked columns' positions, counted from 0, in the order picked."""
    score: Floats
    names: list[str]


def _select(name: str, X: Any, Y: Any, k: float | None, positive: bool, threads: int) -> Result:
    def binning(rows: int) -> Binning:
        return Binning("praznik", min(max(rows // 3, 2), 10))

    check_threads(threads)
    names, engine = typed_engine(X, Y, binning, thread_count(threads))
    if k is None:
        k = len(names) if positive else 3
    if not 1 <= k < len(names) + 1:
        message = f"k must be from 1 to the number of columns, {len(names)}, but is {k}"
        raise domain_error("k", k, message)
    steps = select(CRITERIA[name](engine), int(k), positive=positive).steps
    selection = [step.column for step in steps]
    score = np.array([step.score for step in steps])
    score[: _STEPS_IN_BITS.get(name, len(score))] *= math.log(2)
    return Result(np.array(selection, np.intp), score, [names[column] for column in selection])


def MRMR(
    X: Any, Y: Any, k: float | None = None, positive: bool = False, threads: int = 0
) -> Result:
    """Minimum redundancy, maximum relevance: I(X;Y) - mean_W I(X;W).

    `k` defaults to 3, or to every column if `positive`, which stops at a score that is not above 0.
    """
    return _select("mrmr", X, Y, k, positive, threads)


class _Selector(Protocol):
    def __call__(self, X: Any, Y: Any, k: float = 3, threads: int = 0) -> Result: ...


def _selector(name: str) -> _Selector:
    def selector(X: Any, Y: Any, k: float = 3, threads: int = 0) -> Result:
        return _select(name, X, Y, k, False, threads)

    selector.__name__ = selector.__qualname__ = name.upper()
    selector.__doc__ = sys.modules[CRITERIA[name].__module__].__doc__
    return selector


MIM = _selector("mim")
CMIM = _selector("cmim")
CMI = _selector("cmi")
JMI = _selector("jmi")
JMI3 = _selector("jmi3")
DISR = _selector("disr")
JMIM = _selector("jmim")
NJMIM = _selector("njmim")
JIM = _selector("jim")
