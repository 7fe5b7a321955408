"""A dataset: rows of features, each with a target."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..phrases import printable, setting
from ..terms import PROLOG_SUFFIXES, Term, domain_error, to_term

if TYPE_CHECKING:
    from .sample import Request, Sample
    from .workers import Workers

LOGTALK_SUFFIXES = (".lgt", ".logtalk", *PROLOG_SUFFIXES)
COLUMN_CHOICES = ("categorical", "continuous", "ignore", "keep")


class Dataset(ABC):
    """Made by `load_dataset` or `Dataset.from_table`. Nothing is validated until it is used."""

    name: Term

    @property
    @abstractmethod
    def example_count(self) -> int: ...

    @abstractmethod
    def sample(self, request: "Request", workers: "Workers") -> "Sample":
        """The features and the usable rows, ready to be discretized."""

    @abstractmethod
    def without(self, features: Sequence[Term]) -> "Dataset":
        """The same rows, less some features."""

    def choosing(self, **choices: Any) -> "Dataset":
        """The same data, with further choices about its columns."""
        for keyword, value in choices.items():
            if value is not None:
                asked = setting(keyword, value)
                message = f"{asked} is for tables, but {self.name} is a Logtalk dataset object"
                raise domain_error("table_option", keyword, printable(message))
        return self

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {self.example_count:,} rows>"

    @staticmethod
    def from_table(
        X: Any,
        y: Any = None,
        *,
        target: object = None,
        name: str = "data",
        **settings: Any,
    ) -> "Dataset":
        """A dataset over an array, a sparse matrix, or a pandas, polars or pyarrow table.

        The classes are `y`, or else the column `target`, or else the last column. `settings` are
        `categorical`, `continuous`, `ignore` and `keep`, which list columns, and `na`, `decimal`
        and `day_first`, which say how text cells are spelt.

        >>> Dataset.from_table([[1, 0], [2, 1], [3, 1]], ["no", "yes", "yes"])
        <Dataset data: 3 rows>
        """
        from . import refusals
        from .frames import from_column, from_frame
        from .tabular import TableDataset

        spelling = {each: settings.pop(each, None) for each in ("na", "decimal", "day_first")}
        table = from_frame(X, **spelling)
        if y is None or isinstance(y, str):
            data = TableDataset.of(to_term(name), table, target if y is None else y)
        elif target is not None and str(target) in table.names:
            raise refusals.two_targets(table, str(target))
        else:
            data = TableDataset.beside(to_term(name), table, from_column(y, **spelling))
        return data.choosing(**settings)


def load_dataset(
    path: str | os.PathLike[str], *, target: object = None, name: object = None, **settings: Any
) -> Dataset:
    """Read a table file, or a Logtalk dataset object.

    For a table, `target` is the column of classes (by default the last), and `settings` are
    those of `Dataset.from_table` and the reading options in `docs/files.md`. Among several
    Logtalk objects, `name` says which to read; the default is the file's stem.

    >>> load_dataset("fixtures/wine.csv", target="class")
    <Dataset wine: 178 rows>
    """
    if Path(path).suffix.lower() in LOGTALK_SUFFIXES:
        from .logtalk.objects import read_object

        wanted = None if name is None else to_term(name)
        return read_object(Path(path), wanted).choosing(target=target, **settings)
    from .files import read_table

    choices = {keyword: settings.pop(keyword, None) for keyword in COLUMN_CHOICES}
    table = read_table(path, target=target, **settings)
    # Only now, since the engine that this imports can be loaded while a text file is parsed.
    from .tabular import TableDataset

    if target is None and settings.get("labels"):
        target = table.names[-1]
    data = TableDataset.of(to_term(stem(path) if name is None else name), table, target)
    return data.choosing(**choices)


def stem(path: str | os.PathLike[str]) -> str:
    """The name of the dataset in a table file."""
    path = Path(path)
    path = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    return "stdin" if path.name == "-" else os.fsencode(path.stem).decode(errors="replace")
