"""Where one entry ends: at a dot that ends a line, even inside an open bracket or quote."""

import re
from collections.abc import Iterable, Iterator

from ..terms.characters import classified
from ..terms.syntax import pattern

# Only a line that has this can end an entry, so a long one is not scanned again at each line.
_POSSIBLE_END = re.compile(r"\.\s*(?:$|%|/\*)|\*/")


def is_complete(text: str) -> bool:
    """Whether the text, less its comments, is blank or ends with a dot.

    >>> is_complete("f(a. % note"), is_complete("f(a, % A note.")
    (True, False)
    """
    opaque = pattern("COMMENT", "QUOTED", "STRING", "CODES", "NUMBER")
    code = opaque.sub(lambda found: "x" * (found.lastgroup != "COMMENT"), classified(text)).strip()
    is_in_comment = "/*" in re.split("['\"`]", code, maxsplit=1)[0]
    return not code or (code.endswith(".") and not is_in_comment)


def entries(lines: Iterable[str]) -> Iterator[str]:
    r"""Each entry as soon as its last line has come. The last may do without its dot.

    >>> list(entries(["a,\n", "b.\n", "\n", "c"]))
    ['a,\nb.\n', 'c .']
    """
    pending: list[str] = []
    for line in lines:
        if pending or line.strip():
            pending.append(line)
        if _POSSIBLE_END.search(line) and is_complete("".join(pending)):
            yield "".join(pending)
            pending = []
    if not is_complete(rest := "".join(pending).rstrip()):
        yield f"{rest} ." if is_complete(f"{rest} .") else f"{rest}\n."
