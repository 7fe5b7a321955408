"""What the estimators share: scikit-learn's conventions around one call of `learn`."""

import warnings
from abc import abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import _safe_indexing
from sklearn.utils._set_output import _get_output_config
from sklearn.utils.validation import check_is_fitted, validate_data

from ..data.frames import from_column, from_frame
from ..data.table import Table
from ..data.tabular import TableDataset
from ..engine.arrays import Mask
from ..model.selector import Selector
from ..model.summary import why_empty
from ..terms import Atom


class BaseSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """A selector overrides `_learn`."""

    @abstractmethod
    def _learn(self, data: TableDataset) -> Selector: ...

    def _tables(self, X: Any, y: Any) -> tuple[Table, Table]:
        return from_frame(X), from_column(y)

    def fit(self, X: Any, y: Any) -> Self:
        """Select among the columns of `X`: an array, a sparse matrix or a data frame."""
        return self._fit(self._validate(X, y), y)

    def _validate(self, X: Any, y: Any) -> Any:
        if y is None:
            name = type(self).__name__
            raise ValueError(f"{name} requires y to be passed, but the target y is None")
        return validate_data(
            self,
            # The columns of a frame or of a list of rows keep their types, and an array its mask.
            np.array(X, object) if isinstance(X, list | tuple) else X,
            skip_check_array=_is_frame(X) or (np.ma.isMaskedArray(X) and X.ndim == 2),
            dtype=None,
            accept_sparse=("csc", "csr"),
            ensure_all_finite=False,
            ensure_min_samples=2,
        )

    def _fit(self, X: Any, y: Any) -> Self:
        data = TableDataset.beside(Atom("data"), *self._tables(X, y))
        self.model_ = model = self._learn(data)
        record, positions = model.record, data.positions
        self.selected_features_ = np.array([positions[name] for name in record.selected], np.intp)
        self.scores_ = np.full(len(positions), np.nan)
        self.scores_[[positions[name] for name in record.features]] = record.relevance
        if not record.selected:
            warnings.warn(f"No features were selected: {why_empty(model)}.", stacklevel=3)
        return self

    def transform(self, X: Any) -> Any:
        """Keep the selected columns, in their order in `X`."""
        if not _is_frame(X):
            return super().transform(X)
        # Select first: the columns that go may be of types that no array can hold with the rest.
        support = self.get_support(indices=True)
        validate_data(self, X, skip_check_array=True, reset=False)
        # Indexed by no columns, a polars frame would lose its rows too.
        kept = _safe_indexing(X, support, axis=1) if len(support) else np.empty((X.shape[0], 0))
        wants_array = _get_output_config("transform", self)["dense"] == "default"
        return np.asarray(kept) if wants_array else kept

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self, "selected_features_")
        mask = np.zeros(self.n_features_in_, bool)
        mask[self.selected_features_] = True
        return mask

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.sparse = tags.input_tags.string = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _is_frame(X: Any) -> bool:
    return hasattr(X, "columns")
