"""Write a table as a Logtalk dataset object from which the same model is learned."""

import os
from typing import Any

from .. import rules
from ..data.dataset import Dataset
from ..data.logtalk.writing import object_lines
from ..data.sample import Sample
from ..data.tabular import TableDataset
from ..output import replacing
from ..terms import Term, domain_error, make_list
from .options import Options, option_list
from .preparing import Prepared, sample_of
from .working import working


def convert(data: Dataset, path: str | os.PathLike[str], **keywords: Any) -> tuple[Sample, Term]:
    """Write the object. Give its sample, and the options that stand for what it cannot declare."""
    if not isinstance(data, TableDataset):
        message = f"{data.name} is already a Logtalk dataset object"
        raise domain_error("table", data.name, message)
    listed = option_list(None, **keywords)
    rules.check_options(listed)
    asked = Options.of(listed)
    with working() as workers:
        sample = sample_of(data, asked, workers, drop=keywords.get("missing") == "drop")
        refinements = Prepared(sample, asked.with_defaults(), workers).refinements
    assert sample.decisions
    with replacing(path) as file:
        file.writelines(
            map(str.encode, object_lines(data, sample, sample.decisions.continuous.tolist()))
        )
    return sample, make_list((*asked.terms, *refinements))
