"""An explorer: a scene that shows itself in a notebook, live or saved."""

from typing import Any

from ..plots.canvas import bundle
from .scene import Scene

HOW = "This is a saved picture. Run the cell to bring its sliders to life."
# A saved widget comes back as an error. So the widget, this note and the still picture are three
# outputs in a row, and the style shows either the first, if it lives, or the other two. JupyterLab
# drops the style from a notebook that it does not trust, but there it shows no widget either.
SAVED = f"""<style>
.jp-OutputArea-child:has(+ * .regresslib-saved):not(:has(.regresslib-screen)),
.jp-OutputArea-child:has(.regresslib-screen) + :has(.regresslib-saved),
.jp-OutputArea-child:has(.regresslib-screen) + :has(.regresslib-saved) + *,
.regresslib-saved:not(.jp-OutputArea *) {{ display: none; }}
</style><p class="regresslib-saved"><em>{HOW}</em></p>"""


class Explorer(Scene):
    """A figure with sliders. `Scene` describes the arguments."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from IPython.display import display

        from . import cells
        from .widget import live

        data, metadata = bundle(self.still(), repr(self), self.alt)
        view = live(self)._repr_mimebundle_()
        if not cells.current():
            return {**view, **data}, metadata
        display({**view, "text/plain": ""}, {"text/html": SAVED}, raw=True)
        return data, metadata
