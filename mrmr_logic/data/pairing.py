"""Find, in a folder, the dataset that an export's header names."""

from pathlib import Path

from ..phrases import listed, printable
from ..terms import PROLOG_SUFFIXES, Term, abridged, existence_error, to_python
from .dataset import LOGTALK_SUFFIXES, stem

# A folder often holds a model, `wine.pl`, beside its data.
_SUFFIXES = {*LOGTALK_SUFFIXES, ".csv", ".tsv", ".txt", ".gz", ".parquet", ".xlsx"}
_SUFFIXES -= set(PROLOG_SUFFIXES)


def dataset_file(folder: Path, name: Term | None) -> Path:
    """Of a Logtalk object and the table that it was made from, the object is taken."""
    files = (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    found = sorted(path for path in files if name and stem(path) == str(to_python(name)))
    found = [path for path in found if path.suffix.lower() in LOGTALK_SUFFIXES] or found
    if len(found) == 1:
        return found[0]
    if name is None:
        problem = "the model has no header that names its dataset"
    elif found:
        problem = f"several datasets are named {abridged(name)}: {listed(list(map(str, found)))}"
    else:
        problem = f"no dataset named {abridged(name)} is there"
    message = f"{printable(str(folder))}: {problem}; give the file instead"
    raise existence_error("dataset", name or "unknown", message)
