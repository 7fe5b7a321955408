from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrmr_logic import terms
from mrmr_logic.terms import NIL, Atom, Compound, Float, Integer, List, String, read_term
from tests.terms import generated

NAMES = st.text() | st.sampled_from(generated.OPERATORS)
FUNCTORS = NAMES.filter(lambda name: name not in (".", "[|]"))
LEAVES = st.one_of(
    NAMES.map(Atom),
    st.integers().map(Integer),
    st.floats().map(Float),
    st.text().map(String),
    st.sampled_from([NIL, terms.Variable("X"), terms.Variable("_")]),
)


def nested(inner):
    several = st.lists(inner, min_size=1, max_size=3).map(tuple)
    return several.map(List) | st.builds(Compound, FUNCTORS, several)


@given(st.recursive(LEAVES, nested, max_leaves=8))
def test_writing_then_reading_gives_any_term_back(term):
    assert read_term(terms.write_term(term)) == term


def test_a_written_file_reads_back(tmp_path):
    random = Random(4)
    written = [generated.term(random) for _ in range(1500)]
    terms.write_terms(written, tmp_path / "copy.pl")
    assert terms.read_terms(tmp_path / "copy.pl") == written


@pytest.mark.parametrize("size", [255, 256, 257, 258, 513, 1001])
def test_a_long_list_is_written_whole(size):
    text = f"[{','.join(f'f{index}- -1' for index in range(size))},g(x),a]"
    assert str(read_term(text)) == text


def test_a_file_keeps_its_variable_names_and_its_own_operators(tmp_path):
    text = ":-op(700,xfx,in).\n:-op(0,xfy,^).\nX in [_Y,^(a,b),(in)-1].\n+ .\n"
    terms.write_terms(terms.parse_terms(text), tmp_path / "copy.pl")
    assert (tmp_path / "copy.pl").read_text() == text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "old.pl"
    path.write_text("old.\n")
    with pytest.raises(TypeError, match="expected a term, not str"):
        terms.write_terms([Atom("a"), "b"], path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old.\n"]


def test_abridged_text_is_short_and_printable():
    text = terms.abridged(Atom("\x1b[2J\u202e" * 1000))
    assert len(text) == 60
    assert text.isprintable()


def test_abridging_stops_before_the_end_of_a_long_list():
    assert terms.abridged(List((Atom("a"),) * 1000 + ("no term",))).endswith("...")


def test_a_python_list_of_terms_is_written_as_a_prolog_list():
    assert terms.write_term([Atom("A"), Atom("b")]) == "['A',b]"
    assert terms.write_term([]) == "[]"
    with pytest.raises(TypeError, match="expected a term, not str"):
        terms.write_term(["b"])
