"""An explorer's mechanism, on a scene of two positions."""

import sys
from base64 import b64decode
from types import SimpleNamespace

import pytest

from regresslib import explore, plots
from regresslib.explore import cells
from regresslib.explore.explorer import HOW, VIEW


def scene(update):
    figure, (ax,) = plots.panels()
    control = explore.Control("a", [1, 2], 1)
    return explore.Explorer(figure, [control], ax.plot([]), lambda a: update(ax, a), "A line.")


@pytest.mark.parametrize("cell", [None, "a cell's id"])
def test_colab_is_told_which_widget_manager_to_load(cell, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    outputs = []
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr(cells, "current", lambda: cell)
    monkeypatch.setattr(cells, "when_run_again", lambda close: None)
    monkeypatch.setattr(
        "IPython.display.display", lambda data, metadata, raw: outputs.append((data, metadata))
    )
    outputs.append(scene(lambda ax, a: "")._repr_mimebundle_())
    (metadata,) = [metadata for data, metadata in outputs if VIEW in data]
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_a_frame_is_never_laid_over_axes_of_another_scale():
    explorer = scene(lambda ax, a: str(ax.set_xlim(0, a)))
    assert explorer.frame(0).text
    with pytest.raises(ValueError, match="set their limits outside `update`"):
        explorer.frame(1)


def test_the_notice_is_part_of_the_saved_picture():
    explorer = scene(lambda ax, a: "")
    data, metadata = explorer._repr_mimebundle_()
    assert b64decode(data["image/png"]) == explorer.still(HOW) != explorer.still("Another.")
    assert metadata["image/png"]["alt"] == f"A line. {HOW}"
