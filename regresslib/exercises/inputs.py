"""Inputs to try an answer on: small ones to read, and general ones that luck cannot pass."""

import numpy as np
from numpy.random import Generator

from ..checks import Array


def arrays(*inputs: tuple) -> list[tuple]:
    """Inputs written with lists, as inputs of float arrays."""
    return [
        tuple(np.array(part, dtype=float) if isinstance(part, list) else part for part in given)
        for given in inputs
    ]


def table(rng: Generator, n: int | None = None, p: int | None = None) -> Array:
    """n × p numbers of both signs, unsorted. Each column has its own scale and its own centre.

    Unless they are given, n is 7 to 11 and p is 2 to 4. The numbers are short enough to retype.
    """
    n, p = n or int(rng.integers(7, 12)), p or int(rng.integers(2, 5))
    digits = rng.integers(1, 4, p)
    values = rng.normal(size=(n, p)) + rng.normal(size=(n, 1)) / 2 + rng.normal(size=p)
    return np.round(300 * values) / 10.0**digits


def column(rng: Generator, n: int | None = None) -> Array:
    """One such column."""
    return table(rng, n, 1)[:, 0]


def regression(rng: Generator, n: int | None = None, p: int | None = None) -> tuple[Array, Array]:
    """Such a table X, and an off-centre y that depends on it, with noise."""
    X = table(rng, n, p)
    signal = X / X.std(axis=0) @ rng.normal(0, 2, X.shape[1])
    return X, np.round(signal + rng.normal(rng.normal(0, 5), 1, len(X)), 2)


def positive(rng: Generator, low: float = 0.1, high: float = 10) -> float:
    """A setting such as λ or k, spread evenly on a log scale."""
    return float(f"{np.exp(rng.uniform(np.log(low), np.log(high))):.2g}")
