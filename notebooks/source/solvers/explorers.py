"""The explorers of "Ridge solvers"."""

import numpy as np

from regresslib import datasets
from regresslib.display import number
from regresslib.explore import Control, Explorer
from regresslib.methods.ridge import ridge
from regresslib.numerics.iterative import ITERATIVE, ridge_steps
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, cursor, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def thirty_steps_downhill() -> Explorer:
    """Gradient descent on ridge's bowl for two diabetes features, at a step size of your choice."""
    data = datasets.load("diabetes")
    X = data.X[:, [data.features.index("s1"), data.features.index("s2")]]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    matrix, pull = Z.T @ Z + 10 * np.eye(2), Z.T @ (data.y - data.y.mean())
    best = np.linalg.solve(matrix, pull)

    figure, (ax,) = panels(height=4.2)
    angles = np.linspace(0, 2 * np.pi, 200)
    # The ring on which the bowl is 1 above its lowest point; the others are multiples of it.
    ring = np.linalg.solve(np.linalg.cholesky(matrix).T, [np.cos(angles), np.sin(angles)])
    for size in np.arange(40, 900, 70):
        ax.plot(*(best[:, None] + size * ring), color=FAINT, lw=1)
    ax.set(xlim=(-12, 40), ylim=(-10, 18), aspect="equal")
    ax.set(xlabel=_("coefficient of s1"), ylabel=_("coefficient of s2"))
    dots(ax, *best, marker="*", ms=16, color=COLOURS["truth"])
    ax.annotate(_("bottom"), (best[0], best[1]), (10, -12), textcoords="offset points")
    ax.annotate(_("start"), (0, 0), (-40, -5), textcoords="offset points")
    (walk,) = ax.plot([], [], color=COLOURS["ridge"], marker="o", ms=4, lw=1.2)

    def update(step_size: float) -> str:
        path = [np.zeros(2)]
        for _step in range(30):
            path.append(path[-1] + step_size * (pull - matrix @ path[-1]))
        walk.set_data(*np.transpose(path))
        start, end = np.linalg.norm(best), np.linalg.norm(path[-1] - best)
        return _(
            "Distance from the bottom: {start:.2f} at the start, and {end:.2f} after 30 steps."
        ).format(start=start, end=end)

    control = Control(_("step size ε"), np.arange(2, 26, 2) / 10_000, 0.0002)
    alt = _("A walk of thirty steps on the rings of a long, thin valley.")
    return Explorer(figure, [control], [walk], update, alt)


@styled
def solver_steps() -> Explorer:
    """Watch an iterative solver approach ridge's answer, with the features scaled and not."""
    rng, units, steps = np.random.default_rng(0), np.logspace(0, 3, 20), 60
    Z = rng.normal(size=(320, 20))
    X, y = Z * units, Z.sum(axis=1) + rng.normal(size=320)
    best = ridge(X, y, 1).coef * X.std(axis=0)
    kinds = {"scaled": (True, OTHERS[1], "o"), "raw": (False, OTHERS[5], "s")}
    paths = {
        (solver, kind): ridge_steps(X, y, 1, solver, steps, precondition=scaled).standardized
        for solver in ITERATIVE
        for kind, (scaled, _colour, _marker) in kinds.items()
    }

    figure, (left, right) = panels(2)
    left.set(xlabel=_("iteration"), xlim=(-1, steps + 1), ylabel=_("largest error in w"))
    left.set(yscale="log", ylim=(5e-11, 10))
    right.set(xlabel=_("size of the feature's numbers"), xscale="log", ylim=(-0.3, 1.8))
    right.set(ylabel=_("standardised coefficient"))
    right.set_title(_("Dashes mark the answer"), fontsize=12)
    dots(right, units, best, marker="_", color="black", ms=14, mew=2)
    artists = {}
    left.set_title(_("● scaled"), loc="left", color=kinds["scaled"][1])
    left.set_title(_("■ raw units"), loc="right", color=kinds["raw"][1])
    for kind, (_scaled, colour, marker) in kinds.items():
        artists[kind] = (
            left.plot([], [], color=colour, marker=marker, markevery=[-1])[0],
            dots(right, units, best, color=colour, marker=marker, ms=6),
        )
    mark = cursor(left)
    name = left.text(0.47, 1.03, "", transform=left.transAxes, ha="center", fontsize=14)

    def update(iteration: int, solver: str) -> str:
        worst = {}
        for kind, (line, points) in artists.items():
            W = paths[solver, kind][: iteration + 1]
            errors = np.maximum(np.abs(W - best).max(axis=1), 1e-10)
            line.set_data(np.arange(len(W)), errors)
            points.set_ydata(W[-1])
            worst[kind] = number(errors[-1], 2) if errors[-1] > 1e-10 else "< 1e-10"
        mark.set_xdata([iteration])
        name.set_text(solver)
        found = np.abs(paths[solver, "raw"][iteration] - best) < 0.1
        return _(
            "Largest error: scaled {scaled}; raw units {raw}. "
            "Found in raw units: {large}/10 large, {small}/10 small."
        ).format(**worst, large=found[10:].sum(), small=found[:10].sum())

    controls = [
        Control(_("iteration"), range(steps + 1), 0, play=True),
        Control(_("solver"), ITERATIVE, "sag"),
    ]
    moving = [mark, name, *(artist for pair in artists.values() for artist in pair)]
    alt = _("A solver's error by iteration, beside twenty coefficients on their way to the answer.")
    return Explorer(figure, controls, moving, update, alt)
