"""Mutual information maximisation: J(X) = I(X;Y).

Lewis (1992), Feature selection and feature extraction for text categorization.
"""

from ...engine.arrays import Floats, Mask
from ..criterion import Criterion


class MIM(Criterion):
    stops = True

    def later_scores(self, among: Mask) -> Floats:
        return self.relevance
