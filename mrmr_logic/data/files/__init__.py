"""Table files: delimited text, Parquet and Excel workbooks."""

import os
from typing import Any

from ...phrases import setting
from ..cells import spelling_of
from ..faults import fault
from ..table import Table
from .grid import grid_table, open_grid
from .labels import with_labels
from .parquet import parquet_table
from .source import open_source


def read_table(
    path: str | os.PathLike[str],
    *,
    na: Any = None,
    header: bool | None = None,
    skip: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    sheet: str | int | None = None,
    transpose: bool = False,
    labels: str | os.PathLike[str] | None = None,
    target: object = None,
) -> Table:
    """Read a file, or standard input for `-`. What is left as None is found from the content.

    `target` picks the classes from a file of `labels` that has further columns.

    >>> read_table("fixtures/criteria/data/iris.csv").rows
    150
    """
    spelling = spelling_of(na, decimal, day_first)
    source = open_source(path)
    if source.format != "parquet":
        grid = open_grid(
            source,
            header=header,
            skip=skip,
            encoding=encoding,
            separator=separator,
            sheet=sheet,
            transpose=transpose,
        )
        table = grid_table(grid, spelling)
    elif transpose:
        message = f"{setting('transpose')} needs a text file or a workbook"
        raise fault("format", message, source.name)
    else:
        table = parquet_table(source, spelling)
    return table if labels is None else with_labels(table, open_source(labels), spelling, target)
