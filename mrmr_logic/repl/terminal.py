"""The prompt of a real terminal: editing, history and completion."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import create_confirm_session

from ..phrases import counted, printable
from ..rules.clauses import RESERVED
from ..terms import Atom
from .commands import COMMANDS
from .entries import is_complete
from .workspace import Workspace

_FILE_ARGUMENT = re.compile(r"\b(?:load|export|plot|diff)\(\s*('?)([^',()]*)$")
_LAST_NAME = re.compile(r"(?:'(?:[^'\\]|\\.)*'|[^'])*?('(?:[^'\\]|\\.)*|\w*)", re.DOTALL)


class Terminal:
    def __init__(self, space: Workspace) -> None:
        keys = KeyBindings()
        keys.add("enter", filter=~is_searching)(_enter)
        self._session: PromptSession[str] = PromptSession(
            "?- ",
            multiline=True,
            prompt_continuation="|  ",
            history=_history(),
            completer=Names(space),
            complete_while_typing=False,
            key_bindings=keys,
        )

    def read(self) -> str:
        # Here Ctrl-C is a key. The library's handler of the signal fails if two come at once.
        return self._session.prompt(handle_sigint=False)

    def wants_more(self, count: int) -> bool:
        question = create_confirm_session(f"% Print {counted(count, 'more answer')}?")
        return question.prompt(handle_sigint=False)


def _enter(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    if is_complete(buffer.text):
        buffer.validate_and_handle()
    else:
        buffer.newline(copy_margin=False)


class _SavedHistory(FileHistory):
    def store_string(self, string: str) -> None:
        # A full disk is no reason to lose the query.
        with contextlib.suppress(OSError, UnicodeError):
            super().store_string(string)


def _history() -> History:
    try:
        state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
        file = state / "mrmr-logic" / "history"
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.open("a+b").close()
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return _SavedHistory(file)


class Names(Completer):
    """Files where a command takes one, and elsewhere predicates and features."""

    def __init__(self, space: Workspace) -> None:
        self._space = space

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        text = document.current_line_before_cursor
        if found := _FILE_ARGUMENT.search(text):
            return _files(found[2], len(found[1]), event)
        typed = found[1] if (found := _LAST_NAME.fullmatch(text)) else ""
        keys = [*COMMANDS, *self._space.knowledge.program.predicates, *RESERVED]
        predicates = {f"{name}(" if arity else name for name, arity in keys if name.isidentifier()}
        features = (printable(str(name)) for name in self._space.names())
        return [
            Completion(name, -len(typed))
            for name in [*features, *sorted(predicates)]
            if name.lstrip("'").startswith(typed.lstrip("'"))
        ]


def _files(typed: str, quotes: int, event: CompleteEvent) -> Iterator[Completion]:
    """Each as a quoted atom, which is left open after a folder."""
    for each in PathCompleter(expanduser=True).get_completions(Document(typed), event):
        is_folder = each.display_text.endswith("/")
        # The space makes the writer quote any name.
        opened = printable(str(Atom(f"{typed}{each.text} "))).removesuffix(" '")
        ending = "/" if is_folder else "'"
        yield Completion(opened + ending, -len(typed) - quotes, printable(each.display_text))
