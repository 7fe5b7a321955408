import io
import sys

import pytest

from mrmr_logic.cli import main
from mrmr_logic.terms import parse_terms, read_terms
from tests.recorded import LOGTALK

EXPORTS = sorted(LOGTALK.glob("exports/*"))
UNTIDY, TIDY = "f( 'a', X ).", "f(a,X).\n"


@pytest.fixture
def fmt(capsysbinary):
    def run(*arguments):
        status = main(["fmt", *map(str, arguments)])
        return status, *(stream.decode() for stream in capsysbinary.readouterr())

    return run


@pytest.fixture
def file(tmp_path):
    def write(text, name="f.pl"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def test_every_export_comes_back_byte_for_byte(fmt):
    assert len(EXPORTS) == 149
    assert fmt(*EXPORTS) == (0, b"".join(path.read_bytes() for path in EXPORTS).decode(), "")


def test_a_pretty_export_is_the_same_term_and_formats_back(fmt, file):
    for export in EXPORTS[::5]:
        pretty = file(fmt(export, "--pretty")[1])
        assert read_terms(pretty) == read_terms(export)
        assert fmt(pretty, "--pretty", "--check")[0] == 0
        assert fmt(pretty)[1].encode() == export.read_bytes()


def test_pretty_puts_one_item_on_a_line(fmt, file):
    assert fmt(file("s(m([a-1,(b:-c)|T],[],[o([k(1,2)])]))."), "--pretty")[1] == (
        "s(m(\n"
        "    [\n        a-1,\n        (b:-c)\n        | T\n    ],\n"
        "    [],\n"
        "    [\n        o([\n            k(1,2)\n        ])\n    ]\n"
        ")).\n"
    )


def test_comments_stay_where_they_are(fmt, file):
    text = "\n% head\n\n\n  a( 1 ).  % beside\n/* b */ b( 2, % inside\n  3 ). c. % last"
    expected = "% head\n\na(1). % beside\n/* b */\nb( 2, % inside\n  3 ).\nc. % last\n"
    assert fmt(file(text)) == (0, expected, "")


def test_a_script_keeps_its_first_line(fmt, file):
    line = "#!/usr/bin/env -S swipl -g 'main /* \n"
    assert fmt(file(f"{line}{UNTIDY}")) == (0, f"{line}{TIDY}", "")
    assert "f.pl:2:2: syntax error" in fmt(file(f"{TIDY}{line}"))[2]


def test_every_dataset_keeps_its_terms_and_formats_once_and_for_all(fmt, file):
    for dataset in LOGTALK.glob("datasets/*"):
        text = fmt(dataset)[1]
        assert parse_terms(text) == read_terms(dataset)
        assert fmt(file(text), "--check")[0] == 0


def test_a_files_own_operators_are_kept(fmt, file):
    assert fmt(file(":- op(700, xfx, in). in(a, b)."))[1] == ":-op(700,xfx,in).\na in b.\n"


def test_check_names_the_files_that_would_change(fmt, file):
    untidy, windows = file(UNTIDY), file("\ufeff" + TIDY.replace("\n", "\r\n"), "windows.pl")
    assert fmt(untidy, windows, "--check") == (1, f"{untidy}: not formatted\n", "")
    assert untidy.read_text() == UNTIDY


def test_write_goes_on_past_files_that_it_cannot_read_and_leaves_them(fmt, file, tmp_path):
    broken, untidy = file("a. f(.", "broken.pl"), file(UNTIDY)
    status, output, errors = fmt(broken, tmp_path / "absent.pl", untidy, "--write")
    assert (status, output) == (2, "")
    assert "broken.pl:1:6: syntax error" in errors
    assert "absent.pl: No such file" in errors
    assert (broken.read_text(), untidy.read_text()) == ("a. f(.", TIDY)


def test_a_full_disk_leaves_the_file_as_it_was(fmt, file, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    status, _, errors = fmt(file(UNTIDY), "--write")
    assert (status, "f.pl: No space left" in errors) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNTIDY]


def test_a_dash_is_standard_input(fmt, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(UNTIDY.encode())))
    assert fmt("-") == (0, TIDY, "")


def test_an_empty_file_stays_empty(fmt, file):
    assert fmt(file("")) == (0, "", "")


def test_a_comment_cannot_drive_the_terminal(fmt, file, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert fmt(file("% \x1b[2J\n"))[1] == "% \\x1b[2J\n"
