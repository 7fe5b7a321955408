import contextlib
import csv
import datetime
import gzip
import io
import os
import pickle
import tempfile
import tracemalloc
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrmr_logic import load_dataset
from mrmr_logic.data.files import read_table
from mrmr_logic.data.files.source import Source
from mrmr_logic.data.files.text import Text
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


NAMED = "id,size,class\ns1,1.5,yes\ns2,2.5,no\ns3,3.5,yes\n"
NOTES = [
    [["Source: Office for Statistics"]],
    [["Source: ONS", " London", " 2020"]],
    [["Source:", "ONS"]],
    [["* provisional"]],
    [["(a) estimated"]],
    [["", "Updated: May"]],
    [["Figures are rounded", " and provisional"]],
    [[], ["Confidential"]],
    [["Notes:"], ["1", "Estimated"], ["b", "Revised"]],
    [["Notes"], ["1 Estimated"], [], ["2 Revised"], ["See the annex"], ["2024"], ["© ONS"]],
]


@pytest.mark.parametrize("table", [CLEAN, NAMED, NAMED + "Total,7.5,\n"])
@pytest.mark.parametrize("notes", NOTES)
@pytest.mark.parametrize("form", ["short", "padded", "workbook"])
def test_notes_below_a_table_are_skipped_and_said(read, table, notes, form):
    rows = [line.split(",") for line in table.splitlines()]
    rows += [row if form == "short" else [*row, "", "", ""][:3] for row in notes]
    if form == "workbook":
        book, saved = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        book.save(saved)
        noted = read(saved.getvalue())
    else:
        noted = read("".join(",".join(row) + "\n" for row in rows))
    assert repr(columns(noted)) == repr(columns(read(table)))
    assert f"{len(rows)}: notes below the table" in noted.notices[-1]


@pytest.mark.parametrize("note", ["provisional", "provisional,,", "-,,", '"Source: A, B",,'])
def test_a_note_far_below_the_header_leaves_the_numbers_numbers(read, note):
    table = read("a,b,c\n" + "1,0.5,x\n" * 500 + f"{note}\n")
    assert columns(table)["a"] == [1] * 500
    assert table.notices == ["skipped line 502: notes below the table"]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN + last for last in ["5.5", "5.5,7", "1e", "N", "NA", "-", "unknown,70"]),
        *(NAMED + last for last in ["s4", "sample4", "s4,4.5", "s4, 4.5", "Ann Lee"]),
        "id,size,class\n#1,1.5,yes\n#2,2.5,no\n#3",
        CLEAN + "Source: ONS\n5.5,70,no\n",
        CLEAN + '"5.5,70,no\n6.5,71,"yes"\n',
    ],
)
def test_a_row_that_may_be_cut_short_is_no_note(read, content):
    with pytest.raises(PrologError, match=r"line [456] has [12] cells?, but the header"):
        read(content)


@pytest.mark.parametrize(
    "last", ["s4,,", "*s4,4.5,no", "Ann B Lee, 4.5, no", "source,4.5,maybe", "Note: a,2,no"]
)
def test_an_odd_last_row_of_data_is_no_note(read, last):
    table = read(f"{NAMED}{last}\n")
    assert (table.rows, table.notices) == (4, [])


def test_a_padded_note_leaves_the_dates_dates(read):
    table = read("day,b\n1970-01-02,x\n1970-01-03,y\nprovisional,\n")
    assert columns(table)["day"] == [86400, 172800]


@given(st.text('a,"\r\n', max_size=30))
def test_records_are_those_that_the_csv_module_finds(content):
    *expected, closed = csv.reader(io.StringIO(content + "\nend", newline=""))
    records = Text(Source("a", "text", (content + "\n").encode()), "utf-8", ",").records()
    if closed == ["end"]:
        assert [cells for _, cells in records] == expected
    else:
        with pytest.raises(PrologError, match="never closes"):
            list(records)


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


def test_a_pipe_is_read():
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as file:
        file.write(CLEAN.encode())
    with os.fdopen(reader):
        assert columns(read_table(f"/dev/fd/{reader}")) == VALUES


