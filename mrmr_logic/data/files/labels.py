"""Join the classes in a second file onto a table, as its last column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...phrases import counted, hint, listed, setting
from ..cells import Spelling, cell_text, column_block, factorized, trimmed
from ..faults import fault, refuse_duplicates
from ..numerals import number
from ..table import Label, Part, Table, column_names
from .grid import open_grid
from .parquet import reading, scan_parquet
from .source import Source


def with_labels(table: Table, source: Source, spelling: Spelling, target: object) -> Table:
    if target is not None and str(target) in table.names:
        # The labels would be a feature, and most likely one that gives the classes away.
        remedy = f"rename it, or leave out {setting('labels', source.name)}"
        raise fault("labels", f"the target {target} is a column of the table; {remedy}", table.file)
    rows, has_header = _rows(source)
    if len(rows[0]) > 2 and len(rows) <= 2 < table.rows:
        rows = [list(row) for row in zip(*rows, strict=True)]
    if len(rows[0]) == 3 and _is_row_numbers([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    row_labels = list(table.row_labels)
    if len(rows[0]) > 2:
        rows = _narrowed(rows, table, target, source.name)
    if len(rows[0]) == 2:
        row_labels = row_labels or [0]
        name, classes = _by_name(table, row_labels[0], rows, source.name)
    else:
        name, classes = _in_order(table, [row[0] for row in rows], has_header, source.name)
    while name in table.names:
        name += "_"
    position = len(table.names)
    block = column_block(position, name, *factorized(classes), spelling)
    parts = [*table.parts, Part(np.array([position]), [block].copy)]
    return replace(table, names=[*table.names, name], parts=parts, row_labels=row_labels)


def _rows(source: Source) -> tuple[list[list[str]], bool]:
    """Every row, the first included, and whether that is known to be a header."""
    if source.format == "parquet":
        with reading(source):
            frame = scan_parquet(source).collect()
        return [frame.columns, *(list(map(cell_text, row)) for row in frame.rows())], True
    records = open_grid(source, header=False).cells.records()
    rows = [[trimmed(cell) for cell in cells] for _, cells in records]
    rows = [row for row in rows if any(row)]
    width = max(index + 1 for row in rows for index, cell in enumerate(row) if cell)
    if len(rows[0]) == width - 1:
        rows[0].insert(0, "")
    return [(row + [""] * width)[:width] for row in rows], False


def _narrowed(rows: list[list[str]], table: Table, target: object, file: str) -> list[list[str]]:
    """The column that names the most samples, and the target's."""
    header = rows[0]
    if target is None or str(target) not in header:
        found = f"there are {len(header):,} columns ({listed(column_names(header))})"
        remedy = f"name that of the classes with {setting('target', 'COL')}"
        suggestion = "" if target is None else hint(str(target), header)
        raise fault("labels", f"{found}; {remedy}{suggestion}", file)
    classes = header.index(str(target))
    known = set(_sample_names(table, table.row_labels[0] if table.row_labels else 0))
    others = (position for position in range(len(header)) if position != classes)
    names = max(others, key=lambda each: len(known & {_key(row[each]) for row in rows}))
    return [[row[names], row[classes]] for row in rows]


def _is_row_numbers(cells: list[str]) -> bool:
    """pandas and R number the rows that they save, in a column without a name."""
    return not cells[0] and all(map(str.isdigit, cells[1:]))


def _in_order(table: Table, cells: list[str], has_header: bool, file: str) -> tuple[str, list[str]]:
    """A first cell that recurs is a class. One that does not is a name, if the counts agree."""
    first, *rest = cells
    is_new_word = number(first) is None and first not in rest
    has_few_classes = 4 * len(set(rest)) <= len(rest)
    is_above_numbers = all(number(cell) is not None for cell in rest)
    if has_header or (
        is_new_word and (is_above_numbers or has_few_classes or len(rest) == table.rows)
    ):
        name, classes = first, rest
    elif first == "0" and len(rest) == table.rows:  # pandas heads an unnamed series with 0.
        name, classes = "target", rest
    else:
        name, classes = "target", cells
    if len(classes) != table.rows:
        sizes = f"{counted(len(classes), 'label')} for {counted(table.rows, 'sample')}"
        raise fault("labels", f"there are {sizes} in {table.file}", file)
    return name, classes


def _by_name(
    table: Table, position: int, rows: list[list[str]], file: str
) -> tuple[str, list[str]]:
    samples = _sample_names(table, position)
    refuse_duplicates(samples, table.file, table.locate)
    known = set(samples)
    if sum(_key(row[1]) in known for row in rows) > sum(_key(row[0]) in known for row in rows):
        rows = [row[::-1] for row in rows]
    name = "target" if _key(rows[0][0]) in known else rows.pop(0)[1] or "target"
    keys = [_key(sample) for sample, _ in rows]
    refuse_duplicates(keys, file, lambda index: f"label {index + 1}")
    classes = dict(zip(keys, (label for _, label in rows), strict=True))
    unlabelled = [sample for sample in samples if sample not in classes]
    unknown = [key for key in keys if key not in known]
    if unlabelled:
        extra = f"; it labels {listed(unknown)}, which the table lacks" if unknown else ""
        if len(unlabelled) == len(samples) and set(unknown) & set(map(_key, table.names)):
            extra = f"; its samples seem to be in columns, so give {setting('transpose')}"
        message = f"no label for {listed(unlabelled)} of {table.file}{extra}"
        raise fault("labels", message, file)
    return name, [classes[sample] for sample in samples]


def _key(name: Label) -> str:
    """A name as both files would type it, so that sample 007 is found as 7."""
    value = number(name) if isinstance(name, str) else name
    return str(name) if value is None else str(value).removesuffix(".0")


def _sample_names(table: Table, position: int) -> Sequence[str]:
    part = next(part for part in table.parts if position in part.columns)
    block = next(block for block in part.load() if position in block.columns)
    values = block.values[:, block.columns.tolist().index(position)].tolist()
    labels = [*block.labels, ""] if block.labels is not None else None
    return [_key(labels[value] if labels else value) for value in values]
