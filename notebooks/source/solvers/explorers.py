"""The explorer of "Ridge solvers"."""

import numpy as np

from regresslib.display import number
from regresslib.explore import Control, Explorer
from regresslib.methods.ridge import ridge
from regresslib.numerics.iterative import ITERATIVE, ridge_steps
from regresslib.plots.canvas import OTHERS, cursor, dots, panels, styled


@styled
def solver_steps() -> Explorer:
    """Watch an iterative solver approach ridge's answer, with the features scaled and not."""
    rng, units, steps = np.random.default_rng(0), np.logspace(0, 3, 20), 60
    Z = rng.normal(size=(320, 20))
    X, y = Z * units, Z.sum(axis=1) + rng.normal(size=320)
    best = ridge(X, y, 1).coef * X.std(axis=0)
    kinds = {"scaled": (True, OTHERS[1], "o"), "raw units": (False, OTHERS[5], "s")}
    paths = {
        (solver, kind): ridge_steps(X, y, 1, solver, steps, precondition=scaled).standardized
        for solver in ITERATIVE
        for kind, (scaled, _, _) in kinds.items()
    }

    figure, (left, right) = panels(2)
    left.set(xlabel="iteration", xlim=(-1, steps + 1), ylabel="largest error in w")
    left.set(yscale="log", ylim=(5e-11, 10))
    right.set(xlabel="size of the feature's numbers", xscale="log", ylim=(-0.3, 1.8))
    right.set(ylabel="standardised coefficient")
    right.set_title("Dashes mark the answer", fontsize=12)
    dots(right, units, best, marker="_", color="black", ms=14, mew=2)
    artists = {}
    left.set_title("● scaled", loc="left", color=kinds["scaled"][1])
    left.set_title("■ raw units", loc="right", color=kinds["raw units"][1])
    for kind, (_, colour, marker) in kinds.items():
        artists[kind] = (
            left.plot([], [], color=colour)[0],
            dots(right, units, best, color=colour, marker=marker, ms=6),
        )
    mark = cursor(left)
    name = left.text(0.47, 1.03, "", transform=left.transAxes, ha="center", fontsize=14)

    def update(iteration: int, solver: str) -> str:
        texts = []
        for kind, (line, points) in artists.items():
            W = paths[solver, kind][: iteration + 1]
            errors = np.maximum(np.abs(W - best).max(axis=1), 1e-10)
            line.set_data(np.arange(len(W)), errors)
            points.set_ydata(W[-1])
            texts.append(f"{kind} {number(errors[-1], 2) if errors[-1] > 1e-10 else 'under 1e-10'}")
        mark.set_xdata([iteration])
        name.set_text(solver)
        return f"Largest error in a coefficient: {'; '.join(texts)}."

    controls = [
        Control("iteration", range(steps + 1), 30, play=True),
        Control("solver", ITERATIVE, "sag"),
    ]
    moving = [mark, name, *(artist for pair in artists.values() for artist in pair)]
    alt = "A solver's error falls quickly with scaled features, and slowly or not at all without."
    return Explorer(figure, controls, moving, update, alt)
