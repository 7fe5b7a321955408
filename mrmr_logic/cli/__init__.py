"""The command line. Each command is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ..phrases import hint, on_command_line
from ..terms import PrologError
from .console import UNUSABLE, complain

COMMANDS = {
    "learn": "select features from a table or a Logtalk dataset",
    "check": "validate model files, and explain each fault",
    "show": "print a model as a table, as JSON or as a plot",
    "diff": "say how two models differ",
    "fmt": "rewrite term files as SWI-Prolog writes them",
    "apply": "drop from a table the features that a model passed over",
    "convert": "write a table as a Logtalk dataset object",
    "repl": "query models and datasets at a Prolog-style prompt",
}
EXAMPLES = """\
examples:
  mrmr-logic learn wine.csv --target class -k 5 -o wine.pl
  mrmr-logic check wine.pl --data wine.csv
  mrmr-logic learn --help

exit status: 0 fine, 1 a finding, 2 unusable input
"""
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the locale cannot spell
    outside = on_command_line.set(True)
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:
        _abandon_output()
        return PIPE_CLOSED
    except (PrologError, OSError, MemoryError) as error:
        complain(error)
        _abandon_output()
        return UNUSABLE
    finally:
        on_command_line.reset(outside)


def _run(argv: list[str]) -> int:
    try:
        arguments = _parse(argv)
        status: int = arguments.run(arguments)
        return status
    finally:
        sys.stdout.flush()


def _parse(argv: list[str]) -> argparse.Namespace:
    """Only the command that was asked for is imported, so that none waits on another's imports."""
    layout = argparse.RawDescriptionHelpFormatter
    if not argv or argv[0] not in COMMANDS:
        summaries = "".join(f"  {name:9}{summary}\n" for name, summary in COMMANDS.items())
        parser = argparse.ArgumentParser(
            "mrmr-logic",
            usage="%(prog)s COMMAND ...",
            description=f"commands:\n{summaries}",
            epilog=EXAMPLES,
            formatter_class=layout,
        )
        parser.add_argument("command", help=argparse.SUPPRESS)
        name = parser.parse_args(argv[:1] or ["--help"]).command
        parser.error(f"unknown command {name!r}{hint(name, COMMANDS)}")
    name, *rest = argv
    command = importlib.import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        f"mrmr-logic {name}",
        description=COMMANDS[name],
        epilog=command.EXAMPLES,
        formatter_class=layout,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    arguments, unknown = parser.parse_known_intermixed_args(rest)
    if unknown:
        flags = [word for word in parser.format_help().split() if word.startswith("--")]
        parser.error(f"unknown argument {unknown[0]!r}{hint(unknown[0], flags)}")
    return arguments


def _abandon_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
