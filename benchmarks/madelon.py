"""How well each criterion finds the relevant features of Madelon."""

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from mrmr_logic.selection.criteria import CRITERIA
from mrmr_logic.sklearn import InformationSelector

from .measuring import header, row
from .shapes import MADELON


def report() -> None:
    X = pd.read_csv(MADELON)
    y = X.pop("target")
    header("criterion", "picks", "relevant among them", "accuracy")
    for criterion in CRITERIA:
        selector = InformationSelector(criterion, k=20)
        picks = selector.fit(X, y).get_feature_names_out()
        relevant = sum(name.startswith("Rel") for name in picks)
        scores = cross_val_score(make_pipeline(selector, KNeighborsClassifier()), X, y, cv=5)
        row(f"`{criterion}`", len(picks), relevant, f"{np.mean(scores):.2f}")