def test_a_deleted_file_is_read_as_a_shell_hands_over_a_here_document():
    with tempfile.TemporaryFile() as file:
        file.write(CLEAN.encode())
        file.seek(0)
        assert columns(read_table(f"/dev/fd/{file.fileno()}")) == VALUES


@pytest.mark.parametrize("name", ["[a]*?", "a b%20#é", "~", "k=v", os.fsdecode(b"caf\xe9")])
@pytest.mark.parametrize("write", [pl.DataFrame.write_csv, pl.DataFrame.write_parquet])
def test_a_file_may_have_any_name(tmp_path, name, write):
    saved = io.BytesIO()
    write(pl.DataFrame(VALUES), saved)
    (tmp_path / name).write_bytes(saved.getvalue())
    assert columns(read_table(tmp_path / name)) == VALUES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("first", ["1", '"1"'])
def test_a_byte_order_mark_is_no_part_of_the_first_cell(read, encoding, first):
    table = read(f"{first},x\n2,y\n".encode(encoding), header=False)
    assert columns(table) == {"x0": [1, 2], "x1": ["x", "y"]}


LONG_ROWS = ("1," + "x" * 97 + "\n") * 30_000


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_the_only_accent_may_be_late_in_a_large_file(read, encoding):
    assert columns(read(f"a,b\n{LONG_ROWS}2,été\n".encode(encoding)))["b"][-1] == "été"


@pytest.mark.parametrize("shift", range(3))
def test_a_large_file_may_be_full_of_long_characters(read, shift):
    table = read(f"a{'a' * shift},b\n" + ("1," + "東京" * 100 + "\n") * 4000)
    assert (set(columns(table)["b"]), table.notices) == ({"東京" * 100}, [])


def test_a_late_byte_of_another_encoding_is_refused_with_its_line(read):
    with pytest.raises(PrologError, match="as utf-8: line 30002 has the byte 0xe9; give encoding="):
        read(f"â,b\n{LONG_ROWS}".encode() + f"2,été\n{LONG_ROWS}".encode("cp1252"))


@pytest.mark.parametrize(("mark", "last"), [("", "x"), ("\ufeff", "x"), ("", "été")])
def test_a_large_file_in_utf8_is_not_copied(read, mark, last):
    content = f"{mark}a,b\n{LONG_ROWS * 8}2,{last}\n".encode()
    tracemalloc.start()
    try:
        read(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(content) / 2


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize("content", [CLEAN, CLEAN + "1,2\n", CLEAN + '"', "\n", "a,a\n1,2\n"])
def test_no_handle_or_map_is_left_open(read, tmp_path, content):
    try:
        outcome = read(content)
    except PrologError as error:
        outcome = error  # Its traceback keeps the reader's variables alive.
    held = Path("/proc/self/maps").read_text()
    for handle in Path("/proc/self/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            held += str(handle.readlink())
    assert str(tmp_path) not in held, outcome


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


@pytest.mark.parametrize(
    "labels",
    [
        "id,kind,batch\ns3,b,1\ns1,a,1\ns2,a,2\n",
        ",kind,batch\ns3,b,1\ns1,a,1\ns2,a,2\n",
        "batch,kind,sex,id\n1,b,f,s3\n1,a,m,s1\n2,a,f,s2\n",
    ],
)
def test_the_target_picks_the_classes_from_labels_with_further_columns(read, tmp_path, labels):
    (tmp_path / "labels").write_text(labels)
    settings = {"transpose": True, "labels": tmp_path / "labels"}
    with pytest.raises(PrologError, match="name that of the classes with target="):
        read(GENES, **settings)
    found = columns(load_dataset(tmp_path / "table.csv", target="kind", **settings).table)
    assert (list(found), found["kind"]) == (["gene", "TP53", "PAR1", "kind"], ["a", "a", "b"])


def test_labels_never_become_a_feature_beside_the_tables_own_classes(read, tmp_path):
    (tmp_path / "labels").write_text("kind\na\nb\n")
    with pytest.raises(PrologError, match="the target kind is a column of the table"):
        read("size,kind\n1.5,u\n2.5,v\n", labels=tmp_path / "labels", target="kind")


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
