"""The examples in the manual do what they show."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
EXAMPLE = re.compile(r"^```(console|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_session(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        ran = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1"},
            check=False,
        )
        output = re.sub(r"Compiling the kernels.*\n", "", ran.stdout)
        assert doctest.OutputChecker().check_output(shown, output, FLAGS), f"{command}\n{output}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for folder in ("fixtures", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in EXAMPLE.findall(page.read_text("utf-8")):
        if kind == "console":
            run_session(block)
            continue
        example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
        assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
        names = example.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
