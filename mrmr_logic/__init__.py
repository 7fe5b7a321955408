"""Logtalk's mRMR feature selector as a declarative rules engine.

>>> import mrmr_logic as ml
>>> model = ml.learn(ml.load_dataset("fixtures/wine.csv", target="class"), k=3)
>>> ml.valid_selector(model.term)
True
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .data.dataset import Dataset, load_dataset
    from .model.checking import check_selector, valid_selector, violations
    from .model.exporting import export_to_clauses, export_to_file, print_selector
    from .model.learning import learn
    from .model.selector import Selector, load_selector
    from .terms import PrologError, read_term, read_terms, write_term, write_terms

__all__ = [
    "Dataset",
    "PrologError",
    "Selector",
    "check_selector",
    "export_to_clauses",
    "export_to_file",
    "learn",
    "load_dataset",
    "load_selector",
    "print_selector",
    "read_term",
    "read_terms",
    "valid_selector",
    "violations",
    "write_term",
    "write_terms",
]

# Lightest first. A name is imported on first use, so that checking never waits for numpy.
_HOMES = (
    "terms",
    "model.checking",
    "model.selector",
    "model.exporting",
    "data.dataset",
    "model.learning",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if found := getattr(importlib.import_module(f"{__name__}.{home}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
