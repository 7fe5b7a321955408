"""Run real SWI-Prolog and GNU Prolog. A test that needs one is skipped where it is absent."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.recorded import FIXTURES

# Logtalk's operators, declared on top of each system's own.
PRELUDE = """
declare_operators :-
    open('operators.pl', read, In), repeat, read(In, Op),
    ( Op == end_of_file -> ! ; catch(Op, _, true), fail ).
each_term(Term, Goal) :-
    open('input.pl', read, In), open('output.txt', write, Out), set_output(Out), repeat,
    catch(read_term(In, Term, []), error(syntax_error(_), _), Term = unreadable),
    ( Term == end_of_file -> !, close(Out) ; once(Goal), nl, fail ).
"""
COMMANDS = {
    "swipl": ["-q", "-f", "none", "-g", "main", "-t", "halt", "program.pl"],
    "gprolog": ["--init-goal", "(consult('program.pl'), main -> halt ; halt(1))"],
}


def for_each_term(system, text, goal, program=""):
    """What `goal` prints on `system` for each `Term` that it reads from `text`, a line each.

    A clause with a syntax error is read as the atom `unreadable`.
    """
    if shutil.which(system) is None:
        pytest.skip(f"{system} is not installed")
    main = f"main :- declare_operators, each_term(Term, ({goal})).\n"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copyfile(FIXTURES / "terms" / "operators.pl", folder / "operators.pl")
        (folder / "input.pl").write_text(text, encoding="utf-8")
        (folder / "program.pl").write_text(PRELUDE + program + main, encoding="utf-8")
        subprocess.run(
            [system, *COMMANDS[system]],
            cwd=folder,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=120,
        )
        return (folder / "output.txt").read_text(encoding="utf-8").split("\n")[:-1]
