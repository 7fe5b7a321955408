import datetime
import gzip
import io
import pickle

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrmr_logic import load_dataset
from mrmr_logic.data.files import read_table
from mrmr_logic.terms import PrologError
from tests.data.loaded import blocks, columns

CLEAN = "size,âge,class\n1.5,30,yes\n-2.25,41,no\n1200.5,52,yes\n4.0,63,no\n"
VALUES = {"size": [1.5, -2.25, 1200.5, 4.0], "âge": [30, 41, 52, 63], "class": ["yes", "no"] * 2}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, **keywords):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **keywords)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", separator) for separator in [",", ";", "\t", "|", " ", ", ", " , "]),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", ",\n", "\n\n", "\n,,\n"]),
        *(CLEAN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
        *(above + CLEAN for above in ["Report\n", "Report,,\n,,\n", "# a, b, c\n", "By,Ann\n"]),
        "sep=;\n" + EUROPEAN,
        EUROPEAN.replace("1200", "1.200"),
        CLEAN.replace("1200.5", '"1,200.5"').replace("-2.25", "(2.25)"),
        CLEAN.replace("class\n", "class\ncm,years,\n"),
        CLEAN.replace(",yes", ', "yes"'),
        CLEAN + "Total,186,\n",
        f"```csv\n{CLEAN}```\n",
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_values(read, content):
    assert repr(columns(read(content))) == repr(VALUES)


@pytest.mark.parametrize("header", ['"a","b"', ",a,b", "Unnamed: 0,a,b"])
def test_row_names_from_r_and_pandas_are_row_labels(read, header):
    table = read(f'{header}\n"r1",1.5,x\n"r2",2.5,y\n"r3",3.5,x\n')
    assert (table.row_labels, table.names[1:]) == ([0], ["a", "b"])


@pytest.mark.parametrize("header", ["0,1,2", "400.5,410,class", "2001,2002,class", "a[0],(b),*"])
def test_numbers_and_brackets_can_be_names(read, header):
    assert read(f"{header}\n1,2,x\n3,1,y\n2,2,x\n0,1,y\n").names == header.split(",")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,a\n1,2,3\n", "line 1: column 1 and column 3 have the same name"),
        ("a,b,c\n1,2,3\n\n4,5\n6,7,8\n", "line 4 has 2 cells"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "line 4 has 3 cells"),
        ('a,b\n1,x\n2,"y\n3,z\n', "line 3 opens a quote"),
        ("5.1,3,x\n4.9,2,x\n6.2,3,y\n", "header=False"),
        ("0,1,x\n1,1,x\n0,0,y\n", "header=False"),
        ("a;b\n1,234;x\n2,500;y\n", "decimal=','"),
        ("a,b\n01/02/2024,x\n03/04/2024,y\n", "day_first=True"),
        ("", "empty"),
        ("a,b\n", "no rows"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "damaged"),
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
        (b"PAR1\x15 cut short", "not a readable Parquet"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(PrologError, match=message):
        columns(read(content))


def test_settings_settle_what_is_ambiguous(read):
    table = read("1,234;02/01/1970\n2,500;03/01/1970\n", header=False, decimal=",", day_first=True)
    assert columns(table) == {"x0": [1.234, 2.5], "x1": [86400, 172800]}


@pytest.mark.parametrize(
    ("cell", "value"), [("2.5", 2.5), ("NA", None), ("NaN", None), ("", None), ("N/A", "N/A")]
)
def test_the_last_row_counts_in_a_column_s_type(read, cell, value):
    table = read("a,b,c\n" + "1,0.5,x\n" * 500 + f"{cell},{cell},y\n")
    assert columns(table)["a"][-1] == columns(table)["b"][-1] == value
    assert blocks(table)["a"].spellings.get(0) == ({cell: 1} if value is None else None)


def test_na_replaces_the_missing_spellings(read):
    table = read("a,b\nNA,-999\nEU,2\nNA,\n", na=["-999"])
    assert columns(table) == {"a": ["NA", "EU", "NA"], "b": [None, 2, None]}
    assert blocks(table)["b"].spellings == {1: {"-999": 1, "": 1}}


def test_rows_are_located_by_their_true_lines(read):
    table = read('Title\na,b,c\n1,"x\ny",p\n\n2,5" disk,q\n3,z,p\n')
    assert [table.locate(row) for row in range(3)] == ["line 3", "line 6", "line 7"]
    assert columns(table)["b"] == ["x\ny", '5" disk', "z"]


@given(
    st.lists(st.floats(allow_nan=False) | st.none(), min_size=2)
    | st.lists(st.integers(), min_size=2)
)
def test_numbers_are_read_exactly(tmp_path_factory, values):
    path = tmp_path_factory.getbasetemp() / "exact.csv"
    path.write_text("a,b\n" + "".join(f"{'NA' if each is None else each},x\n" for each in values))
    assert columns(read_table(path))["a"] == values


def test_standard_input_is_read(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert columns(read_table("-")) == VALUES


def test_every_format_gives_the_same_values(tmp_path):
    days = [datetime.date(1970, 1, day) for day in (2, 3, 4, 5)]
    given = {
        **VALUES,
        "day": days,
        "tiny": [1e-12, None, 2e-12, 0.5],
        "ok": [True, None, False, True],
    }
    pl.DataFrame(given).write_csv(tmp_path / "a.csv")
    pl.DataFrame(given).write_parquet(tmp_path / "a[1].parquet")
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("data")
    for row in [list(given), *zip(*given.values(), strict=True)]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    expected = {
        **given,
        "day": [86400, 172800, 259200, 345600],
        "ok": ["true", None, "false", "true"],
    }
    for path in tmp_path.iterdir():
        assert columns(read_table(path)) == expected


def test_a_parquet_part_can_be_sent_to_a_worker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"*": [1.5, 2.5]}, index=["r", "s"]).to_parquet("a.parquet")
    table = read_table("a.parquet")
    monkeypatch.chdir("/")
    assert table.parts[0].portable
    block = next(pickle.loads(pickle.dumps(table.parts[0])).load())
    assert (block.values.tolist(), table.row_labels) == ([[1.5], [2.5]], [1])


GENES = "gene\ts1\ts2\ts3\nTP53\t1.5\t2.5\t3.5\nPAR1\t4\t5\t6\n"


@pytest.mark.parametrize(
    "labels",
    ["id,kind\ns3,b\ns1,a\ns2,a\n", "s2\ta\ns3\tb\ns1\ta\n", "a\na\nb\n", "kind\na\na\nb\n"],
)
def test_a_gene_table_is_turned_and_joined_with_its_labels(read, tmp_path, labels):
    (tmp_path / "labels").write_text(labels)
    table = read(GENES, transpose=True, labels=tmp_path / "labels")
    assert list(columns(table).values())[1:] == [[1.5, 2.5, 3.5], [4, 5, 6], ["a", "a", "b"]]


def test_samples_without_a_label_are_named(read, tmp_path):
    (tmp_path / "labels").write_text("s1,a\ns2,b\nS3,a\n")
    with pytest.raises(PrologError, match=r"no label for s3 .* it labels S3"):
        read(GENES, transpose=True, labels=tmp_path / "labels")


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1252", ["très élevé", "élevé", "modéré", "été"]),
        ("cp1252", ["a €", "b €", "c £"]),
        ("latin-1", ["groß", "mäßig", "übel", "schön"]),
        ("utf-8", ["≥5", "#@!", "x"]),
        ("utf-8", ["Ä", "Ö", "Ü", "ß"]),
        ("utf-16-le", ["Hà Nội", "Đà Nẵng", "Huế"]),
    ],
)
def test_short_labels_full_of_accents_or_symbols_are_read_as_saved(read, encoding, labels):
    content = "a;b\n" + "".join(f"{row};{label}\n" for row, label in enumerate(labels * 9))
    assert columns(read(content.encode(encoding)))["b"] == labels * 9


