"""Choose the number of features by cross-validation."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import MetaEstimatorMixin, clone, is_classifier
from sklearn.metrics import check_scoring
from sklearn.model_selection import check_cv
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.parallel import Parallel, delayed

from ..data.tabular import TableDataset
from ..engine.arrays import Indices
from ..model.selector import Selector
from .base import BaseSelector
from .greedy import InformationSelector


@dataclass(repr=False, eq=False)
class InformationSelectorCV(MetaEstimatorMixin, BaseSelector):  # type: ignore[misc]
    """Select as many features as serve an estimator best.

    Each fold makes one greedy run on its training rows, and scores every prefix of its picks.

    Parameters
    ----------
    estimator : estimator
        What the features are for.
    criterion : str
        As for `InformationSelector`.
    k : int or "all"
        The most features to try.
    cv, scoring, n_jobs
        As for `sklearn.model_selection.cross_val_score`.
    selector_params : dict, optional
        Further parameters of `InformationSelector`, such as `bins` or `target_bins`.

    Attributes
    ----------
    n_features_ : int
        How many features are selected: the fewest with the best mean score.
    cv_results_ : dict of ndarray
        The curve: `n_features`, `mean_test_score`, `std_test_score` and `split0_test_score` on.
    model_, selected_features_, scores_
        As for `InformationSelector`, from a last run on all the rows.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.naive_bayes import GaussianNB
    >>> selector = InformationSelectorCV(GaussianNB()).fit(*load_iris(return_X_y=True))
    >>> selector.cv_results_["n_features"]
    array([1, 2, 3, 4])
    """

    estimator: Any
    _: KW_ONLY
    criterion: str = "jmi"
    k: int | str = 30
    cv: Any = None
    scoring: Any = None
    n_jobs: int | None = None
    selector_params: dict[str, Any] | None = None

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Find the best number of features, and select that many. `groups` is for `cv`."""
        X, y, groups = indexable(self._validate(X, y), y, groups)
        folds = check_cv(self.cv, y, classifier=is_classifier(self.estimator)).split(X, y, groups)
        runs = Parallel(self.n_jobs)(delayed(self._curve)(X, y, *fold) for fold in folds)
        fewest, curves = zip(*runs, strict=True)
        # A run that stopped early would have kept the same features under a larger budget.
        length = max(map(len, curves))
        scores = np.array([np.pad(curve, (0, length - len(curve)), "edge") for curve in curves])
        sizes = np.arange(length) + fewest[0]
        self.cv_results_ = {
            "n_features": sizes,
            "mean_test_score": scores.mean(0),
            "std_test_score": scores.std(0),
            **{f"split{index}_test_score": curve for index, curve in enumerate(scores)},
        }
        scored = scores[~np.isnan(scores).all(1)]
        self._budget = int(sizes[np.nanargmax(scored.mean(0))] if len(scored) else sizes[0])
        self._fit(X, y)
        self.n_features_ = len(self.selected_features_)
        return self

    def _selector(self) -> InformationSelector:
        return InformationSelector(self.criterion, self.k, **(self.selector_params or {}))

    def _curve(self, X: Any, y: Any, train: Indices, test: Indices) -> tuple[int, list[float]]:
        """The fewest features to try, and the score of that many picks and of each one more."""
        X_train, y_train = _safe_indexing(X, train), _safe_indexing(y, train)
        X_test, y_test = _safe_indexing(X, test), _safe_indexing(y, test)
        selector = self._selector().fit(X_train, y_train)
        picks, options = selector.selected_features_, selector.model_.record.options
        if options.is_filter:
            raise ValueError("nmi puts its features in no order; search over its threshold instead")
        fewest = max(1, len(options.forced))
        scorer, scores = check_scoring(self.estimator, self.scoring), []
        for size in range(fewest, len(picks) + 1):
            columns = np.sort(picks[:size])
            fitted = clone(self.estimator).fit(_safe_indexing(X_train, columns, axis=1), y_train)
            scores.append(scorer(fitted, _safe_indexing(X_test, columns, axis=1), y_test))
            if isinstance(scores[-1], dict):
                raise ValueError(f"scoring must be a single metric, but is {self.scoring!r}")
        return fewest, scores or [np.nan]

    def _learn(self, data: TableDataset) -> Selector:
        return self._selector()._learn_up_to(self._budget, data)

    def __sklearn_tags__(self) -> Any:
        tags, own = super().__sklearn_tags__(), get_tags(self.estimator).input_tags
        tags.input_tags.sparse, tags.input_tags.allow_nan = own.sparse, own.allow_nan
        return tags
