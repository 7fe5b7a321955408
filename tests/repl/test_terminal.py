import os
import signal
import subprocess
import sys
import time

import pexpect
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import mrmr_logic as ml
from mrmr_logic.repl import Workspace
from mrmr_logic.repl.interrupts import interrupting_only
from mrmr_logic.repl.terminal import Names
from tests.commands import COMMAND, run
from tests.recorded import FIXTURES, LOGTALK, WINE

MODEL = LOGTALK / "exports" / "s007.pl"
READY = "\x1b[?2004h"  # A prompt switches bracketed paste on, once it is reading keys.
UP = "\x1b[A"


@pytest.fixture
def start(tmp_path):
    children = []

    def spawn(state=tmp_path):
        env = {**os.environ, "XDG_STATE_HOME": str(state), "TERM": "xterm"}
        env["PROMPT_TOOLKIT_NO_CPR"] = "1"
        arguments = [*COMMAND[1:], "repl", str(MODEL)]
        child = pexpect.spawn(COMMAND[0], arguments, env=env, encoding="utf-8", timeout=60)
        children.append(child)
        child.expect_exact(READY)
        child.expect_exact("?-")
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def ask(child, keys, expected):
    child.send(keys)
    child.expect_exact(expected)
    child.expect_exact(READY)


def leave(child, keys):
    child.send(keys)
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0


def test_a_conversation_with_several_lines_completion_and_errors(start):
    child = start()
    ask(child, "rank(F,\r1).\r", "F = grade.")
    ask(child, "rank(F.\r", "expected ) to close")
    child.send("occupied_c\t")
    child.expect_exact("ategories(")
    child.send("inc\t")
    child.expect_exact("ome")
    ask(child, ", N).\r", "N = 10.")
    ask(child, "check.\r", "The model is valid.")
    leave(child, "halt.\r")


def test_ctrl_c_drops_a_line_and_stops_a_query(start):
    child = start()
    ask(child, "rank(F,\r\x03", "Interrupted.")
    ask(child, "assert(n(0)), assert((n(X) :- n(Y), X is Y + 1)).\r", "true.")
    child.send("check, n(X).\r")
    child.expect_exact("The model is valid.")
    ask(child, "\x03", "Interrupted.")
    ask(child, "rank(F, 1).\r", "F = grade.")
    leave(child, "\x04")


def test_many_answers_wait_for_a_yes(start):
    child = start()
    query = "rank(_, A), rank(_, B), rank(_, C).\r"
    child.send(query)
    child.expect_exact("Print 176 more answers?")
    ask(child, "y", "A = 6, B = 6, C = 6.")
    child.send(query)
    child.expect_exact("Print 176 more answers?")
    child.send("n")
    child.expect_exact(READY)
    assert "A = 6" not in child.before
    leave(child, "halt.\r")


def test_history_outlives_the_process(start):
    child = start()
    ask(child, "rank(F,\r2).\r", "F = region.")
    leave(child, "\x04")
    child = start()
    child.send(UP)
    child.expect_exact("2).")
    ask(child, "\r", "F = region.")


def test_a_history_that_cannot_be_written_is_no_error(start, tmp_path):
    (tmp_path / "file").touch()
    child = start(tmp_path / "file")
    ask(child, "rank(F, 1).\r", "F = grade.")
    leave(child, "halt.\r")


def test_a_pipe_gets_each_answer_before_it_sends_the_next_query():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "repl"], text=True, **pipes) as child:
        print("X is 1 + 2.", file=child.stdin, flush=True)
        assert child.stdout.readline() == "X = 3.\n"


def test_ctrl_c_waits_for_an_import_to_end(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text(
        "import signal\nsignal.raise_signal(signal.SIGINT)\nwhole = 1"
    )
    monkeypatch.syspath_prepend(tmp_path)

    def work():
        __import__("slow")
        for _ in range(3000):
            time.sleep(0.01)

    with interrupting_only(work):
        signal.raise_signal(signal.SIGINT)  # outside the work, where it does nothing
        with pytest.raises(KeyboardInterrupt):
            work()
    assert sys.modules.pop("slow").whole


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("mutu", ["mutual_information("]),
        ("hal", ["halt"]),
        ("why(fla", ["why(flavanoids"]),
        ("why(od2", ["why('od280/od315_of_diluted_wines'"]),
        ("X = 'a', why('od280/", ["X = 'a', why('od280/od315_of_diluted_wines'"]),
        ("load(mod", ["load('models/"]),
        ("load('models/i", ["load('models/it\\'s.pl'"]),
    ],
)
def test_names_and_files_are_completed_with_their_quotes(tmp_path, monkeypatch, typed, completed):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "it's.pl").touch()
    monkeypatch.chdir(tmp_path)
    space = Workspace(None, {})
    space.use_data(ml.load_dataset(WINE))
    found = Names(space).get_completions(Document(typed), CompleteEvent())
    assert [typed[: each.start_position] + each.text for each in found] == completed


@pytest.mark.parametrize(
    ("name", "k", "datasets"), [("docs/repl.md", 4, []), ("README.md", 5, [WINE])]
)
def test_the_transcript_in_the_docs_is_real(tmp_path, name, k, datasets):
    blocks = (FIXTURES.parent / name).read_text(encoding="utf-8").split("```")[1::2]
    _, *turns = next(block for block in blocks if "\n?- " in block).split("\n?- ")
    queries, answers = zip(*(turn.split(".\n", 1) for turn in turns), strict=True)
    data = ml.load_dataset(WINE, target="class")
    ml.export_to_file(data, ml.learn(data, k=k), "selector", tmp_path / "wine.pl")
    typed = "".join(f"{query}.\n" for query in queries).replace("\n|", "\n")
    done = run("repl", tmp_path / "wine.pl", *datasets, input=typed, cwd=FIXTURES.parent)
    assert done.stdout.split("\n", 1 + len(datasets))[-1] == "".join(answers)
