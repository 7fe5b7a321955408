"""The tables on which the criteria are timed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MADELON = Path(__file__).parent.parent / "fixtures/criteria/data/madelon.csv.gz"


class Shape(NamedTuple):
    make: Callable[[np.random.Generator, int, int], tuple[Any, np.ndarray]]
    rows: int
    columns: int
    k: int = 20


def _classes(random: np.random.Generator, X: np.ndarray, count: int = 2) -> np.ndarray:
    """Classes of even size, decided by ten of the columns and by noise."""
    signal = X[:, random.choice(X.shape[1], 10, replace=False)] @ random.uniform(0.5, 1, 10)
    signal = signal + random.normal(0, signal.std() / 2, len(X))
    return (signal.argsort().argsort() * count // len(X)).astype(np.int32)


def _floats(random: np.random.Generator, rows: int, columns: int) -> tuple[Any, np.ndarray]:
    X = random.normal(size=(rows, columns))
    return X, _classes(random, X)


def _levels(levels: int, classes: int = 2) -> Callable[..., tuple[Any, np.ndarray]]:
    def make(random: np.random.Generator, rows: int, columns: int) -> tuple[Any, np.ndarray]:
        X = random.integers(levels, size=(rows, columns), dtype=np.int32)
        return X, _classes(random, X, classes)

    return make


def _mixed(random: np.random.Generator, rows: int, columns: int) -> tuple[Any, np.ndarray]:
    """Floats, small integers, booleans and factors, in turn."""
    X, y = _floats(random, rows, columns)
    kinds = [
        lambda x: x,
        lambda x: np.digitize(x, [-1, -0.3, 0.3, 1]).astype(np.int32),
        lambda x: x > 0.5,
        lambda x: pd.Categorical.from_codes(
            np.digitize(x, np.linspace(-2, 2, 11)), [*"abcdefghijkl"]
        ),
    ]
    return pd.DataFrame({f"x{at}": kinds[at % 4](x) for at, x in enumerate(X.T)}), y


def _correlated(random: np.random.Generator, rows: int, columns: int) -> tuple[Any, np.ndarray]:
    """Noisy copies of ten factors, among which lazy minima prune little."""
    factors, y = _floats(random, rows, 10)
    noise = random.normal(0, 0.3, (rows, columns))
    return np.ascontiguousarray(factors[:, np.arange(columns) % 10] + noise), y


def _madelon(*_: object) -> tuple[Any, np.ndarray]:
    table = pd.read_csv(MADELON).to_numpy(np.int32)
    return np.ascontiguousarray(table[:, :-1]), table[:, -1].copy()


SHAPES = {
    "tall": Shape(_floats, 100_000, 200, k=30),
    "wide": Shape(_floats, 200, 20_000),
    "binary": Shape(_levels(2), 20_000, 2_000),
    "genotype": Shape(_levels(3), 3_000, 6_000),
    "many-levels": Shape(_levels(40, classes=12), 20_000, 300),
    "mixed": Shape(_mixed, 50_000, 400),
    "small": Shape(_floats, 600, 60, k=10),
    "madelon": Shape(_madelon, 2_000, 500),
    "correlated": Shape(_correlated, 10_000, 1_000),
}


def table(name: str, seed: int = 0, stretch: float = 1) -> tuple[Any, np.ndarray]:
    """`stretch` multiplies the rows and divides the columns, to try sizes that nobody tuned for."""
    shape = SHAPES[name]
    size = round(shape.rows * stretch), round(shape.columns / stretch)
    return shape.make(np.random.default_rng(seed), *size)
