import datetime
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

from mrmr_logic.data.frames import from_column, from_frame
from mrmr_logic.data.table import BLOCK_CELLS
from mrmr_logic.terms import PrologError
from tests.data.loaded import blocks, columns

GIVEN = {
    "x0": [1.5, None, 3.0],
    "x1": [" a", "NA", "b"],
    "x2": ["1", "?", "3"],
    "x3": [datetime.datetime(1970, 1, 2), None, datetime.datetime(1970, 1, 1, 0, 1)],
    "x4": [True, None, False],
    "x5": [2**60, 2**60 + 1, 0],
}
EXPECTED = {
    **GIVEN,
    "x1": ["a", None, "b"],
    "x2": [1, None, 3],
    "x3": [86400.0, None, 60.0],
    "x4": ["true", None, "false"],
}


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        lambda given: pd.DataFrame(given).convert_dtypes(),
        lambda given: pd.DataFrame(given).convert_dtypes(dtype_backend="pyarrow"),
        pl.DataFrame,
        pa.table,
        lambda given: list(zip(*given.values(), strict=True)),
    ],
)
def test_every_kind_of_frame_gives_the_same_values(make):
    assert repr(columns(from_frame(make(GIVEN)))) == repr(EXPECTED)


@pytest.mark.parametrize("wrap", [np.asarray, lambda X: pd.DataFrame(X, copy=False)])
def test_numbers_are_not_copied(wrap):
    X = np.zeros((3000, 1000), np.float32)
    (part,) = from_frame(wrap(X)).parts
    (block,) = part.load()
    assert np.may_share_memory(block.values, X)


def test_a_frames_matrices_are_lent_though_their_columns_alternate():
    frame = pd.DataFrame({at: np.arange(50, dtype=["f8", "i4"][at % 2]) + at for at in range(8)})
    table = from_frame(frame)
    assert columns(table) == {str(at): frame[at].tolist() for at in frame}
    for name, block in blocks(table).items():
        assert np.shares_memory(block.values, frame[int(name)].to_numpy())


@pytest.mark.parametrize(
    "reshaped",
    [
        lambda frame: frame.iloc[::-1, ::-1],
        lambda frame: frame[[3, 0, 2]].assign(text="a", day=pd.Timestamp(0, tz="Asia/Tokyo")),
        lambda frame: pd.concat([frame[at].copy() for at in frame], axis=1),
        lambda frame: frame.astype({1: "category", 2: "Int8", 4: object, 5: "Sparse[int]"}),
        lambda frame: frame.T,
    ],
)
def test_how_pandas_stores_a_frame_changes_nothing(reshaped):
    frame = reshaped(pd.DataFrame(np.arange(60).reshape(10, 6)))
    lists = {str(name): frame[name].tolist() for name in frame}
    assert columns(from_frame(frame)) == columns(from_frame(pl.DataFrame(lists)))


def test_an_array_needs_no_frame_library():
    program = (
        "import sys, numpy; from mrmr_logic.data.frames import from_frame\n"
        "list(from_frame(numpy.eye(2)).parts[0].load()); sys.exit('polars' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_sparse_matrix_is_made_dense_a_part_at_a_time():
    table = from_frame(scipy.sparse.eye(2000, dtype=np.int8))
    assert len(table.parts) == 4
    assert blocks(table)["x1999"].values.dtype == np.int8
    assert blocks(table)["x1999"].values[-1, -1] == 1


def test_masked_cells_are_missing():
    assert columns(from_frame(np.ma.masked_equal([[1], [9]], 9))) == {"x0": [1, None]}


@pytest.mark.parametrize(
    "series",
    [
        pd.Series(pd.Categorical(["b", "a", None] * 1000, ["z", "b", "a"]), name="kind"),
        pl.Series("kind", ["b", "a", None] * 1000, pl.Enum(["z", "b", "a"])),
    ],
)
def test_categories_are_labels_by_value(series):
    block = blocks(from_column(series))["kind"]
    assert (block.categorical, block.labels) == (True, ["a", "b"])
    assert block.values[:3, 0].tolist() == [1, 0, -1]


@pytest.mark.parametrize(
    "cell",
    [
        "1971-01-31",
        "31/01/1971",
        "1/31/71",
        "31.01.1971",
        "31-Jan-71",
        "January 31st, 1971",
        "1971-01-31T01:00:00+01:00",
        "1/31/1971 12:00 AM",
    ],
)
def test_dates_are_seconds_however_they_are_spelt(cell):
    block = blocks(from_column([cell]))["target"]
    assert (block.temporal, block.values.item()) == (True, 395 * 86400)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (pd.DataFrame([[1, 2]], columns=[1, "1"]), "same name"),
        ([[1, 2], [3]], "row 2 has 1 value"),
        (np.zeros(3), r"shape \(3,\)"),
    ],
)
def test_what_is_not_a_table_is_refused(X, message):
    with pytest.raises(PrologError, match=message):
        from_frame(X)


