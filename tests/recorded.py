"""The results recorded from Logtalk, praznik, applybn and SWI-Prolog."""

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
