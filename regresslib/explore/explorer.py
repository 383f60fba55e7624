"""An explorer: a scene that shows itself in a notebook, live or saved."""

from html import escape
from typing import Any

from ..display import sentences
from ..plots.canvas import bundle
from ..words import N_, _
from .scene import Scene

# Drawn into the still, so that it shows wherever the still does. The cell alone is not enough
# to run: a new kernel lacks what the cells above it define.
HOW = N_("This is a saved picture. To bring its sliders to life, choose Run ▸ Run All Cells.")
# A saved widget comes back as an error, so the still follows it as an output of its own. While the
# widget lives, widget.js hides the still. Otherwise this style hides JupyterLab's error.
STILL = """<style>
.jp-OutputArea-child:has(+ * > * > .regresslib-still):not(:has(.regresslib-screen))
{{ display: none; }}</style><img class="regresslib-still still-of-{key}" width="{width}" alt="{alt}"
style="max-width: 100%" src="data:image/png;base64,{png}">"""
VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer(Scene):
    """A figure with sliders. `Scene` describes the arguments."""

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from IPython.display import display

        from . import cells
        from .widget import live

        alt = sentences(self.alt, _(HOW))
        data, metadata = bundle(self.still(_(HOW)), repr(self), alt)
        box = live(self)
        view, screen = {VIEW: box._repr_mimebundle_()[VIEW]}, box.children[-1]
        for_host = screen._repr_mimebundle_()[1]  # anywidget's, which Colab needs to load it
        if not cells.current():
            return {**view, **data}, {**for_host, **metadata}
        display({**view, "text/plain": ""}, metadata=for_host, raw=True)
        width, png = metadata["image/png"]["width"], data["image/png"]
        still = STILL.format(key=screen.key, width=width, alt=escape(alt), png=png)
        return {**data, "text/html": still}, metadata
