import json
import os
import resource
import signal
import subprocess
import time

import numpy as np
import pandas as pd
import pytest

import mrmr_logic as ml
from mrmr_logic.cli import main
from tests.commands import COMMAND, run
from tests.recorded import LOGTALK, WINE


def learn(capsys, *arguments):
    status = main(["learn", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_it_prints_a_table_and_exports_a_model_that_checks(tmp_path):
    learned = run("learn", WINE, "--target", "class", "-k", 5, "-o", tmp_path / "wine.pl")
    headline, header, first, *rest = learned.stdout.splitlines()
    assert headline == "mRMR selected 5 of 13 features, using 178 of 178 rows"
    assert header.split() == ["rank", "feature", "relevance", "redundancy", "MID"]
    assert (first.split()[:2], len(rest)) == (["1", "flavanoids"], 4)
    assert run("check", tmp_path / "wine.pl").returncode == 0


@pytest.fixture
def passengers(tmp_path):
    random = np.random.default_rng(0)
    survived = random.integers(2, size=90)
    pd.DataFrame(
        {
            "PassengerId": np.arange(90),
            "Name": [f"Name {row}" for row in range(90)],
            "Sex\x1b[31m": np.where(survived ^ (random.random(90) < 0.1), "f", "m"),
            "Age": np.where(random.random(90) < 0.1, np.nan, random.integers(1, 70, 90)),
            "Fare": np.where(np.arange(90) < 12, np.arange(90) - 0.0, 999),
            "Survived": survived,
        }
    ).to_csv(tmp_path / "passengers.csv", index=False)
    return tmp_path / "passengers.csv"


def test_it_says_what_it_decided_and_marks_a_pick_that_chance_explains(passengers, capsys):
    status, out, err = learn(capsys, passengers)
    assert status == 0
    assert "Target: Survived (the last column" in err
    assert "Left out: PassengerId (an identifier; --keep PassengerId overrides)" in err
    assert "Left out: Name (too many distinct labels" in err
    assert "try --bins 3" in err
    marked = {line.split()[1]: line.endswith("*") for line in out.splitlines()[2:5]}
    assert marked == {r"Sex\x1b[31m": False, "Age": True, "Fare": True}
    assert "\x1b" not in out + err


def test_json_has_the_selection_the_trace_and_what_was_left_out(passengers, capsys):
    result = json.loads(learn(capsys, passengers, "--json", "-k", 1)[1])
    assert result["selected"] == [step["feature"] for step in result["trace"]] == ["Sex\x1b[31m"]
    assert list(result["left_out"]) == ["PassengerId", "Name"]


@pytest.mark.parametrize("flags", [[], ["--missing", "category", "--bins", "3"]])
def test_a_converted_table_gives_the_same_export(passengers, tmp_path, capsys, flags):
    converted, first, second = (tmp_path / name for name in ("other.lgt", "first.pl", "second.pl"))
    assert main(["convert", str(passengers), "-o", str(converted), *flags]) == 0
    options = capsys.readouterr().out.strip() or "[]"
    learn(capsys, passengers, *flags, "-o", first)
    learn(capsys, converted, "--options", options, "-o", second)
    assert first.read_bytes() == second.read_bytes()
    assert ml.load_dataset(converted).example_count == 90


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "absent.csv: No such file or directory"),
        ([WINE, "--target", "clas"], "--target clas names no column; did you mean class?"),
        ([WINE, "-k", 0], "top_k(0)"),
        ([WINE, "--criterion", "jim3"], "did you mean"),
        ([WINE, "--forced", "alcohl"], "did you mean alcohol?"),
        ([WINE, "--options", "[discretization(equal_width(3)]"], "^"),
        ([WINE, "--threads", -1], "--threads -1"),
        ([WINE, "--target", "alcohol"], "--target-bins 5"),
        ([WINE, "-o", "/dev/full"], "/dev/full: No space left on device"),
        ([WINE, "-o", WINE], "would replace the input"),
        ([LOGTALK / "datasets" / "bad_key_unknown.lgt"], "ghost is not a declared feature"),
    ],
)
def test_unusable_input_is_named_with_status_2(arguments, cause, capsys):
    status, out, err = learn(capsys, *arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (tmp_path / "wine.pl").write_text("old")
    assert run("learn", WINE).returncode == 0  # The kernels are cached before files are limited.
    failed = run("learn", WINE, "-o", tmp_path / "wine.pl", preexec_fn=limit)
    assert failed.returncode == 2
    assert failed.stderr.endswith("wine.pl: File too large\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"wine.pl": "old"}


def test_a_closed_pipe_ends_it_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "learn", WINE], **pipes) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 141


@pytest.mark.parametrize("arguments", [["learn", WINE], ["--help"]])
def test_a_closed_standard_output_is_an_error(arguments):
    done = run(*arguments, preexec_fn=lambda: os.close(1))
    assert done.returncode == 2
    assert done.stderr.endswith("mrmr-logic: standard output: Bad file descriptor\n")


def test_with_standard_error_closed_the_notices_stay_out_of_the_result():
    done = run("learn", WINE, "--json", preexec_fn=lambda: os.close(2))
    assert json.loads(done.stdout)["rows"] == 178


def test_a_closed_standard_input_is_empty():
    closed = run("learn", "-", preexec_fn=lambda: os.close(0))
    assert (closed.returncode, closed.stderr) == (2, run("learn", "-", input="").stderr)


def test_an_interrupt_ends_it_quietly_while_it_waits_for_input(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    command = [*COMMAND, "learn", pipe]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process, pipe.open("w"):
        time.sleep(0.5)  # It has opened the pipe, and must get as far as reading it.
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
