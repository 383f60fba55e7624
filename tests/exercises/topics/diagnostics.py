"""Lesson 12."""

import numpy as np

import regresslib as rl


def clustered_se(X, r, groups):
    bread = np.linalg.inv(X.T @ X)
    filling = X.T @ (np.outer(r, r) * (groups[:, None] == groups)) @ X
    return np.sqrt(np.diag(bread @ filling @ bread))


def rss_without(r, h):
    return [sum(r**2) - 2 * d * ri + d**2 * (1 - hi) for ri, hi, d in np.c_[r, h, r / (1 - h)]]


def choose_a_remedy():
    """The one whose intervals suit animals of every size, in the whole table."""
    data = rl.datasets.load("abalone")
    catch = data.sample(150).frame
    x, y, new, truth = catch.length, catch.whole, data.frame.length, data.frame.whole
    keep = np.arange(150) != rl.infer(x, y).cooks.argmax()
    intervals = {
        "drop": rl.infer(x[keep], y[keep]).interval(new, "new"),
        "robust": rl.infer(x, y, robust=True).interval(new, "new"),
        "square": rl.infer(np.c_[x, x**2], y).interval(np.c_[new, new**2], "new"),
        "logs": np.exp(rl.infer(np.log(x), np.log(y)).interval(np.log(new), "new")),
    }

    def worst(name):
        low, high = intervals[name]
        inside = ((low < truth) & (truth < high)).to_numpy()[np.argsort(new)]
        return max(abs(part.mean() - 0.95) for part in np.array_split(inside, 5))

    return min(intervals, key=worst)


SECOND = {
    "percent-change": lambda w, step: 100 * np.e ** (step * w) - 100,
    "clustered-se": clustered_se,
    "rss-without": rss_without,
    "choose-a-remedy": choose_a_remedy,
}
EQUIVALENT = {
    "clustered-se": {
        "groups == g → groups != g": "As Xᵀr = 0, the other rows' sum is minus the group's."
    }
}