DAY, SECOND = datetime.date(1970, 1, 2), datetime.timedelta(seconds=1)


@pytest.mark.parametrize(
    ("X", "seconds"),
    [
        (pd.DataFrame({"x0": [DAY, None]}, dtype=pd.ArrowDtype(pa.date32())), 86400),
        (pd.DataFrame({"x0": [SECOND, pd.NaT]}, dtype=object), 1),
        ([[SECOND], [None]], 1),
        ([[np.timedelta64(2, "m")], [np.timedelta64("NaT", "m")]], 120),
    ],
)
def test_dates_and_durations_are_temporal_however_they_are_held(X, seconds):
    assert columns(from_frame(X)) == {"x0": [seconds, None]}
    assert blocks(from_frame(X))["x0"].temporal


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("dtype", [int, float])
def test_a_masked_matrix_is_an_array(dtype):
    X = np.ma.masked_equal(np.matrix([[1, 2], [9, 3]], dtype), 9)
    assert columns(from_frame(X)) == {"x0": [1, None], "x1": [2, 3]}


def test_arrow_lists_are_labels():
    lists = pd.Series([[1], None], dtype=pd.ArrowDtype(pa.list_(pa.int8())))
    assert columns(from_column(lists)) == {"target": ["[1]", None]}


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float[pyarrow]"])
def test_a_marker_is_found_in_the_precision_of_its_column(dtype):
    frame = pd.DataFrame({"a": [-99.9, 1]}, dtype=dtype)
    assert columns(from_frame(frame, na=-99.9)) == {"a": [None, 1]}


@pytest.mark.parametrize("rows", [1, 1500])
@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical, pl.Enum(["01", "NA"]), pl.Binary])
def test_verbatim_text_stays_text_in_every_type(dtype, rows):
    frame = pl.DataFrame({"a": ["NA", "01"] * rows}).cast(dtype)
    assert columns(from_frame(frame, verbatim=True)) == {"a": ["NA", "01"] * rows}


def test_an_unnamed_column_does_not_take_anothers_name():
    assert from_frame(pd.DataFrame([[1, 2]], columns=["", "x0"])).names == ["x0_", "x0"]


@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
@pytest.mark.parametrize(("dtype", "na"), [("f2", None), ("m8[s]", None), ("i2", -999)])
def test_a_matrix_that_must_be_converted_is_converted_a_part_at_a_time(wrap, dtype, na):
    X = np.tile(np.arange(1000), (3000, 1)).astype(dtype)
    loaded = [block for part in from_frame(wrap(X), na=na).parts for block in part.load()]
    sizes = [block.values.size for block in loaded]
    assert max(sizes) <= BLOCK_CELLS < sum(sizes) == X.size
    assert all((block.values == block.columns).all() for block in loaded)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_labels_are_kept_at_a_byte_a_cell(make):
    assert blocks(from_frame(make({"a": ["no", "yes"] * 1500})))["a"].values.itemsize == 1


def test_a_decimal_comma_is_for_text_and_leaves_numbers_alone():
    frame = pd.DataFrame({"exact": [Decimal("1.500"), Decimal("2.25")], "marked": [-99.9, 1.5]})
    found = columns(from_frame(frame, decimal=",", na=-99.9))
    assert found == {"exact": [1.5, 2.25], "marked": [None, 1.5]}
