"""The explorers of lesson 13: a line for each species, and what useless columns do to a score."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

import regresslib as rl
from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, OTHERS, dots, padded, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
MODELS = ("line", "parallel", "free", "curves")


def _measures() -> dict[str, str]:
    return {
        "flipper_length_mm": _("flipper length, mm"),
        "bill_length_mm": _("bill length, mm"),
        "bill_depth_mm": _("bill depth, mm"),
    }


def _model_control(count: int) -> Control:
    """A slider over the first `count` of `MODELS`."""
    labels = [_("one line"), _("parallel lines"), _("free lines"), _("free curves")]
    return Control(_("model"), dict(zip(MODELS[:count], labels, strict=False)), MODELS[0])


def _birds() -> Any:
    import pandas as pd  # slow to import, and every lesson's explorers are loaded together

    return pd.read_csv(rl.datasets.example_file()).dropna()


def _columns(model: str, x: Array, species: Any) -> Array:
    """The features of one of `MODELS`. Each model has the columns of the one before, and more."""
    x, indicators = x[:, None], np.asarray(species)[:, None] == np.array(SPECIES[1:])
    parts = [x, indicators, x * indicators, x**2, x**2 * indicators]
    return np.hstack(parts[: (1, 2, 3, 5)[MODELS.index(model)]])


def _panel(ax: Axes, birds: Any, measure: str) -> tuple[list[Line2D], dict, dict[str, float]]:
    """Draw the birds. Return a line for each species, and each model's curves and held-out RMSE."""
    x, y = birds[measure].to_numpy(), birds["body_mass_g"].to_numpy()
    ax.set(xlabel=_measures()[measure], xlim=padded(x), ylim=(2400, 6600))
    lines, grids = [], {}
    for i, name in enumerate(SPECIES):
        own = (birds["species"] == name).to_numpy()
        dots(ax, x[own], y[own], color=OTHERS[i], marker="o^s"[i], ms=5, alpha=0.55)
        lines += ax.plot([], [], color=OTHERS[i], lw=3)
        grids[name] = np.linspace(x[own].min(), x[own].max(), 25)
    curves, errors = {}, {}
    for model in MODELS:
        fit = rl.infer(_columns(model, x, birds["species"]), y)
        errors[model] = np.mean((fit.residuals / (1 - fit.leverage)) ** 2) ** 0.5
        curves[model] = [
            (at, fit.predict(_columns(model, at, [name] * 25))) for name, at in grids.items()
        ]
    return lines, curves, errors


def _key(ax: Axes, x: float) -> None:
    ax.set_ylabel(_("mass, g"))
    for i, name in enumerate(SPECIES):
        ax.text(x, 6250 - 370 * i, f"{'●▲■'[i]} {name}", color=OTHERS[i])


@styled
def bill_depth_lines() -> Explorer:
    """Fit mass to bill depth with one line, parallel lines or free lines."""
    figure, (ax,) = panels()
    lines, curves, _errors = _panel(ax, _birds(), "bill_depth_mm")
    _key(ax, 20.3)

    def update(model: str) -> str:
        for line, curve, colour in zip(lines, curves[model], OTHERS, strict=False):
            line.set_data(*curve)
            line.set_color(COLOURS["least squares"] if model == "line" else colour)
        a, c, g = ((y[-1] - y[0]) / (x[-1] - x[0]) for x, y in curves[model])
        return _(
            "Slope in grams per mm: Adelie {adelie:+.0f}, Chinstrap {chinstrap:+.0f}, "
            "Gentoo {gentoo:+.0f}."
        ).format(adelie=a, chinstrap=c, gentoo=g)

    alt = _("Mass against bill depth for three species of penguin, with the chosen model's lines.")
    return Explorer(figure, [_model_control(3)], lines, update, alt)


