"""Write a table as a Logtalk dataset object from which the same model is learned."""

import os
from typing import Any

from ..data.dataset import Dataset
from ..data.logtalk.writing import object_lines
from ..data.sample import Sample
from ..data.tabular import TableDataset
from ..output import replacing
from ..terms import Term, domain_error, make_list
from .preparing import checked_options, prepare
from .working import working


def convert(data: Dataset, path: str | os.PathLike[str], **keywords: Any) -> tuple[Sample, Term]:
    """Write the object. Give its sample, and the options that stand for what it cannot declare."""
    if not isinstance(data, TableDataset):
        message = f"{data.name} is already a Logtalk dataset object"
        raise domain_error("table", data.name, message)
    asked = checked_options(None, **keywords)
    with working() as workers:
        prepared = prepare(data, asked, workers, drop=keywords.get("missing") == "drop")
    with replacing(path) as file:
        file.writelines(map(str.encode, object_lines(data, prepared.sample)))
    return prepared.sample, make_list((*asked.terms, *prepared.refinements))
