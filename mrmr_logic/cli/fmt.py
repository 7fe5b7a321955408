"""`mrmr-logic fmt`: rewrite term files, and keep their comments."""

import argparse
import sys

from ..output import replacing
from ..phrases import printable
from ..terms import PrologError, decode, formatted, read_text
from .console import FINDING, FINE, UNUSABLE, complain, notify

EXAMPLES = """\
examples:
  mrmr-logic fmt model.pl --pretty       print a model with one item a line
  mrmr-logic fmt models/*.pl --check     name the files that would change
  mrmr-logic fmt models/*.pl --write     rewrite them in place
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a term file; - is standard input")
    parser.add_argument("--pretty", action="store_true", help="put each list item on its own line")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="exit with 1 if a file would change")
    mode.add_argument("--write", action="store_true", help="rewrite the files instead of printing")


def run(arguments: argparse.Namespace) -> int:
    return max(_format(file, arguments) for file in arguments.files)


def _format(file: str, arguments: argparse.Namespace) -> int:
    is_input = file == "-"
    name = "<stdin>" if is_input else file
    rewrites = arguments.write and not is_input
    try:
        text = decode(sys.stdin.buffer.read(), name) if is_input else read_text(file)
        result = formatted(text, name, pretty=arguments.pretty)
        if rewrites and result != text:
            with replacing(file) as draft:
                draft.write(result.encode())
            notify(f"{printable(name)}: rewritten")
    except (PrologError, OSError) as error:
        complain(error)
        return UNUSABLE
    if arguments.check and result != text:
        _print(f"{printable(name)}: not formatted\n")
        return FINDING
    if not (arguments.check or rewrites):
        _print(result)
    return FINE


def _print(text: str) -> None:
    """Terms are UTF-8 whatever the locale. Comments are verbatim, so a terminal gets escapes."""
    if sys.stdout.isatty():
        text = "\n".join(map(printable, text.expandtabs().split("\n")))
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
