"""What each rule of the grammar builds, as the parser reduces it."""

from typing import Any, NamedTuple

from .errors import PrologError
from .operators import CLAUSE_PRIORITY, STANDARD, Operator
from .source import Source
from .types import NIL, Atom, Compound, List

DEEPEST = 10_000
_LIST_CELLS = ("[|]", ".")  # SWI-Prolog's name, and the standard's.


class Piece:
    """A token, or a term built from tokens. Lark asks only for the `type` of a token."""

    __slots__ = ("depth", "priority", "source", "start", "type", "value")

    def __init__(self, kind: str, value: Any, start: int, source: Source) -> None:
        self.type = kind
        self.value = value
        self.start = start
        self.source = source
        self.depth = self.priority = 0


class Run(NamedTuple):
    start: int
    end: int
    size: int


class Origin(NamedTuple):
    """Where a compound or a list was read, and where each child or run of children starts."""

    source: Source
    start: int
    parts: list[int | Run]


def too_deep(source: Source, offset: int) -> PrologError:
    cause = f"this term is past the limit of {DEEPEST:,} nested terms or operators in a row"
    return source.error("nesting_too_deep", cause, offset)


class Builder:
    """Lark calls the method that a rule names. A chain is a list of operands and operators."""

    def clause(self, pieces: list[Piece]) -> Piece:
        return pieces[0]

    def term(self, pieces: list[list[Piece]]) -> Piece:
        return _resolved(pieces[0])

    def single(self, pieces: list[Piece]) -> list[Piece]:
        return pieces

    def extended(self, pieces: list[Any]) -> list[Piece]:
        return _lengthened(pieces[0], pieces[1:])

    def continued(self, pieces: list[Any]) -> list[Piece]:
        chain, infix, prefixes, operand = pieces
        return _lengthened(chain, [infix, *prefixes, operand])

    def joined(self, pieces: list[Any]) -> list[Piece]:
        chain, separator, more = pieces
        separator.value = STANDARD.infix[separator.value]
        return _lengthened(chain, [separator, *more])

    def first_argument(self, pieces: list[Any]) -> list[Piece]:
        return [_argument(pieces[0])]

    def next_argument(self, pieces: list[Any]) -> list[Piece]:
        arguments: list[Piece] = pieces[0]
        arguments.append(_argument(pieces[2]))
        return arguments

    def compound(self, pieces: list[Any]) -> Piece:
        functor, arguments = pieces[0], pieces[1] if len(pieces) == 3 else []
        return _nested(functor.value, functor, arguments)

    def proper_list(self, pieces: list[Any]) -> Piece:
        return _nested(None, pieces[0], pieces[1]) if len(pieces) == 3 else _leaf(NIL, pieces[0])

    def partial_list(self, pieces: list[Any]) -> Piece:
        opener, items, _, tail, _ = pieces
        return _with_tail(_nested(None, opener, [*items, _resolved(tail)]))

    def curly(self, pieces: list[Piece]) -> Piece:
        opener, *inside, _ = pieces
        return _nested("{}", opener, inside) if inside else _leaf(Atom("{}"), opener)

    def bracketed(self, pieces: list[Piece]) -> Piece:
        opener, inside, _ = pieces
        inside.start, inside.priority = opener.start, 0
        return inside


def _leaf(term: Any, opener: Piece) -> Piece:
    return Piece("", term, opener.start, opener.source)


def _lengthened(chain: list[Piece], more: list[Piece]) -> list[Piece]:
    chain += more
    if len(chain) > 2 * DEEPEST + 1:
        raise too_deep(chain[0].source, chain[0].start)
    return chain


def _argument(chain_or_run: list[Piece] | Piece) -> Piece:
    return _resolved(chain_or_run) if isinstance(chain_or_run, list) else chain_or_run


def _nested(name: str | None, first: Piece, inside: list[Piece]) -> Piece:
    """A compound, or with no name a list."""
    terms: list[Any] = []
    parts: list[int | Run] = []
    depth = 0
    for piece in inside:
        if piece.type == "RUN":
            items, run = piece.value
            terms += items
            parts.append(run)
        else:
            terms.append(piece.value)
            parts.append(piece.start)
        if piece.depth > depth:
            depth = piece.depth
    if depth >= DEEPEST:
        raise too_deep(first.source, first.start)
    is_cell = name in _LIST_CELLS and len(terms) == 2
    term = List(tuple(terms)) if name is None or is_cell else Compound(name, tuple(terms))
    object.__setattr__(term, "_origin", Origin(first.source, first.start, parts))
    built = Piece("", term, first.start, first.source)
    built.depth = depth + 1
    return _with_tail(built) if is_cell else built


def _with_tail(built: Piece) -> Piece:
    """Make the last item of a list its tail. A tail that is itself a list is taken in."""
    *items, tail = built.value.items
    origin = built.value._origin
    if isinstance(tail, List):
        if inner := getattr(tail, "_origin", None):
            origin.parts[-1:] = inner.parts
        built.value = List((*items, *tail.items), tail.tail)
    else:
        built.value = List(tuple(items), None if tail is NIL else tail)
    object.__setattr__(built.value, "_origin", origin)
    return built


def _resolved(chain: list[Piece]) -> Piece:
    """The term that a chain spells, by the priorities of its operators."""
    if len(chain) == 1:
        return chain[0]
    operands: list[Piece] = []
    waiting: list[Piece] = []
    for piece in chain:
        operator = piece.value
        if type(operator) is not Operator:
            operands.append(piece)
            continue
        while waiting and waiting[-1].value.priority <= operator.left:
            _apply(waiting.pop(), operands)
        if operator.priority > (waiting[-1].value.right if waiting else CLAUSE_PRIORITY):
            raise _clash(waiting[-1].value, piece)
        if operator.position == "POSTFIX":
            _apply(piece, operands)
        else:
            waiting.append(piece)
    while waiting:
        _apply(waiting.pop(), operands)
    return operands[0]


def _apply(token: Piece, operands: list[Piece]) -> None:
    operator = token.value
    count = 2 if operator.position == "INFIX" else 1
    inside = operands[-count:]
    first = token if operator.position == "PREFIX" else inside[0]
    if first is not token and first.priority > operator.left:
        raise _clash(first.value, token)
    built = _nested(operator.name, first, inside)
    built.priority = operator.priority
    operands[-count:] = [built]


def _clash(earlier: Operator | Compound, token: Piece) -> PrologError:
    cause = f"the priorities of {earlier.name} and {token.value.name} clash; add brackets"
    return token.source.error("operator_clash", cause, token.start)
