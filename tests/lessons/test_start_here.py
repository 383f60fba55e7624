"""The claims of "Start here"."""

import re

import numpy as np
import pytest

import regresslib as rl
from regresslib import explore

from .claims import claim
from .course import cells


@claim(
    "The miss on the old points falls all the way. The miss on new points falls to 0.030, near "
    "$k = 0.01$, and then climbs back to 0.052.",
    "it misses old and new points alike",
)
def test_closer_is_better_only_up_to_a_point(says):
    explorer = explore.whole_story()
    ks = list(explorer.controls[0].positions)
    texts = [explorer.frame(i).text for i in range(len(ks))]
    old, new = np.array([re.findall(r"\d\.\d+", text) for text in texts], dtype=float).T
    says(new.min(), np.median(np.compress(new == new.min(), ks)), new[0])
    assert all(np.diff(old) >= 0) and old[-1] == new[-1] == new.max()
    verdicts = [texts[i].split(".")[0] for i in (0, ks.index(0.01), explorer.start[0])]
    assert verdicts == ["Too wiggly", "About right", "Too stiff"]


@claim("New points have different bumps, so the extra wiggles only lead it astray.")
@pytest.mark.parametrize("seed", range(3))
def test_without_chance_bumps_the_wiggliest_curve_does_no_harm(seed):
    x, grid = np.linspace(0, 1, 400), np.linspace(0.01, 0.99, 97)
    truth = rl.datasets.wave_truth
    bumps = np.random.default_rng(seed).normal(0, rl.datasets.WAVE_NOISE, 400)

    def miss(y, k):
        return np.mean((rl.lwlr(x, y, grid, k) - truth(grid)) ** 2)

    assert miss(truth(x) + bumps, 0.002) > miss(truth(x) + bumps, 0.01)
    assert miss(truth(x), 0.002) < miss(truth(x), 0.01)


def choose_a_curve():
    """From the lesson's own table."""
    rows = re.findall(r"\| ([ABC]) \| \d+ \| (\d+) \|", "\n".join(cells("start_here", "markdown")))
    return min(rows, key=lambda row: int(row[1]))[0]


SECOND = {"choose-a-curve": choose_a_curve}
