"""Conditional mutual information maximisation: J(X) = min(I(X;Y), min_W I(X;Y|W)).

Fleuret (2004), Fast binary feature selection with conditional mutual information.
"""

from ...engine import measures
from ..criterion import LazyMinimum


class CMIM(LazyMinimum):
    measure = staticmethod(measures.conditional_information)
    capped_by_relevance = True
