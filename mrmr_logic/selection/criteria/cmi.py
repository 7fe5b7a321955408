"""Conditional mutual information: J(X) = I(X;Y|S), with all the picks S as one variable.

Surveyed in Brown, Pocock, Zhao and Luján (2012), Conditional likelihood maximisation: a unifying
framework for information theoretic feature selection.
"""

from functools import reduce

from ...engine import measures
from ...engine.arrays import Floats, Mask
from ...engine.groups import joint
from ..criterion import Criterion


class CMI(Criterion):
    measure = staticmethod(measures.conditional_information)
    stops = True

    def pick(self, column: int) -> None:
        super().pick(column)
        self.members = [reduce(joint, self.members)]

    def later_scores(self, among: Mask) -> Floats:
        return self.engine.measure(self.measure, self.members[0])
