"""Run the command line as a user does, in a process of its own."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "mrmr_logic"]


def run(*arguments, **keywords):
    keywords = {"capture_output": True, "encoding": "utf-8", "timeout": 120, **keywords}
    return subprocess.run([*COMMAND, *map(str, arguments)], check=False, **keywords)
