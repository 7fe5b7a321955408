"""Terms with variables in them: the patterns that rules match and build."""

from ..terms import NIL, Compound, List, Term, Variable, children

Bindings = dict[str, Term]


def variables(*terms: Term) -> list[str]:
    """The name of each occurrence of a variable, from left to right."""
    names = []
    for term in terms:
        if isinstance(term, Variable):
            names.append(term.name)
        elif isinstance(term, (Compound, List)):
            names += variables(*children(term))
    return names


def build(pattern: Term, bindings: Bindings) -> Term:
    """The pattern with each variable replaced by its value."""
    if isinstance(pattern, Variable):
        return bindings[pattern.name]
    if isinstance(pattern, Compound):
        return Compound(pattern.name, tuple([build(each, bindings) for each in pattern.args]))
    if isinstance(pattern, List):
        items = tuple([build(each, bindings) for each in pattern.items])
        return _joined(items, build(pattern.tail or NIL, bindings))
    return pattern


def match(pattern: Term, term: Term, bindings: Bindings) -> bool:
    """Whether the term fits the pattern, whose free variables are bound on the way.

    A variable inside `term` is data, like any other constant.
    """
    if isinstance(pattern, Variable):
        bound = bindings.setdefault(pattern.name, term)
        return bound is term or bound == term
    if isinstance(pattern, Compound):
        if not isinstance(term, Compound) or term.name != pattern.name:
            return False
        return match_all(pattern.args, term.args, bindings)
    if isinstance(pattern, List):
        if not isinstance(term, List):
            return False
        if pattern.tail is None:
            return term.tail is None and match_all(pattern.items, term.items, bindings)
        first, rest = term.items[: len(pattern.items)], term.items[len(pattern.items) :]
        tail = _joined(rest, term.tail or NIL)
        return match_all((*pattern.items, pattern.tail), (*first, tail), bindings)
    return pattern == term


def match_all(patterns: tuple[Term, ...], terms: tuple[Term, ...], bindings: Bindings) -> bool:
    if len(patterns) != len(terms):
        return False
    for pattern, term in zip(patterns, terms, strict=True):
        if not match(pattern, term, bindings):
            return False
    return True


def _joined(items: tuple[Term, ...], tail: Term) -> Term:
    if isinstance(tail, List):
        return List(items + tail.items, tail.tail)
    return List(items, None if tail == NIL else tail) if items else tail
