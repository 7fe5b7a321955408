"""A table as the text of a Logtalk dataset object."""

import math
from collections.abc import Iterator

import numpy as np

from ...engine.arrays import Array
from ...progress import tracked
from ...terms import Atom, Compound, Term, make_list, pair, to_term, write_term
from ..blocks import column_of, columns_of
from ..sample import Sample
from ..table import BLOCK_CELLS, Block
from ..tabular import TableDataset
from .rows import ABSENT

_CONTINUOUS = Atom("continuous")


def object_lines(data: TableDataset, sample: Sample) -> Iterator[str]:
    """Every row of the table, with the sample's features. A missing value is a variable."""
    names = list(map(to_term, sample.features))
    columns = columns_of(data.table, sample.plan.columns)
    target = column_of(data.target.table, data.target.position)
    labels = (each for block in (*columns, target) for each in block.labels or ())
    if not all(str(each).isascii() for each in (data.name, *sample.features, *labels)):
        yield ":- encoding('UTF-8').\n\n"
    yield f":- object({write_term(data.name)}, implements(feature_dataset_protocol)).\n\n"
    for name, column, is_continuous in zip(names, columns, sample.plan.binned, strict=True):
        kind = _CONTINUOUS if is_continuous else _labels(column)
        yield _fact("attribute_values", name, kind)
    yield "\n" + _fact("example_count", data.example_count) + "\n"
    height = max(1, BLOCK_CELLS // 16 // (len(columns) + 1))
    for top in tracked(range(0, data.example_count, height), "Writing"):
        cells = [_terms(each, each.values[top : top + height, 0]) for each in (target, *columns)]
        for number, (label, *row) in enumerate(zip(*cells, strict=True), top + 1):
            yield _fact("example", number, make_list(map(pair, names, row)), label)
    yield "\n:- end_object.\n"


def _fact(name: str, *arguments: object) -> str:
    return f"\t{write_term(Compound(name, tuple(map(to_term, arguments))))}.\n"


def _labels(column: Block) -> Term:
    present = [term for term in _terms(column, np.unique(column.values)) if term is not ABSENT]
    return make_list(present) if present else _CONTINUOUS


def _terms(column: Block, values: Array) -> list[Term]:
    if column.labels is not None:
        labels = column.labels
        return [ABSENT if index < 0 else _term(labels[index]) for index in values.tolist()]
    return [
        ABSENT if math.isnan(number) else _term(int(number) if column.whole else number)
        for number in values.tolist()
    ]


def _term(value: object) -> Term:
    """A table has one zero, where Prolog has two."""
    return to_term(value + 0.0 if isinstance(value, float) else value)
