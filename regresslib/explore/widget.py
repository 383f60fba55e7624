"""An explorer as ipywidgets sliders, over frames that wait in the browser."""

from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from ..plots.canvas import WIDTH
from ..words import _
from . import cells
from .drawing import Drawer
from .recording import PLAYER, Frames, pack
from .scene import Control, Scene

HERE = Path(__file__).parent
AT_ONCE = 0.15  # seconds of drawing before the cell ends
# widget.js reports these late, so the kernel's echo of one could undo a newer move.
REPORTED = {"sync": True, "echo_update": False}


class Screen(anywidget.AnyWidget):
    """The picture and its line of text. widget.js is its other half."""

    _esm = PLAYER + (HERE / "widget.js").read_text(encoding="utf-8")
    _css = (HERE / "widget.css").read_text(encoding="utf-8")
    alt = traitlets.Unicode().tag(sync=True)
    waiting = traitlets.Unicode().tag(sync=True)  # shown in place of a frame that is not drawn
    typing = traitlets.Unicode().tag(sync=True)  # shown while a slider's value is typed
    background = traitlets.Bytes().tag(sync=True)
    frames = traitlets.Bytes().tag(sync=True)  # the first batch and, once they are drawn, all
    fresh = traitlets.Bytes().tag(sync=True)  # the latest batch in between
    sliders = traitlets.List(traitlets.Unicode()).tag(sync=True)  # their ids
    plays = traitlets.List(traitlets.Unicode()).tag(sync=True)  # for each slider, an id or ""
    key = traitlets.Unicode().tag(sync=True)  # names the still that this screen hides


class Slider(widgets.SelectionSlider):
    index = traitlets.Int().tag(**REPORTED)


class Play(widgets.Play):
    value = traitlets.CInt().tag(**REPORTED)
    playing = traitlets.Bool().tag(**REPORTED)


def _slider(control: Control) -> Slider:
    size = {"flex": "0 1 220px"} if control.small else {"flex": "1 1 280px", "max_width": "640px"}
    return Slider(
        options=list(zip(control.labels, range(len(control.labels)), strict=True)),
        value=control.start,
        description=control.name,
        style={"description_width": "initial"},
        layout={**size, "margin": "2px 12px 2px 2px"},
    )


def live(explorer: Scene) -> widgets.VBox:
    """The sliders above the picture. They are freed when their cell is run again."""
    # Once a kernel has been shut down, JupyterLab's plain Run All runs only the first cell.
    waiting = _(
        "This position has not been drawn yet. If it does not appear, choose Run ▸ Restart Kernel "
        "and Run All Cells…"
    )
    typing = _("Press Enter to move the slider to the nearest position.")
    screen = Screen(
        alt=explorer.alt, background=explorer.background, waiting=waiting, typing=typing
    )
    sliders, plays, row = [_slider(control) for control in explorer.controls], [], []
    for slider, control in zip(sliders, explorer.controls, strict=True):
        if control.play:
            last = len(control.labels) - 1
            row.append(Play(control.start, max=last, interval=control.interval, show_repeat=False))
        plays.append(row[-1].model_id if control.play else "")
        row.append(slider)
    screen.sliders, screen.plays = [slider.model_id for slider in sliders], plays
    screen.key = screen.model_id
    top = widgets.HBox(row, layout={"flex_flow": "row wrap"})
    box = widgets.VBox([top, screen], layout={"max_width": f"{100 * WIDTH:.0f}px"})
    box.add_class("regresslib-explorer")

    def send(frames: Frames, complete: bool) -> None:
        setattr(screen, "frames" if complete else "fresh", pack(frames))

    def close() -> None:
        drawer.stopped = True
        for widget in [box, top, screen, *row]:
            for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
                if part is not None:
                    part.close()

    def carry_on(*__: object) -> None:
        if drawer.carry_on():
            screen.send("ask again")

    drawer = Drawer(explorer, lambda: tuple(slider.index for slider in sliders), send)
    # Where nobody may be looking, as under nbval, the rest wait until a browser shows the picture.
    send(drawer.batch(AT_ONCE if cells.current() else 0), True)
    screen.on_msg(carry_on)
    for slider in sliders:
        slider.observe(carry_on, "index")
    if cells.current():
        cells.when_run_again(close)
        drawer.carry_on()
    return box
