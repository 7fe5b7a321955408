"""Feature selectors for scikit-learn. They need the `sklearn` extra."""

from .cross_validated import InformationSelectorCV
from .greedy import InformationSelector, MRMRSelector
from .nmi import NMIFeatureSelector

__all__ = ["InformationSelector", "InformationSelectorCV", "MRMRSelector", "NMIFeatureSelector"]
