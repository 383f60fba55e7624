"""Every explorer, at every position of its sliders."""

import gzip
import inspect
import itertools
import json
import re
import subprocess
import sys

import numpy as np
import pytest

import regresslib as rl
from regresslib import explore, lessons
from regresslib.explore.drawing import Drawer
from regresslib.explore.recording import draw, pack

from ..lessons.course import LESSONS, cells
from ..pictures import pixels, shows_data

load = rl.datasets.load


def penguins():
    return rl.read_table(rl.datasets.example_file(), target="body_mass_g")


def awkward():
    """More features than rows, a constant one among them, and names that look like markup."""
    data = load("meatspec").subset(slice(30))
    data.X[:, 5] = 1
    names = tuple(rf"_$\x{j}$ <b>" for j in range(100))
    return rl.Dataset(data.X, data.y, names, "$fat_$", "<i>")


OWN = {
    name: function
    for module in lessons.modules("explorers")
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__
    and function.__annotations__.get("return") is explore.Explorer
    and not name.startswith("_")
}
EXPLORERS = OWN | {
    "local_fit wave": lambda: explore.local_fit(load("wave")),
    "local_fit mcycle": lambda: explore.local_fit(load("mcycle")),
    "ridge_trace abalone": lambda: explore.ridge_trace(load("abalone")),
    "lasso_path diabetes": lambda: explore.lasso_path(load("diabetes")),
    "stagewise abalone": lambda: explore.stagewise(load("abalone")),
    "validation_curve ridge": lambda: explore.validation_curve(load("prostate"), "ridge"),
    "validation_curve lasso": lambda: explore.validation_curve(load("prostate"), "lasso"),
    "validation_curve lwlr": lambda: explore.validation_curve(load("mcycle"), "lwlr"),
    "local_fit penguins": lambda: explore.local_fit(penguins()),
    "ridge_trace penguins": lambda: explore.ridge_trace(penguins()),
    "lasso_path penguins": lambda: explore.lasso_path(penguins()),
    "local_fit awkward": lambda: explore.local_fit(awkward()),
    "ridge_trace awkward": lambda: explore.ridge_trace(awkward()),
    "lasso_path awkward": lambda: explore.lasso_path(awkward()),
}


def test_the_sweep_leaves_no_explorer_out():
    functions = {name for name in explore.__all__ if inspect.isfunction(getattr(explore, name))}
    code = "".join(cell for lesson in LESSONS for cell in cells(lesson.folder))
    called = re.findall(r"explore\.([a-z]\w*)\(", code)
    assert {*functions, *called} - {"log_steps"} <= {name.split()[0] for name in EXPLORERS}


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_position_is_finite_and_differs_from_its_neighbours_and_the_still_is_drawn(name):
    explorer, pictures = EXPLORERS[name](), {}
    limits = [ax.axis() for ax in explorer.figure.axes]
    for position in itertools.product(*(range(len(c.positions)) for c in explorer.controls)):
        frame = explorer.frame(*position)
        assert not re.search(r"\b(nan|inf)\b", frame.text + frame.svg), position
        for line in (artist for artist in explorer.moving if hasattr(artist, "get_xydata")):
            # A NaN in x is how one line draws separate strokes.
            x, y = line.get_xydata().T
            assert np.isfinite(x).any() and np.isfinite(y[~np.isnan(x)]).all(), position
        pictures[position] = frame.svg
        for step in np.eye(len(position), dtype=int):
            assert pictures.get(tuple(position - step)) != frame.svg, position
    assert explorer.frame(*explorer.start).svg == pictures[explorer.start]
    assert [ax.axis() for ax in explorer.figure.axes] == limits

    # The still is the background with the moving parts drawn in, under a caption.
    still, background = pixels(explorer.still()), pixels(explorer.background)
    caption, still = still[: -len(background)], still[-len(background) :]
    assert shows_data(still) and caption.min() < 80 and np.ptp(background) > 200
    edges = [background[0], background[-1], background[:, 0], background[:, -1]]
    assert all(edge.min() == 255 for edge in edges), "a label is cut off"
    assert 0.001 < np.mean(np.abs(still - background.astype(int)).max(axis=2) > 30) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "make", [explore.local_fit, explore.ridge_trace, explore.lasso_path, explore.stagewise]
)
def test_later_cells_cannot_change_an_explorer(make):
    data = load("wave")
    explorer, untouched = make(data), make(load("wave"))
    data.X[:], data.y[:] = 0, 0
    first = [1] * len(explorer.controls)
    assert explorer.frame(*first).text == untouched.frame(*first).text


