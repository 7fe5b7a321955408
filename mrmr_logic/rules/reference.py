"""The rule reference, made from the rule files: `python -m mrmr_logic.rules.reference`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..terms import Atom, Clause, Compound, String, Term
from .operations import text_of
from .program import RULE_FILES, rule_file

INTRODUCTION = """\
# Rules

Each violation and each error in options or declarations comes from one of these rules. This page is
made from the files in `mrmr_logic/rules/dl/` by `python -m mrmr_logic.rules.reference`.
[Checking models](checking.md) says how to run the rules, and how to write your own.
"""
FIRST = ("shape", "diagnostics", "options", "features", "trace", "mid", "our_options")
FACT_FILES = {"vocabulary": "Model facts", "parts": "Facts about the term"}


class Entry(NamedTuple):
    """One clause of a rule. Only a rule's first clause has a statement."""

    rule: str
    statement: str
    message: Term


def entries(file: str) -> Iterator[Entry]:
    for clause in rule_file(file):
        match _head(clause):
            case Compound("violation" | "error", (Atom(rule), *_, message)):
                yield Entry(rule, _comment(clause), message)


def files() -> list[str]:
    return [*FIRST, *sorted({path.stem for path in RULE_FILES.glob("*.dl")} - set(FIRST))]


def page() -> str:
    sections = [INTRODUCTION, *filter(None, map(_rules, files())), *map(_facts, FACT_FILES)]
    return "\n".join(sections)


def _rules(file: str) -> str:
    rows: dict[str, list[str]] = {}
    for rule, statement, message in entries(file):
        row = rows.setdefault(rule, [statement])
        if isinstance(message, String):
            row.append(f"`{text_of(message).replace('!s}', '}')}`")
    lines = [(f"`{rule}`", row[0], "<br>".join(row[1:]) or "varies") for rule, row in rows.items()]
    head = ("rule", "what must hold", "message")
    return _section(f"{file}.dl", file, head, lines) if rows else ""


def _facts(file: str) -> str:
    lines = [
        (f"`{_signature(_head(clause))}`", comment)
        for clause in rule_file(file)
        if (comment := _comment(clause))
    ]
    return _section(FACT_FILES[file], file, ("fact", "meaning"), lines)


def _section(title: str, file: str, head: tuple[str, ...], lines: Sequence[tuple[str, ...]]) -> str:
    summary = _paragraphs(rule_file(file)[0])[0][1]
    rows = [head, ("---",) * len(head), *lines]
    table = "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in rows
    )
    return f"## {title}\n\n{summary}\n\n{table}"


def _head(clause: Clause) -> Term:
    match clause.term:
        case Compound(":-", (Compound("given", (head,)),)) | Compound(":-", (head, _)):
            return head
    return clause.term


def _signature(head: Term) -> str:
    return str(head).replace(",", ", ").replace("-", "")


def _comment(clause: Clause) -> str:
    """The comment that stands directly above a clause."""
    return "".join(text for last, text in _paragraphs(clause) if last == clause.place.line - 1)


def _paragraphs(clause: Clause) -> list[tuple[int, str]]:
    """The runs of comment lines before a clause, each with the number of its last line."""
    paragraphs: list[tuple[int, str]] = []
    for text, place in clause.comments:
        continues = paragraphs and paragraphs[-1][0] == place.line - 1
        before = paragraphs.pop()[1] if continues else ""
        paragraphs.append((place.line, f"{before} {text.lstrip('% ')}".strip()))
    return paragraphs


if __name__ == "__main__":
    print(page(), end="")
