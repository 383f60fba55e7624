"""An explorer: a scene that shows itself in a notebook."""

from typing import Any

from ..plots.canvas import bundle
from .scene import Scene


class Explorer(Scene):
    """A figure with sliders. `Scene` describes the arguments."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .widget import live

        data, metadata = bundle(self.still(), repr(self), self.alt)
        return {**live(self)._repr_mimebundle_(), **data}, metadata
