"""Third-order joint mutual information: J(X) = sum over pairs {U,W} of I(X,U,W;Y).

The second pick, which has no pair to go by, is JMI's. The counts are plain, not shrunk.

Sechidis and others (2019), Efficient feature selection using shrinkage estimators.
"""

from collections.abc import Iterable

from ...engine import measures
from ...engine.arrays import Floats, Mask
from ...engine.groups import Variable, joint
from ..criterion import RunningSum


class JMI3(RunningSum):
    measure = staticmethod(measures.joint_information)

    def contexts(self, index: int) -> Iterable[Variable]:
        return (joint(self.members[index], earlier) for earlier in self.members[:index])

    def later_scores(self, among: Mask) -> Floats:
        if len(self.members) == 1:
            return self.engine.measure(self.measure, self.members[0])
        return super().later_scores(among)
