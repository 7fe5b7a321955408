"""A program together with the facts that it is asked about."""

from collections.abc import Iterator, Mapping, Sequence

from ..terms import Atom, Compound, Place, PrologError, Term, Variable, place_of
from .clauses import Key, Rule, answer_variables, refusal
from .engine import RuleSet
from .operations import Source
from .patterns import Bindings
from .program import Program
from .values import Call, Row, Table, decode, encode

# What users' rules may spend on one question: enough to pass over every fact several times.
STEPS = 300_000
STEPS_PER_FACT = 10


class Session:
    r"""Asks a program, and remembers what it derived. One thread uses a session at a time.

    `sources` has a function for each `given` predicate, by name. It is called on demand with the
    `+` arguments, once for each set of them, and gives rows of the other arguments.

    >>> from mrmr_logic.terms import Integer, parse_clauses, read_term
    >>> program = Program().extended(parse_clauses(":- given(double(+, -)). n(1). n(2).", None))
    >>> session = Session(program, {"double": lambda n: [(Integer(2 * n.value),)]})
    >>> session.query(read_term(r"n(X), double(X, Y), \+ n(Y)"))
    [{'X': Integer(2), 'Y': Integer(4)}]
    """

    def __init__(self, program: Program, sources: Mapping[str, Source]) -> None:
        self._program = program
        self._sources = sources
        self._tables: dict[tuple[Key, Call], Table] = {}
        self._allowance = STEPS
        self._spent = 0

    def rows(self, name: str, arity: int) -> list[tuple[Term, ...]]:
        """All that is true of one predicate."""
        self._spent = 0
        try:
            return [tuple(map(decode, row)) for row in self.lookup((name, arity), (None,) * arity)]
        except RecursionError:
            raise _stopped("the rules or their terms are nested too deeply", None) from None

    def query(self, goal: Term) -> list[Bindings]:
        """Each distinct answer, as the values of the variables that do not start with `_`."""
        names = [name for name in answer_variables(goal) if not name.startswith("_")]
        clause = Compound(":-", (Compound("$query", tuple(map(Variable, names))), goal))
        asking = Session(self._program.with_terms([(clause, place_of(goal))]), self._sources)
        for (key, inputs), table in self._tables.items():
            if key[0] != "$query":
                asking._tables[key, inputs] = table
        asking._allowance = self._allowance
        rows = asking.rows("$query", len(names))
        self._tables, self._allowance = asking._tables, asking._allowance
        return [dict(zip(names, row, strict=True)) for row in rows]

    def lookup(self, key: Key, call: Call) -> Sequence[Row]:
        program = self._program
        compiled = None if key in program.given else program.compiled(key)
        if isinstance(compiled, Table):
            return compiled.select(call)
        # A user's plain rules are run only as far as they are asked; all else, whole and once.
        on_demand = isinstance(compiled, RuleSet) and key not in program.sealed
        inputs = call if on_demand else _inputs(call, program.modes[key])
        table = self._tables.get((key, inputs))
        if table is None:
            table = Table(compiled.ask(key, inputs, self) if compiled else self._given(key, inputs))
            self._tables[key, inputs] = table
        return table.rows if inputs == call else table.select(call)

    def spend(self, steps: int, rule: Rule) -> None:
        self._spent += steps
        if self._spent > self._allowance:
            message = (
                f"this rule was stopped after {self._allowance:,} steps: "
                "it may never end, or it joins too many facts"
            )
            raise _stopped(message, rule.place)

    def _given(self, key: Key, inputs: Call) -> Iterator[Row]:
        if key[0] not in self._sources:
            raise refusal("given", Atom(key[0]), f"nothing supplies the facts of {key[0]}", None)
        known = [decode(value) for value in inputs if value is not None]
        for number, found in enumerate(self._sources[key[0]](*known)):
            # A first row earns nothing: else a rule could feed on a function such as `double`.
            self._allowance += STEPS_PER_FACT if number else 0
            outputs = map(encode, found)
            yield tuple([next(outputs) if value is None else value for value in inputs])


def _inputs(call: Call, modes: str) -> Call:
    return tuple([value if mode == "+" else None for value, mode in zip(call, modes, strict=True)])


def _stopped(message: str, place: Place | None) -> PrologError:
    return PrologError(Compound("resource_error", (Atom("rules"),)), message, place)
