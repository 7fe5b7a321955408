"""Minimum redundancy, maximum relevance: J(X) = I(X;Y) - mean_W I(X;W).

Peng, Long and Ding (2005), Feature selection based on mutual information: criteria of
max-dependency, max-relevance, and min-redundancy.
"""

from ...engine import measures
from ...engine.arrays import Floats, Mask
from ..criterion import RunningSum


class MRMR(RunningSum):
    measure = staticmethod(measures.mutual_information)

    def later_scores(self, among: Mask) -> Floats:
        return self.relevance - super().later_scores(among) / len(self.picks)
