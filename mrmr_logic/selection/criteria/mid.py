"""mRMR as Logtalk computes it, to the bit: its mutual information difference, or MID.

The fast sums find the few features that could win, and only those get Logtalk's arithmetic.
"""

import numpy as np

from ...engine.arrays import Floats, Indices, Mask
from ...engine.interface import Engine
from ...engine.logtalk import error_bound
from ..criterion import Step
from .mrmr import MRMR


class MID(MRMR):
    tolerance = 0.0
    needs_relevance = False

    def __init__(self, engine: Engine, relevance: Floats) -> None:
        super().__init__(engine)
        self.relevance = relevance
        self._redundancy = np.zeros(engine.width)
        self._summed = np.zeros(engine.width, np.intp)

    def later_scores(self, among: Mask) -> Floats:
        estimates = np.where(among, super().later_scores(among), -np.inf)
        margin = 2 * error_bound(self.engine.height, self.engine.width)
        contenders = np.flatnonzero(estimates >= estimates.max() - margin)
        summed = self._summed[contenders]
        for count in set(summed.tolist()):
            self._add_redundancy(contenders[summed == count], count)
        self._summed[contenders] = len(self.picks)
        mean = self._redundancy[contenders] / len(self.picks)
        estimates[contenders] = self.relevance[contenders] - mean
        return estimates

    def best(self, among: Mask) -> Step:
        step = super().best(among)
        mean = float(self._redundancy[step.column]) / max(1, len(self.picks))
        return step._replace(redundancy=mean)

    def _add_redundancy(self, columns: Indices, summed: int) -> None:
        """Add the later picks' terms in their order, with as few calls of the engine as can be."""
        information, picks = self.engine.logtalk_information, np.array(self.picks[summed:])
        if len(picks) <= len(columns):
            for member in self.members[summed:]:
                self._redundancy[columns] += information(member, columns, other_first=True)[0]
            return
        for column in columns:
            for term in information(self.engine.variable(column), picks, other_first=False)[0]:
                self._redundancy[column] += term
