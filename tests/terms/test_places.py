from random import Random

import pytest

from mrmr_logic.terms import Atom, Compound, Place, parse_terms, place_of, read_term
from mrmr_logic.terms.types import children
from tests.terms import generated

TEXT = """\
a.
model([f1-0.5, 'é,b' - -2,
    f3-bins(10), g(x, [y]) | [z|Tail]], - one, (p, q)).
"""


@pytest.mark.parametrize(
    ("path", "start"),
    [
        ((), "model("),
        ((0,), "[f1"),
        ((0, 0, 1), "0.5"),
        ((0, 1), "'é,b'"),
        ((0, 1, 1), "-2"),
        ((0, 2, 0), "f3"),
        ((0, 2, 1, 0), "10"),
        ((0, 3, 1, 0), "y"),
        ((0, 4), "z"),
        ((0, 5), "Tail"),
        ((1, 0), "one"),
        ((2, 1), "q"),
    ],
)
def test_a_path_leads_to_the_text_of_its_subterm(path, start):
    file, line, column = place_of(parse_terms(TEXT, "f.pl")[1], path)
    assert file == "f.pl"
    assert TEXT.split("\n")[line - 1][column - 1 :].startswith(start)


def test_an_inner_list_knows_its_own_place():
    assert place_of(parse_terms(TEXT)[1].args[0], (2,)) == Place(None, 3, 5)


def test_places_hold_beyond_the_first_run():
    text = str([f"f{index}" for index in range(3000)])
    assert place_of(read_term(text), (2500,)).column == text.index("'f2500'") + 1


def test_a_term_that_was_not_read_has_no_place():
    assert place_of(Compound("f", (Atom("a"),)), (0,)) is None


def test_every_leaf_of_a_random_term_is_found():
    random = Random(3)
    for _ in range(500):
        text = str(Compound("f", (generated.term(random),)))
        leaf = whole = read_term(text)
        path = []
        while inside := children(leaf):
            path.append(random.randrange(len(inside)))
            leaf = inside[path[-1]]
        assert text[place_of(whole, path).column - 1 :].lstrip("(").startswith(str(leaf)), text
