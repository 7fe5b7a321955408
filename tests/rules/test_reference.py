import re
from pathlib import Path

from mrmr_logic import rules
from mrmr_logic.model.checking import violations
from mrmr_logic.model.finding import parse_models
from mrmr_logic.rules import reference
from mrmr_logic.rules.operations import SLOT
from mrmr_logic.terms import PrologError, String, read_term
from tests.forgeries import FORGERIES, audited
from tests.recorded import cases
from tests.rules.models import BAD_OPTIONS, INVALID, UNREACHABLE, edited, model
from tests.rules.recorded_inputs import ERRORS, first_error

ENTRIES = [entry for file in reference.files() for entry in reference.entries(file)]


def test_the_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text("utf-8") == reference.page()


def test_every_rule_has_a_kebab_case_id_and_one_statement():
    stated = [entry.rule for entry in ENTRIES if entry.statement]
    assert sorted(stated) == sorted({entry.rule for entry in ENTRIES})
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)*", rule) for rule in stated)


def _violations():
    by_mutation = {
        c["mutation"]: c for c in cases("logtalk/check.jsonl.gz") if c["verdict"] != "valid"
    }
    for case in by_mutation.values():
        yield from violations(read_term(case["term"]))
    for _, *recipe in INVALID:
        yield from violations(model(*recipe))
    for _, *recipe in UNREACHABLE:
        yield from violations(parse_models(f"{edited(*recipe)}.")[0], strict=True)
    for _, forge, _ in FORGERIES:
        yield from audited(*forge())


def _error_messages():
    yield from (error.message for error in map(first_error, ERRORS) if error)
    for text, _, _ in BAD_OPTIONS:
        try:
            rules.check_options(read_term(text))
        except PrologError as error:
            yield error.message


def test_every_clause_of_every_rule_fires():
    found = list(_violations())
    errors = set(_error_messages())

    def fires(entry):
        own = {violation.message for violation in found if violation.rule == entry.rule}
        if not isinstance(entry.message, String):
            return bool(own)
        pattern = ".*".join(map(re.escape, SLOT.split(entry.message.text)[::3]))
        return any(re.fullmatch(pattern, message) for message in own or errors)

    assert [(entry.rule, entry.message) for entry in ENTRIES if not fires(entry)] == []
