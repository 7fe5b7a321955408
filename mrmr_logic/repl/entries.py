"""Where one entry ends: at a dot that ends a line, even inside an open bracket or quote."""

import re
from collections.abc import Iterable, Iterator

from ..terms.characters import classified
from ..terms.syntax import pattern

# Only a line with this or `*/` can end an entry, so a long one is not scanned again at each line.
_POSSIBLE_END = re.compile(r"\.\s*(?:$|%|/\*)")


def is_complete(text: str) -> bool:
    """Whether the text, less its comments, is blank or ends with a dot.

    >>> is_complete("f(a. % note"), is_complete("f(a, % A note.")
    (True, False)
    """
    return _has_ended(_code(text))


def _has_ended(code: str | None) -> bool:
    return code is not None and (not code or code.endswith("."))


def _code(text: str) -> str | None:
    """The text without comments and with `x` for each literal, or None if a comment is open."""
    opaque = pattern("COMMENT", "QUOTED", "STRING", "CODES", "NUMBER")
    # An open comment takes the added end, which would otherwise be sought again from each `/*`.
    closed = f"{classified(text)}\n*/"
    code = opaque.sub(lambda found: "x" * (found.lastgroup != "COMMENT"), closed)
    if code.endswith("\n*/"):
        return code.removesuffix("*/").strip()
    is_in_quotes = re.search("['\"`]", code)
    return text.strip() if is_in_quotes else None


def entries(lines: Iterable[str]) -> Iterator[str]:
    r"""Each entry as soon as its last line has come. The last may do without its dot.

    >>> list(entries(["a,\n", "b.\n", "\n", "c"]))
    ['a,\nb.\n', 'c .']
    """
    pending: list[str] = []
    is_in_comment = False
    for line in lines:
        if pending or line.strip():
            pending.append(line)
        if "*/" in line or (not is_in_comment and _POSSIBLE_END.search(line)):
            code = _code("".join(pending))
            is_in_comment = code is None
            if _has_ended(code):
                yield "".join(pending)
                pending = []
    if not is_complete(rest := "".join(pending).rstrip()):
        yield f"{rest} ." if is_complete(f"{rest} .") else f"{rest}\n."