def test_the_validation_curve_says_where_each_position_stands():
    data = load("prostate")
    explorer = explore.validation_curve(data, "ridge")
    lams = explorer.controls[0].positions
    choice = rl.ridge_cv(data.X, data.y, lams, folds=10, standardize=True)
    best, stiffest = lams.index(choice.best), lams.index(choice.one_se)
    assert explorer.frame(best).text.endswith(": the lowest.")
    assert "within one standard error" in explorer.frame(stiffest).text
    assert "more than one standard error" in explorer.frame(stiffest + 1).text


def test_a_position_has_the_same_bytes_each_time_and_is_packed_under_its_indices():
    explorer, data = explore.line_by_hand(), load("wave")
    assert explorer.frame(7, 10) == explore.line_by_hand().frame(7, 10)
    svg, text = json.loads(gzip.decompress(pack({(7, 10): draw(explorer, (7, 10))})))["7,10"]
    assert (
        svg.startswith("<svg") and f"{np.sum((data.y - 3 - 1.7 * data.X[:, 0]) ** 2):.2f}" in text
    )


def test_frames_are_drawn_nearest_first_and_along_one_slider_before_two():
    explorer = explore.line_by_hand()
    drawer = Drawer(explorer, lambda: (7, 10), print)
    order = [position for _ in range(35) for position in drawer.batch(0)]
    assert order[0] == (7, 10) and set(order[1:5]) == {(6, 10), (8, 10), (7, 9), (7, 11)}
    assert [i == 7 or j == 10 for i, j in order] == [True] * 34 + [False]


ENDING = """
import atexit, threading
from regresslib import explore, plots
from regresslib.explore.drawing import Drawer

figure, (ax,) = plots.panels()
scene = explore.Explorer(figure, [explore.Control("a", [0, 1], 0)], ax.plot([]), str, "A line.")
asked, ending = threading.Event(), threading.Event()

def where():
    asked.set()
    ending.wait()
    return (0,)

def end():
    ending.set()
    [thread.join() for thread in threading.enumerate() if thread.name == "explorer"]
    print(len(drawer.frames) > 0, sent)

atexit.register(end)
sent = []
(drawer := Drawer(scene, where, lambda *batch: sent.append(batch))).carry_on()
asked.wait()
"""


@pytest.mark.slow
def test_frames_that_are_drawn_as_python_ends_are_not_sent():
    assert subprocess.check_output([sys.executable, "-c", ENDING], text=True) == "True []\n"


def test_without_a_browser_an_explorer_is_one_output_with_a_picture_and_text():
    data, _ = explore.growing_noise()._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain", "application/vnd.jupyter.widget-view+json"}


def test_names_stay_text_and_only_ten_are_shown():
    explorer = explore.ridge_trace(awkward())
    labels = explorer.figure.axes[1].get_yticklabels()
    assert len(labels) == 10 and all(label.get_text().startswith(r"_\$\x") for label in labels)
    assert shows_data(pixels(rl.plots.overview(awkward())._repr_mimebundle_()[0]["image/png"]))


def test_the_lasso_path_names_its_lines():
    data = rl.datasets.load("diabetes")
    path = explore.lasso_path(data).figure.axes[0]
    assert set(data.features) <= {text.get_text() for text in path.texts}
