"""Random tables of categories, of the shapes that lead to each counting kernel."""

import numpy as np
from hypothesis import strategies as st

from mrmr_logic.engine.bins import CATEGORICAL
from mrmr_logic.engine.codes import Codes
from mrmr_logic.engine.columns import Columns
from mrmr_logic.engine.discretize import Job, discretize
from mrmr_logic.engine.groups import Variable
from mrmr_logic.engine.local import LocalEngine

LEVELS = [1, 2, 3, 5, 10, 17, 40, 64, 65, 200, 1000]


@st.composite
def categories(draw, rows=(2, 7, 65, 300, 700), widths=(1, 3, 9, 70, 150)):
    """A matrix and its classes. Some columns tell of the classes, and some copy others."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    height, width = draw(st.sampled_from(rows)), draw(st.sampled_from(widths))
    levels = random.choice(draw(st.lists(st.sampled_from(LEVELS), min_size=1, max_size=3)), width)
    y = random.integers(draw(st.sampled_from([2, 3, 12])), size=height)
    noise = random.integers(levels, size=(height, width))
    X = np.where(random.random((height, width)) < random.random(width) ** 3, y[:, None], noise)
    X %= levels
    X[:, -1] = levels[0] - 1 - X[:, 0]
    return X, y


def engine_of(X, y, threads=1):
    codes = Codes(X.shape[1], len(X))
    discretize(Job(Columns(X), codes, np.arange(X.shape[1]), threads), CATEGORICAL)
    return LocalEngine(codes, Variable(y.astype(np.uint8), int(y.max()) + 1), threads)
