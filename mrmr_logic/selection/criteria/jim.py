"""Joint impurity: J(X) = sum_W G(X,W;Y), where G is the Gini gain. The first pick is by G(X;Y).

praznik's variant of JMI; it has no paper of its own.
"""

from ...engine import measures
from ...engine.arrays import Floats
from ..criterion import RunningSum


class JIM(RunningSum):
    measure = staticmethod(measures.joint_gini_gain)

    def first_scores(self) -> Floats:
        return self.alone(self.measure)
