import gzip
import itertools
from pathlib import Path

import openpyxl
import polars as pl
import pytest

import mrmr_logic as ml
from mrmr_logic import progress
from mrmr_logic.cli import main

TABLE = 'Survey\r\nid;noise;good;é\r\n007;1;1,50;"=1+1;"\r\n008;2; 2 ;b\r\n\r\n'
KEPT = 'Survey\r\nid;good;é\r\n007;1,50;"=1+1;"\r\n008; 2 ;b\r\n\r\n'
EXACT = 0.1 + 0.2


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X = pl.DataFrame({"noise": [0, 1, 0, 1], "good": [0, 0, 1, 1]})
    data = ml.Dataset.from_table(X, ["a", "a", "b", "b"])
    ml.export_to_file(data, ml.learn(data, k=1), "selector", "model.pl")


def apply(*arguments):
    return main(["apply", "model.pl", *arguments])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_kept_as_it_was(encoding, capsysbinary):
    Path("in.csv").write_bytes(TABLE.encode(encoding))
    assert apply("in.csv") == apply("in.csv", "-o", "out.csv.gz") == 0
    assert capsysbinary.readouterr().out == KEPT.encode(encoding)
    assert gzip.decompress(Path("out.csv.gz").read_bytes()) == KEPT.encode(encoding)


def test_values_survive_every_format():
    text = f"id,noise,good,note\n007,1,{EXACT},=1+1\n008,2,2.5,#N/A\n"
    Path("a.csv").write_text(text)
    names = ["a.csv", "b.xlsx", "c.xlsx", "d.parquet", "e.parquet", "f.xlsx", "g.tsv"]
    for before, after in itertools.pairwise(names):
        assert apply(before, "-o", after) == 0
    assert Path("g.tsv").read_text() == f"id\tgood\tnote\n007\t{EXACT}\t=1+1\n008\t2.5\t#N/A\n"
    assert [cell.data_type for cell in openpyxl.load_workbook("f.xlsx").active[2]] == list("sns")


def test_a_workbook_keeps_its_formats_and_other_sheets():
    book = openpyxl.Workbook()
    for row in [["noise", "good", "code"], [1, 0.5, 7], [2, 0.25, 8]]:
        book.active.append(row)
    book.active["C2"].number_format = "000"
    book.create_sheet("notes")["A1"] = "kept"
    book.save("in.xlsx")
    assert apply("in.xlsx", "-o", "out.xlsx") == 0
    book = openpyxl.load_workbook("out.xlsx")
    assert list(book.active.values) == [("good", "code"), (0.5, 7), (0.25, 8)]
    assert (book.active["B2"].number_format, book["notes"]["A1"].value) == ("000", "kept")


@pytest.mark.parametrize(
    ("given", "flags", "kept"),
    [
        ("gene,s1,s2\nnoise,1,2\ngood,3,4\n", ["--transpose"], "gene,s1,s2\ngood,3,4\n"),
        ("noise,good\nr1,1,2\nr2,3,4\n", [], "good\nr1,2\nr2,4\n"),
        ('"noise","good"\n1,"a"\n2,""\n3,"b\nc"\n', [], 'good\na\n""\n"b\nc"\n'),
        ("noise,good,c\n1,2,3\n* rough\nSource: X,,\n", [], "good,c\n2,3\n* rough\nSource: X,\n"),
    ],
)
def test_the_layout_is_kept(given, flags, kept, capsys):
    Path("in.csv").write_text(given)
    assert apply("in.csv", *flags) == 0
    assert capsys.readouterr().out == kept


def test_an_absent_selected_feature_is_an_error_and_nothing_is_written(capsys):
    Path("in.csv").write_text("noise,Good\n1,2\n")
    assert apply("in.csv", "-o", "out.csv") == 2
    assert "selected good; did you mean Good?" in capsys.readouterr().err
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("output", [[], ["-o", "out.csv"], ["-o", "out.parquet"]])
def test_nothing_is_written_if_a_late_row_is_ragged(output, capsys):
    Path("in.csv").write_text("noise,good\n" + "1,2.5\n" * 20_000 + "3,4,5\n1,2.5\n")
    assert apply("in.csv", *output) == 2
    said = capsys.readouterr()
    assert "line 20002 has 3 cells" in said.err
    assert (said.out, list(Path().glob("out*"))) == ("", [])


def test_notes_outlive_their_column_in_a_workbook():
    book = openpyxl.Workbook()
    for row in [["Survey"], ["noise", "good", "code"], [1, 0.5, 7], [2, 0.25, 8], ["* rounded"]]:
        book.active.append(row)
    book.save("in.xlsx")
    assert apply("in.xlsx", "-o", "out.xlsx") == 0
    first, *_ = zip(*openpyxl.load_workbook("out.xlsx").active.values, strict=True)
    assert first == ("Survey", "good", 0.5, 0.25, "* rounded")


def test_notes_that_parquet_has_no_place_for_are_said(capsys):
    Path("in.csv").write_text("noise,good\n1,2\n3,4\nSource: ONS,\n")
    assert apply("in.csv", "-o", "out.parquet") == 0
    assert pl.read_parquet("out.parquet").rows() == [(2,), (4,)]
    assert "skipped line 4" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_named_encoding_writes_its_mark_only_once(encoding, capsysbinary):
    Path("in.csv").write_bytes(TABLE.encode(encoding.replace("-sig", "").replace("16", "16-le")))
    assert apply("in.csv", "--encoding", encoding) == 0
    assert capsysbinary.readouterr().out.decode(encoding) == KEPT


@pytest.mark.parametrize("name", ["iris.lgt", "iris.pl", "IRIS.LOGTALK.gz"])
def test_a_logtalk_dataset_is_refused(name, capsys):
    assert apply(name) == 2
    assert "Logtalk dataset" in capsys.readouterr().err


def test_the_input_is_never_replaced(capsys):
    Path("in.csv").write_text("noise,good\n1,2\n")
    assert apply("in.csv", "-o", "./in.csv") == 2
    assert "would replace the input" in capsys.readouterr().err
    assert Path("in.csv").read_text() == "noise,good\n1,2\n"


def test_codes_with_a_point_keep_their_leading_zeros():
    Path("in.csv").write_text("good,diagnosis\n0.5,008.45\n0.25,250.1\n")
    assert apply("in.csv", "-o", "out.parquet") == 0
    assert pl.read_parquet("out.parquet").rows() == [(0.5, "008.45"), (0.25, "250.1")]


def test_copying_reports_its_progress(capsys):
    Path("in.csv").write_text("noise,good\n1,2\n3,4\n")
    steps = []
    with progress.observed(lambda *step: steps.append(step)):
        assert apply("in.csv") == 0
    assert (steps[0], steps[-1]) == (("Copying", 1, 3), ("Copying", 3, 3))
