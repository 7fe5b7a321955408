"""The recorded calls of `learn` that stop at a check which the rules make."""

from mrmr_logic import rules
from mrmr_logic.terms import Compound, PrologError, read_term, read_terms
from tests.recorded import LOGTALK, cases

ERRORS = [case for case in cases("logtalk/learn.jsonl") if "error" in case]


def first_error(case):
    """Logtalk's checks 1, 2, 5, 6 and 7, in order. Those between them look at the rows."""
    options = read_term(case["options"])
    terms = read_terms(LOGTALK / "datasets" / f"{case['dataset']}.lgt")

    def facts(name):
        return [term for term in terms if isinstance(term, Compound) and term.name == name]

    declarations = facts("attribute_values")
    try:
        rules.check_options(options)
        rules.check_feature_names(declarations)
        rules.check_example_count(next(iter(facts("example_count")), None), len(facts("example")))
        rules.check_declarations(declarations)
        rules.check_named_features(options, [each.args[0] for each in declarations])
    except PrologError as error:
        return error
    return None
