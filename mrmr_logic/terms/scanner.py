"""Cut a text into tokens, and feed them to Lark's parser one clause at a time.

Lark's own lexers cannot follow an operator table that changes as the file is read. This one matches
the grammar's terminals, and lets the parser's state say which of them may come next.
"""

import re
from typing import Any

from .builder import DEEPEST, Piece, Run, too_deep
from .causes import Fault, explained
from .characters import classified
from .literals import Items, LiteralError, Literals, NotPlainError, split_run
from .operators import STANDARD, Operator, Operators
from .source import Source
from .syntax import is_taken, parser, pattern
from .types import Term

_LITERALS = ("NAME", "QUOTED", "VARIABLE", "NUMBER", "STRING", "CODES")
_OPENERS = ("FUNCTOR", "OPEN", "OPEN_LIST", "OPEN_CURLY")
_CLOSERS = ("CLOSE", "CLOSE_LIST", "CLOSE_CURLY")
_BEFORE_OPERAND = ("COMMENT", "END", *_LITERALS, *_OPENERS, *_CLOSERS)
_AFTER_OPERAND = ("COMMENT", "END", "COMMA", "BAR", "NAME", *_CLOSERS)
_SPACE = re.compile(r"\s*+", re.ASCII)

Span = tuple[int, int]


class Scanner:
    """One reading of a text. `met_comment` says whether the last clause had one inside."""

    def __init__(self, source: Source, *, takes_runs: bool = True) -> None:
        self.source = source
        self.position = 0
        self.met_comment = False
        self._classes = classified(source.text)
        self._runs_from = 0 if takes_runs else len(source.text)
        self._opened: list[Piece] = []
        self._literals = Literals()
        self._before_operand = pattern(*_BEFORE_OPERAND).match
        self._after_operand = pattern(*_AFTER_OPERAND).match
        self._comment = pattern("COMMENT").match
        self._run = pattern("RUN").match
        self.use(STANDARD)

    def use(self, operators: Operators) -> None:
        self.operators = operators
        self._items = Items(self._literals, operators)

    def pass_layout(self) -> list[Span]:
        """Go to the next token, and return the comments on the way."""
        comments, self.position = self._layout(self.position)
        return comments

    def has_ended(self) -> bool:
        return self._layout(self.position)[1] == len(self._classes)

    def clause(self, *, needs_dot: bool = True) -> Term:
        state: Any = parser().parse_interactive("").parser_state
        actions, states, feed = state.parse_conf.states, state.state_stack, state.feed_token
        opened = self._opened
        token, self.met_comment = None, False
        while token is None or token.type != "END":
            last, expected, end = token, actions[states[-1]], self.position
            token = self._token(expected)
            if token is None and not needs_dot and self.has_ended():
                token = Piece("END", "", self.position, self.source)
            if token is None or not is_taken(token, feed):
                fault = Fault(end, last, opened, follows_operand="NAME" not in expected)
                raise explained(self.source, self._classes, fault, self._layout(end)[1])
            if token.type in _OPENERS:
                opened.append(token)
                if len(opened) > DEEPEST:
                    raise too_deep(self.source, token.start)
            elif token.type in _CLOSERS:
                opened.pop()
        term: Term = feed(Piece("$END", "", self.position, self.source), is_end=True).value
        return term

    def _layout(self, position: int) -> tuple[list[Span], int]:
        comments = []
        while comment := self._comment(self._classes, position):
            comments.append(comment.span("COMMENT"))
            position = comment.end()
        space: Any = _SPACE.match(self._classes, position)
        return comments, space.end()

    def _token(self, expected: dict[str, object]) -> Piece | None:
        if "RUN" in expected and self.position >= self._runs_from and (run := self._take_run()):
            return run
        follows_operand = "NAME" not in expected
        match = self._after_operand if follows_operand else self._before_operand
        found: Any = match(self._classes, self.position)
        while found and found.lastgroup == "COMMENT":
            self.position, self.met_comment = found.end(), True
            found = match(self._classes, self.position)
        if not found:
            return None
        kind = found.lastgroup
        start, self.position = found.span(kind)
        value: Any = self.source.text[start : self.position]
        if kind == "NAME" and (operator := self._operator(value, follows_operand)):
            kind, value = operator.position, operator
        elif kind in _LITERALS:
            value = self._literal(value, start)
        elif kind == "FUNCTOR":
            value = self._literal(value[:-1], start).name
        return Piece(kind, value, start, self.source)

    def _literal(self, text: str, start: int) -> Any:
        try:
            return self._literals[text]
        except LiteralError as error:
            name, cause, offset = error.args
            raise self.source.error(name, cause, start + offset) from None

    def _operator(self, name: str, follows_operand: bool) -> Operator | None:
        prefix, infix, postfix = self.operators
        if not follows_operand:
            is_prefix = name in prefix and self._operand_follows() and not self._starts_pair(name)
            return prefix[name] if is_prefix else None
        if name in postfix and not (name in infix and self._operand_follows()):
            return postfix[name]
        return infix.get(name)

    def _operand_follows(self) -> bool:
        """None follows the minus in `f(-)` or in `- = a`, so there it is an atom."""
        found = self._term_start(self.position)
        if found is None:
            return False
        name = self.source.text[found.start() : found.end()]
        is_infix = name in self.operators.infix and name not in self.operators.prefix
        return not (is_infix and self._term_start(found.end()))

    def _starts_pair(self, name: str) -> bool:
        is_argument = self._opened and self._opened[-1].type in ("FUNCTOR", "OPEN_LIST")
        if not (is_argument and self.operators.is_key(name)):
            return False
        found = self._after_operand(self._classes, self._layout(self.position)[1])
        return found is not None and found[0] == "-"

    def _term_start(self, position: int) -> re.Match[str] | None:
        found = self._before_operand(self._classes, self._layout(position)[1])
        return found if found and found.lastgroup not in ("END", *_CLOSERS) else None

    def _take_run(self) -> Piece | None:
        found = self._run(self._classes, self.position)
        if not found:
            return None
        start, end = found.span("RUN")
        try:
            items = list(map(self._items.__getitem__, split_run(self.source.text[start:end])))
        except (NotPlainError, LiteralError):
            self._runs_from = end
            return None
        self.position = end
        return Piece("RUN", (items, Run(start, end, len(items))), start, self.source)
