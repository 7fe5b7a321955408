"""Joint mutual information: J(X) = sum_W I(X,W;Y).

Yang and Moody (1999), Data visualization and feature selection: new algorithms for nongaussian
data.
"""

from ...engine import measures
from ..criterion import RunningSum


class JMI(RunningSum):
    measure = staticmethod(measures.joint_information)
