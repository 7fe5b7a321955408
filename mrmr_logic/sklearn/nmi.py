"""applybn's NMI selector, as its manual describes it."""

import dataclasses
from typing import Any

from ..data.table import Table
from ..data.tabular import TableDataset
from ..data.typed import binned_columns, typed_tables
from ..engine.arrays import Floats, Mask
from ..engine.threads import thread_count
from ..model.learning import learn
from ..model.selector import Selector
from .base import BaseSelector


class NMIFeatureSelector(BaseSelector):
    """Keep the relevant features that no more relevant feature accounts for.

    Float columns, and a float target, get equal-width bins. Other columns are categories as they
    stand. NaN and infinities are errors.

    Parameters
    ----------
    threshold : float
        The normalized mutual information with the target that a feature must exceed.
    n_bins : int
        The number of bins, at least 2.

    Attributes
    ----------
    nmi_features_target_ : ndarray
        Every feature's NMI with the target.
    selected_features_ : ndarray
        The selected columns' positions, ascending.
    selected_mask_ : ndarray
        Whether each column is selected.
    model_ : Selector
        The model, which records which feature removed which, ready to export.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> NMIFeatureSelector(threshold=0.5).fit(*load_iris(return_X_y=True)).selected_features_
    array([2, 3])
    """

    def __init__(self, threshold: float = 0.0, n_bins: int = 10) -> None:
        self.threshold = threshold
        self.n_bins = n_bins

    @property
    def nmi_features_target_(self) -> Floats:
        return self.scores_

    @property
    def selected_mask_(self) -> Mask:
        return self._get_support_mask()

    def _tables(self, X: Any, y: Any) -> tuple[Table, Table]:
        return typed_tables(X, y)

    def _learn(self, data: TableDataset) -> Selector:
        floats = binned_columns(data.table, thread_count(None))
        return learn(
            dataclasses.replace(data, target=data.target._replace(trusted=True)),
            criterion="nmi",
            threshold=self.threshold,
            bins=self.n_bins,
            target_bins=self.n_bins if binned_columns(data.target.table, 1) else None,
            continuous=floats,
            categorical=set(data.table.names).difference(floats),
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = False
        return tags
