"""Every still picture shows its data, in every panel."""

import inspect

import numpy as np
import pytest
import statsmodels.formula.api as smf
from PIL import Image

import regresslib as rl
from regresslib import plots

from ..pictures import pixels, shows_data

WAVE, CEMENT = rl.datasets.load("wave"), rl.datasets.load("cement")
x, y = WAVE.X[:, 0], WAVE.y


def lasso():
    return rl.lasso_path(CEMENT.frame, CEMENT.y, standardize=True)


def stagewise():
    return rl.stagewise(CEMENT.frame, CEMENT.y, 0.5, 60)


PICTURES = {
    "lines": lambda: plots.lines([1, 2, 3], {"ridge": [3, 1, 2], "b": [1, 2, 4]}, alt="-"),
    "fits": lambda: plots.fits(WAVE, x, {"ridge": 3 + x, "lasso": 3 + 2 * x}, alt="-"),
    "scatters": lambda: plots.scatters({"A": (x, y), "B": (x, 8 - y)}, line=(3, 2), alt="-"),
    "weights": lambda: plots.weights(WAVE, {"wide": x, "narrow": x**9}, alt="-"),
    "trace by λ": lambda: plots.trace(lasso()),
    "trace by step": lambda: plots.trace(stagewise()),
    "overlay": lambda: plots.overlay(stagewise(), lasso(), alt="-"),
    "diagnostics": lambda: plots.diagnostics(rl.infer(WAVE.X, y)),
    "effect": lambda: plots.effect(smf.ols("y ~ x", WAVE.frame.assign(y=y)).fit(), "x"),
    "svd": lambda: plots.svd([[1, 0.8], [0.3, 0.9]]),
    "projection": plots.projection,
    "overview": lambda: plots.overview(CEMENT),
    "comparison": lambda: plots.comparison(rl.compare(CEMENT)),
}


def shown(picture):
    return pixels(picture._repr_mimebundle_()[0]["image/png"])


def test_no_plot_is_left_out():
    functions = {name for name in plots.__all__ if inspect.isfunction(getattr(plots, name))}
    assert functions - {"panels", "styled"} == {name.split()[0] for name in PICTURES}


@pytest.mark.slow
@pytest.mark.parametrize("name", PICTURES)
def test_every_panel_shows_data_and_would_be_seen_to_be_empty(name):
    picture = PICTURES[name]()
    image = shown(picture)
    height, width, _ = image.shape
    assert picture.figure.axes
    for ax in picture.figure.axes:
        left, bottom, right, top = np.int_(
            ax.get_position().extents * [width, height, width, height]
        )
        assert shows_data(image[height - top : height - bottom, left:right])
        for artist in [*ax.lines, *ax.patches, *ax.collections]:
            artist.set_visible(False)
    assert not shows_data(shown(picture))


@pytest.mark.parametrize("colour", ["white", "black", "grey"])
def test_one_flat_colour_is_blank(colour):
    assert not shows_data(np.asarray(Image.new("RGB", (1440, 555), colour)))


def test_an_indicator_is_spread_sideways_and_a_measurement_is_not():
    data = rl.Dataset(np.c_[x, x > 0.5], y, ("x", "far"))
    drawn = {ax.get_xlabel(): ax.lines[0].get_xdata() for ax in plots.overview(data).figure.axes}
    assert sorted(drawn["x"]) == sorted(x) and len(set(drawn["far"])) == len(x)
    assert np.array_equal(drawn["far"].round(), x > 0.5)


@pytest.mark.parametrize("p", [4, 14])
def test_a_close_up_keeps_each_features_colour_and_label(p):
    X = np.random.default_rng(0).normal(size=(60, p))
    path = rl.lasso_path(X, X @ np.arange(1, p + 1))

    def colours(**close_up):
        (ax,) = plots.trace(path, **close_up).figure.axes
        labelled = {text.get_text(): text.get_color() for text in ax.texts}
        assert [*labelled.values()] != [] and len(set(labelled.values())) == len(labelled)
        assert {line.get_color() for line in ax.lines if line.get_lw() == 2} == {*labelled.values()}
        return labelled

    whole, near = colours(), colours(only=["x1", f"x{p}"], between=(0, path.lams[2]))
    assert set(near) == {"x1", f"x{p}"} and near[f"x{p}"] == whole[f"x{p}"]
    assert colours(between=(0, path.lams[2])) == whole
    with pytest.raises(ValueError, match="some of x1, x2"):
        plots.trace(path, only=["height"])
