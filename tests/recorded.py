"""The results recorded from Logtalk, praznik, applybn and SWI-Prolog."""

import functools
import gzip
import json
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"
LOGTALK = FIXTURES / "logtalk"
WINE = FIXTURES / "wine.csv"


def cases(name):
    """The objects of a JSON Lines file under `fixtures/`."""
    opener = gzip.open if name.endswith(".gz") else open
    with opener(FIXTURES / name, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@functools.cache
def criteria_table(name):
    """The features and the classes of a table of the recorded criteria, with exact floats."""
    import polars as pl

    table = pl.read_csv(FIXTURES / "criteria" / "data" / name, infer_schema_length=None).to_pandas()
    return table.drop(columns="target"), table["target"]
