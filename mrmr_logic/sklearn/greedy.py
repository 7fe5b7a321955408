"""The greedy selectors, with the defaults for tables."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from numbers import Integral
from typing import Any

import numpy as np

from ..data.dataset import COLUMN_CHOICES
from ..data.tabular import TableDataset
from ..model.learning import learn
from ..model.options import Options, option_list
from ..model.selector import Selector
from .base import BaseSelector


@dataclass(repr=False, eq=False, kw_only=True)
class _GreedySelector(BaseSelector):
    """The parameters that follow `criterion` and `k`. `dataclass` puts them in each signature."""

    bins: int | None = None
    target_bins: int | None = None
    missing: str | None = None
    forced: Any = None
    categorical: Any = None
    continuous: Any = None
    ignore: Any = None
    keep: Any = None
    options: str | None = None
    threads: int | None = None

    @property
    def selection_scores_(self) -> Any:
        return np.array([step.score for step in self.model_.trace])

    def _learn(self, data: TableDataset) -> Selector:
        has_strategy = Options.of(option_list(self.options)).first("selection_strategy")
        budget: Any = len(data.table.names) if self.k == "all" else self.k
        return self._learn_up_to(None if has_strategy or self.criterion == "nmi" else budget, data)

    def _learn_up_to(self, k: int | None, data: TableDataset) -> Selector:
        return learn(
            data,
            self.options,
            k=k,
            criterion=self.criterion,
            bins=self.bins,
            missing=self.missing,
            target_bins=self.target_bins,
            threads=self.threads,
            **{each: _names(data, getattr(self, each)) for each in ("forced", *COLUMN_CHOICES)},
        )


@dataclass(repr=False, eq=False)
class MRMRSelector(_GreedySelector):
    """Select by minimum redundancy and maximum relevance, exactly as Logtalk does.

    Parameters
    ----------
    k : int or "all"
        How many features to select. If fewer are usable, all of those are selected.
    bins, target_bins : int, optional
        Equal-frequency bins for continuous features (10), and for a numeric target.
    missing : {"drop", "category"}, optional
        By default incomplete rows are excluded, unless that leaves only a remnant.
    forced, categorical, continuous, ignore, keep : names, positions or masks, optional
        Features to pick first, and overrides of the defaults for tables.
    options : str, optional
        A Prolog list of further options. A selection strategy in it takes the place of `k`.
    threads : int, optional
        By default, one for each core.

    Attributes
    ----------
    model_ : Selector
        The model, with its trace and cut points, ready to export.
    selected_features_ : ndarray
        The selected columns' positions, in the order of selection.
    selection_scores_ : ndarray
        The criterion's value for each of those picks.
    scores_ : ndarray
        Every column's relevance in bits; NaN for one that was left out.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True, as_frame=True)
    >>> MRMRSelector(k=2).fit(X, y).get_feature_names_out().tolist()
    ['alcohol', 'flavanoids']
    """

    criterion = "mrmr"
    k: int | str = 10


@dataclass(repr=False, eq=False)
class InformationSelector(_GreedySelector):
    """Select by any of the ten criteria. The other parameters are those of `MRMRSelector`.

    Parameters
    ----------
    criterion : str
        mim, cmim, cmi, mrmr, jmi, jmi3, disr, jmim, njmim or jim. Some stop short of `k`, when no
        feature is left that adds anything.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True)
    >>> InformationSelector("cmim", k=3).fit_transform(X, y).shape
    (178, 3)
    """

    criterion: str = "jmi"
    k: int | str = 10


def _names(data: TableDataset, columns: Any) -> Any:
    """Booleans are a mask."""
    if columns is None or isinstance(columns, str):
        return columns
    names, given = data.table.names, list(columns) if isinstance(columns, Iterable) else [columns]
    if given and all(isinstance(each, bool | np.bool_) for each in given):
        if len(given) != len(names):
            message = f"a mask needs {len(names):,} values, one a column, not {len(given):,}"
            raise ValueError(message)
        return list(compress(names, given))
    return [_name(data, each) for each in given]


def _name(data: TableDataset, column: object) -> str:
    """A number stands for a position, unless a column is named by it."""
    names = data.table.names
    if isinstance(column, Integral) and str(column) not in data.positions:
        with contextlib.suppress(IndexError):
            return names[int(column)]
    return str(column)
