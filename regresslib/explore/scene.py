"""What every slider shows, wherever it is shown.

What stands still is drawn once, as a PNG. What moves is drawn for each position as a small
SVG laid over it, which is several times faster than drawing the figure again.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from ..checks import Array
from ..display import listing, number
from ..plots.canvas import DRAWING, png, styled
from ..plots.fonts import cover

RANDOM_ID = re.compile(r'(?<=["#])(?:[mph]|image|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10}(?=[")])')
# A hundredth of a point is finer than any screen. Numbers under 1 may be scale factors.
LONG_NUMBER = re.compile(r"(?<![\d.])([1-9]\d*\.\d\d)\d+")


def log_steps(low: float, high: float, most: int = 60) -> Array:
    """Round numbers from `low` to `high`, evenly spread on a log scale.

    >>> log_steps(0.1, 10, most=8).tolist()
    [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]
    """
    decades = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    for digits in ("1 1.2 1.5 2 2.5 3 4 5 6 8", "1 1.5 2 3 5 7", "1 2 5", "1"):
        steps = np.array([float(f"{digit}e{e}") for e in decades for digit in digits.split()])
        steps = steps[(steps >= low) & (steps <= high)]
        if len(steps) <= most:
            break
    return steps


class Control:
    """A slider: its name, every position it can take, and the one it opens at (or nearest to).

    Positions that are words are given as a dict, from the value to its label.
    With `play` it gets a Play button. A `small` one is for a side choice, such as the sample.
    """

    def __init__(
        self,
        name: str,
        positions: Iterable[Any],
        start: Any,
        *,
        play: bool = False,
        small: bool = False,
    ) -> None:
        self.name, self.positions, self.play, self.small = name, list(positions), play, small
        if len(self.positions) < 2:
            raise ValueError(f"The control {name!r} needs at least two positions.")
        for digits in range(3, 17):  # as few as tell the positions apart
            self.labels = [number(position, digits) for position in self.positions]
            if len(set(self.labels)) == len(self.labels):
                break
        if isinstance(positions, Mapping):
            self.labels = list(positions.values())
        if isinstance(start, str):
            self.start = self.positions.index(start)
        else:
            self.start = int(np.abs(np.subtract(self.positions, start)).argmin())

    @property
    def interval(self) -> int:
        """Milliseconds from one position to the next, when it plays."""
        return int(np.clip(12_000 / len(self.positions), 80, 400))


@dataclass(frozen=True)
class Frame:
    svg: str
    text: str


class Scene:
    """A figure, its controls, and the picture at each of their positions.

    `update` gets a position of each control, moves the artists in `moving`, and returns a line
    of text with the numbers that changed. Axis limits and everything else stay as they are.
    """

    def __init__(
        self,
        figure: Figure,
        controls: Sequence[Control],
        moving: Sequence[Artist],
        update: Callable[..., str],
        alt: str,
    ) -> None:
        if len(controls) not in (1, 2, 3):
            raise ValueError(f"An explorer has one to three controls, not {len(controls)}.")
        self.figure, self.controls, self.update, self.alt = figure, list(controls), update, alt
        self.moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.start = tuple(control.start for control in controls)
        self._move(self.start)
        for artist in moving:
            artist.set_visible(False)
        self.background = png(figure)
        for artist in moving:
            artist.set_visible(True)
        # The overlay must line up with that background. With "none", `savefig` would draw twice.
        with (
            DRAWING,
            rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}),
        ):
            figure.set_layout_engine(None)
        figure.set_dpi(72)  # an SVG is measured in points
        self._limits = [ax.axis() for ax in figure.axes]

    def _move(self, indices: Sequence[int]) -> str:
        return self.update(*(c.positions[i] for c, i in zip(self.controls, indices, strict=True)))

    def frame(self, *indices: int) -> Frame:
        """The overlay and the line of text, for each control's position given by its index.

        Controls that are left out stay where they open.
        """
        indices += self.start[len(indices) :]
        svg, blank = StringIO(), dict.fromkeys(["Date", "Creator", "Format", "Type"])
        with DRAWING:
            text, (width, height) = self._move(indices), self.figure.get_size_inches() * 72
            if [ax.axis() for ax in self.figure.axes] != self._limits:
                raise ValueError("The axes are drawn once: set their limits outside `update`.")
            renderer = RendererSVG(width, height, svg, metadata=blank)
            for artist in self.moving:
                cover(artist)
                artist.draw(renderer)
            renderer.finalize()
        # Number matplotlib's random ids, so that the same picture has the same bytes.
        ids: dict[str, str] = {}
        drawn = RANDOM_ID.sub(lambda id: ids.setdefault(id[0], f"i{len(ids)}"), svg.getvalue())
        return Frame(LONG_NUMBER.sub(r"\1", drawn), text)

    def _caption(self) -> str:
        settings = listing(f"{c.name} = {c.labels[c.start]}" for c in self.controls)
        with DRAWING:
            return f"{settings}\n{self._move(self.start)}"

    @styled
    def still(self, notice: str = "") -> bytes:
        """The opening position as one PNG, under its numbers, for readers without a kernel."""
        width, height = self.figure.get_size_inches()
        text = f"{notice}\n\n{self._caption()}".lstrip()
        caption = self.figure.text(0.01, 1.02, text, fontsize=11, parse_math=False)
        above = 0.17 + 0.19 * len(text.splitlines())  # inches
        image = png(self.figure, bbox_inches=Bbox.from_bounds(0, 0, width, height + above))
        caption.remove()
        return image

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}\n{self._caption()}"
