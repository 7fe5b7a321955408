"""Joint mutual information maximisation: J(X) = min_W I(X,W;Y).

Bennasar, Hicks and Setchi (2015), Feature selection using joint mutual information maximisation.
"""

from ...engine import measures
from ..criterion import LazyMinimum


class JMIM(LazyMinimum):
    measure = staticmethod(measures.joint_information)
