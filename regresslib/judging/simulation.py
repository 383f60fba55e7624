"""Bias and variance, measured by refitting on many fresh samples (lesson 06)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..display import Table
from ..progress import progress
from ..results import Result
from ..words import N_, _


@dataclass(frozen=True, repr=False, eq=False)
class ErrorParts(Result):
    """Mean squared errors over all points and samples."""

    fits: Array  # a row of predictions for each sample
    bias2: float
    variance: float
    noise: float
    train_error: float
    test_error: float  # measured on fresh noise, and not computed from the three parts

    @property
    def total(self) -> float:
        return self.bias2 + self.variance + self.noise

    def table(self) -> Table:
        rows = [
            (_("bias²"), self.bias2),
            (_("variance"), self.variance),
            (_("noise"), self.noise),
            (_("sum of the three"), self.total),
            (_("measured test error"), self.test_error),
            (_("training error"), self.train_error),
        ]
        return Table(
            ["", _("mean square")], rows, _("Over {count} samples").format(count=len(self.fits))
        )


def bias_variance(
    fit: Callable[[Array], ArrayLike],
    truth: ArrayLike,
    noise_sd: float,
    *,
    samples: int = 200,
    seed: int = 0,
) -> ErrorParts:
    """Split a method's error at fixed x into bias² + variance + noise.

    Each sample is y = truth + fresh Gaussian noise; `fit(y)` returns predictions at the same x.

    >>> parts = bias_variance(lambda y: [0, 0], truth=[3, 3], noise_sd=2)
    >>> parts.bias2, parts.variance, parts.noise
    (9.0, 0.0, 4.0)
    """
    truth = checks.vector(truth, np.size(truth), "truth")
    noise_sd = checks.setting(noise_sd, "noise_sd", zero=True)
    shape = (2, checks.count(samples, "samples", 2), len(truth))
    train, test = truth + noise_sd * np.random.default_rng(seed).standard_normal(shape)
    fits = np.empty_like(train)
    for i in progress(range(len(train)), N_("Refitting")):
        fits[i] = checks.vector(fit(train[i].copy()), len(truth), "the result of fit")
    return ErrorParts(
        fits=fits,
        bias2=float(np.mean((fits.mean(axis=0) - truth) ** 2)),
        variance=float(fits.var(axis=0).mean()),
        noise=noise_sd**2,
        train_error=float(np.mean((train - fits) ** 2)),
        test_error=float(np.mean((test - fits) ** 2)),
    )
