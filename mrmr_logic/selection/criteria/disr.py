"""Double input symmetrical relevance: J(X) = sum_W I(X,W;Y) / H(X,W,Y).

Meyer and Bontempi (2006), On the use of variable complementarity for feature selection in cancer
classification.
"""

from ...engine import measures
from ..criterion import RunningSum


class DISR(RunningSum):
    measure = staticmethod(measures.symmetric_relevance)