@styled
def penguin_lines() -> Explorer:
    """Add indicators, interactions and squares to a fit of body mass on one measurement."""
    figure, axes = panels(3, sharey=True)
    birds = _birds()
    drawn = [_panel(ax, birds, measure) for ax, measure in zip(axes, _measures(), strict=True)]
    _key(axes[0], 172)

    def update(model: str) -> str:
        for lines, curves, _errors in drawn:
            for line, curve in zip(lines, curves[model], strict=True):
                line.set_data(*curve)
        flipper, length, depth = (errors[model] for _lines, _curves, errors in drawn)
        return _(
            "Leave-one-out RMSE, in grams: flipper length {flipper:.0f}, "
            "bill length {length:.0f}, bill depth {depth:.0f}."
        ).format(flipper=flipper, length=length, depth=depth)

    alt = _("Body mass against three measurements of penguins, with a fit through each species.")
    moving = [line for lines, _curves, _errors in drawn for line in lines]
    return Explorer(figure, [_model_control(4)], moving, update, alt)


def _scores(X: Array, y: Array) -> Array:
    """R², adjusted R², AIC, BIC and leave-one-out RMSE, for the first 1, 2, 3, … columns of X."""
    n, size = len(y), np.arange(1, X.shape[1] + 1)
    Q = np.linalg.qr(X)[0]  # its first columns span X's first columns, so one QR gives every fit
    residuals = y[:, None] - np.cumsum(Q * (y @ Q), axis=1)
    mse = np.mean(residuals**2, axis=0)
    left_out = np.mean((residuals / (1 - np.cumsum(Q**2, axis=1))) ** 2, axis=0) ** 0.5
    share, misses = mse / y.var(), n * np.log(mse)
    adjusted = 1 - share * (n - 1) / (n - size)
    return np.array([1 - share, adjusted, misses + 2 * size, misses + np.log(n) * size, left_out])


@styled
def useless_columns() -> Explorer:
    """Add random columns to mass ~ flipper + species + sex, and watch five scores."""
    birds, rng = _birds(), np.random.default_rng(0)
    y, n = birds["body_mass_g"].to_numpy(), len(birds)
    lines_of_species = _columns(MODELS[1], birds["flipper_length_mm"].to_numpy(), birds["species"])
    X = np.column_stack([np.ones(n), lines_of_species, birds["sex"] == "male"])
    draws = [_scores(np.hstack([X, rng.normal(size=(n, 40))]), y) for _draw in range(100)]
    scores = np.mean(draws, axis=0)[:, X.shape[1] - 1 :]
    scores[2:4] -= scores[2:4, :1]

    figure, (left, middle, right) = panels(3, sharex=True)
    left.set(
        title=_("Higher is better"), ylabel=_("share explained"), ylim=(0.86, 0.89), xlim=(-2, 42)
    )
    middle.set(title=_("Lower is better"), ylabel=_("change in score"), ylim=(-10, 230))
    right.set(title=_("Lower is better"), ylabel=_("held-out RMSE, g"), ylim=(294, 326))
    middle.set_xlabel(_("useless columns added"))
    keys = [
        (left, "R²", 0.92, OTHERS[3]),
        (left, _("adjusted R²"), 0.82, OTHERS[0]),
        (middle, "AIC", 0.82, OTHERS[4]),
        (middle, "BIC", 0.92, OTHERS[5]),
        (right, _("cross-validation"), 0.92, COLOURS["test"]),
    ]
    lines = []
    for ax, name, height, colour in keys:
        ax.text(0.04, height, name, color=colour, transform=ax.transAxes)
        lines += ax.plot([], [], "-o", color=colour, ms=11, markevery=[-1])

    def update(added: int) -> str:
        for line, score in zip(lines, scores, strict=True):
            line.set_data(np.arange(added + 1), score[: added + 1])
        r2, adjusted, aic, bic, rmse = scores[:, added]
        return _(
            "R² {r2:.3f}, adjusted {adjusted:.3f}. AIC {aic:+.0f}, BIC {bic:+.0f}. "
            "Held-out RMSE {rmse:.0f} g."
        ).format(r2=r2, adjusted=adjusted, aic=aic, bic=bic, rmse=rmse)

    alt = _("Five scores of one model, each drawn as far as the chosen number of useless columns.")
    return Explorer(figure, [Control(_("useless columns"), range(0, 41, 4), 0)], lines, update, alt)
