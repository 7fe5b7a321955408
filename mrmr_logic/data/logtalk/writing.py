"""A table as the text of a Logtalk dataset object."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...engine.arrays import Array, Indices
from ...progress import tracked
from ...terms import Atom, Compound, Term, Variable, make_list, pair, to_term, write_term
from ..blocks import column_of, each_block
from ..sample import Sample
from ..table import BLOCK_CELLS, Block
from ..tabular import TableDataset

_MISSING = Variable("_")


def object_lines(data: TableDataset, sample: Sample, continuous: Sequence[bool]) -> Iterator[str]:
    """Every row of the table, with the sample's features. A missing value is a variable."""
    names = list(map(to_term, sample.features))
    columns = _columns(data, sample.plan.columns)
    target = column_of(data.target.table, data.target.position)
    labels = (each for block in (*columns, target) for each in block.labels or ())
    if not all(str(each).isascii() for each in (data.name, *sample.features, *labels)):
        yield ":- encoding('UTF-8').\n\n"
    yield f":- object({write_term(data.name)}, implements(feature_dataset_protocol)).\n\n"
    for name, column, is_continuous in zip(names, columns, continuous, strict=True):
        yield _fact(
            "attribute_values", name, Atom("continuous") if is_continuous else _labels(column)
        )
    yield "\n" + _fact("example_count", data.example_count) + "\n"
    height = max(1, BLOCK_CELLS // 16 // (len(columns) + 1))
    for top in tracked(range(0, data.example_count, height), "Writing"):
        cells = [_terms(each, each.values[top : top + height, 0]) for each in (target, *columns)]
        for number, (label, *row) in enumerate(zip(*cells, strict=True), top + 1):
            yield _fact("example", number, make_list(map(pair, names, row)), label)
    yield "\n:- end_object.\n"


def _fact(name: str, *arguments: object) -> str:
    return f"\t{write_term(Compound(name, tuple(map(to_term, arguments))))}.\n"


def _columns(data: TableDataset, positions: Indices) -> list[Block]:
    def split(block: Block, indices: Indices, _: int) -> list[Block]:
        singles = (slice(index, index + 1) for index in indices)
        return [
            replace(block, columns=block.columns[at], values=block.values[:, at]) for at in singles
        ]

    found = each_block(split, data.table.parts, positions, 1, "")
    return sorted((column for columns in found for column in columns), key=lambda c: c.columns[0])


def _labels(column: Block) -> Term:
    present = [term for term in _terms(column, np.unique(column.values)) if term is not _MISSING]
    return make_list(present) if present else Atom("continuous")


def _terms(column: Block, values: Array) -> list[Term]:
    if column.labels is not None:
        labels = column.labels
        return [_MISSING if index < 0 else _term(labels[index]) for index in values.tolist()]
    whole = column.whole
    return [_MISSING if x != x else _term(int(x) if whole else x) for x in values.tolist()]


def _term(value: object) -> Term:
    """A table has one zero, where Prolog has two."""
    return to_term(value + 0.0 if isinstance(value, float) else value)
