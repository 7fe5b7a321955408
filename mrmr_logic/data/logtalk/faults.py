"""Logtalk's errors for the rows and cells of a dataset object."""

from ...terms import Atom, Compound, Place, PrologError, Term, Variable, abridged

_ARTICLES = {
    "atomic": "an atom or a number",
    "number": "a number",
    "pair": "a Feature-Value pair",
    "list(pair)": "a list of Feature-Value pairs",
}


def wrong_type(expected: Term, found: Term, role: str, place: Place | None) -> PrologError:
    unbound = isinstance(found, Variable)
    term = Atom("instantiation_error") if unbound else Compound("type_error", (expected, found))
    what = "a variable" if unbound else abridged(found)
    return PrologError(term, f"{role} must be {_ARTICLES[str(expected)]}, but is {what}", place)
