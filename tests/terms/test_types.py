import copy
import pickle

import numpy as np
import pytest

from mrmr_logic.terms import NIL, make_list, order_key, read_term, to_python, to_term

DISTINCT = "[1, 1.0, '1', \"1\", 0, 0.0, -0.0, [], '[]', 'X', X, 1r2, 1.5NaN, f(a), [a], [a|b]]"


def test_terms_are_equal_only_when_identical():
    first, second = read_term(DISTINCT).items, read_term(DISTINCT).items
    for row, one in enumerate(first):
        assert [one == other for other in second] == [row == at for at in range(len(second))]
    assert len({*first, *second}) == len(first)


def test_terms_are_immutable():
    for term in read_term(DISTINCT).items:
        for field in term.__match_args__:
            with pytest.raises(AttributeError):
                setattr(term, field, None)
            with pytest.raises(AttributeError):
                delattr(term, field)


def test_terms_survive_pickling_and_copying():
    term = read_term(DISTINCT)
    assert pickle.loads(pickle.dumps(term)) == copy.deepcopy(term) == term
    assert pickle.loads(pickle.dumps(NIL)) is NIL


def test_numpy_values_become_plain_terms():
    values = [np.int8(1), np.float32(0.5), np.longdouble(2), np.True_, np.str_("a"), np.arange(2)]
    term = to_term(values)
    assert str(term) == "[1,0.5,2.0,true,a,[0,1]]"
    assert [type(to_python(item)) for item in term.items[:5]] == [int, float, float, str, str]


def test_a_value_without_a_term_is_refused():
    with pytest.raises(TypeError, match="NoneType has no Prolog term"):
        to_term(None)


def test_atomic_terms_sort_in_the_standard_order():
    ordered = read_term("[1.5NaN, -1, -0.0, 0.0, 0, 1r2, 1.0, 1, [], '', 'B', a, é, \"a\"]")
    backwards = ordered.items[::-1]
    assert make_list(sorted(backwards, key=order_key)) == ordered