@pytest.mark.parametrize(
    ("encoding", "cities"),
    [
        ("cp1250", ["Łódź", "Kraków", "Plzeň"]),
        ("cp1251", ["Москва", "Казань", "Тверь"]),
        ("mac_roman", ["Zürich", "Besançon", "Málaga"]),
        ("shift_jis", ["東京", "大阪", "京都"]),
    ],
)
def test_another_encoding_is_asked_for_and_never_merges_labels(read, encoding, cities):
    content = ("a,b\n" + "".join(f"1,{city}\n" for city in cities * 9)).encode(encoding)
    assert columns(read(content, encoding=encoding))["b"] == cities * 9
    try:
        table = read(content)
    except PrologError as error:
        said = str(error)
    else:
        (said,), found = table.notices, columns(table)["b"]
        assert [found.index(label) for label in found] == [0, 1, 2] * 9
    assert "give encoding=" in said


def test_a_name_that_the_wrong_encoding_hides_points_to_the_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes(CLEAN.replace("âge", "věk").encode("cp1250"))
    with pytest.raises(PrologError, match=r"names no column.*read as cp1252"):
        load_dataset(tmp_path / "a.csv", target="věk")


def test_labels_may_be_saved_with_their_row_numbers(read, tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text(",sample,group\n0,s3,b\n1,s1,a\n2,s2,a\n")
    genes = "gene,s1,s2,s3\ng1,1.5,2.5,3.5\ng2,4.5,5.5,6.5\n"
    assert columns(read(genes, transpose=True, labels=labels))["group"] == ["a", "a", "b"]
    with pytest.raises(PrologError, match="samples seem to be in columns, so give transpose"):
        read(genes, labels=labels)


@pytest.mark.parametrize("corner", ["gene,", ",", ""])
def test_a_first_feature_of_words_is_not_taken_for_the_samples_names(read, corner):
    table = read(f"{corner}s1,s2,s3\nsex,f,m,f\ng1,1.5,2.5,3.5\ng2,4,5,6\n", transpose=True)
    assert list(columns(table).values())[:2] == [["s1", "s2", "s3"], ["f", "m", "f"]]
