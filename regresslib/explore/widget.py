"""An explorer as a live ipywidgets control."""

from base64 import b64encode
from html import escape

import ipywidgets as widgets

from ..display import NO_MATHS
from ..plots.canvas import WIDTH
from .scene import Scene

# A new frame must not make the browser lay out the whole notebook again, or animate the handle.
STYLE = """<style>
.regresslib-overlay { contain: strict; height: 100%; }
.regresslib-explorer { contain: content; will-change: transform; }
.regresslib-explorer * { transition: none !important; }
</style>"""


def live(explorer: Scene) -> widgets.VBox:
    sliders = [
        widgets.SelectionSlider(
            options=list(zip(control.labels, range(len(control.labels)), strict=True)),
            value=control.start,
            description=control.name,
            style={"description_width": "initial"},
            layout={"flex": "1 1 300px", "max_width": "640px", "margin": "2px 30px 2px 2px"},
        )
        for control in explorer.controls
    ]
    readout = widgets.HTML(layout={"min_height": "30px"})
    cell = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
    background = widgets.HTML(
        f'{STYLE}<img alt="{escape(explorer.alt)}" style="display: block; width: 100%" '
        f'src="data:image/png;base64,{b64encode(explorer.background).decode()}">',
        layout=cell,
    )
    overlay = widgets.Image(format="svg+xml", layout={**cell, "align_self": "flex-start"})
    overlay.add_class("regresslib-overlay")

    def show(_: object = None) -> None:
        frame = explorer.frame(*(slider.index for slider in sliders))
        overlay.value = frame.svg.encode()
        readout.value = (
            f'<div class="{NO_MATHS}" style="font-size: 15px">{escape(frame.text)}</div>'
        )

    show()
    for slider in sliders:
        slider.observe(show, "index")
    picture = widgets.GridBox(
        [background, overlay], layout={"grid_template_columns": "minmax(0, 1fr)"}
    )
    box = widgets.VBox(
        [widgets.HBox(sliders, layout={"flex_flow": "row wrap"}), readout, picture],
        layout={"max_width": f"{100 * WIDTH:.0f}px"},
    )
    box.add_class("regresslib-explorer")
    return box
