"""The course's look: its colours, its panels, and how a figure is shown."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from io import BytesIO
from threading import RLock
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..words import N_, _
from .fonts import any_weight, cover, families

# A colour keeps its meaning through the course. All are from the colour-blind-safe
# palettes of Okabe and Ito, and of Paul Tol.
COLOURS = {
    N_("data"): "#8c8c8c",
    N_("truth"): "#000000",
    N_("least squares"): "#0072b2",
    N_("lwlr"): "#009e73",
    N_("ridge"): "#d55e00",
    N_("lasso"): "#aa4499",
    N_("stagewise"): "#e69f00",
    N_("elastic net"): "#117733",
    N_("pcr"): "#332288",
    N_("training"): "#3d9bd1",
    N_("test"): "#000000",
    N_("bias²"): "#332288",
    N_("variance"): "#cc6677",
    N_("noise"): "#8c8c8c",
    "svd": "#332288",
    "cholesky": "#44aa99",
    "sparse_cg": "#999933",
    "lsqr": "#cc6677",
    "sag": "#117733",
    "cursor": "#444444",
}
# For things that have no colour of their own, such as features. These always carry a label.
OTHERS: tuple[str, ...] = ("#332288", "#44aa99", "#999933", "#cc6677", "#117733")
OTHERS += ("#882255", "#6699cc", "#ee7733", "#555555", "#997700")
FAINT = "#d0d0d0"
WIDTH = 9.6  # inches, shown at 100 pixels each
DPI = 150

DRAWING = RLock()  # explorers draw their frames in a thread, and matplotlib is not safe for that

P = ParamSpec("P")
T = TypeVar("T")

SETTINGS: dict[Any, Any] = {
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "lines.linewidth": 2.2,
    "xtick.minor.size": 0,
    "ytick.minor.size": 0,
    "figure.facecolor": "white",
    "savefig.bbox": None,
}


def styled(draw: Callable[P, T]) -> Callable[P, T]:
    """Run a function in the course's style, leaving the reader's own settings alone."""

    @wraps(draw)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> T:
        with DRAWING, mpl.rc_context(SETTINGS | {"font.family": list(families())}), any_weight():
            return draw(*args, **kwargs)

    return in_style


def panels(
    count: int = 1, *, rows: int = 1, height: float = 3.7, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot knows nothing of, so that it is shown only when asked for."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = list(figure.subplots(rows, count // rows, squeeze=False, **options).flat)
    for ax in axes:  # or the ticks would change, and push labels out, in a later `savefig`
        ax.tick_params(labelsize=mpl.rcParams["font.size"])
    return figure, axes


def colour_of(label: str, index: int = 0) -> str:
    """The colour of the first known thing that a label names, or else the index-th spare one."""
    colours = {name.lower(): colour for key, colour in COLOURS.items() for name in (_(key), key)}
    names = "|".join(map(_whole_word, sorted(colours, key=len, reverse=True)))
    known = re.search(names, label.lower(), re.ASCII)
    return colours[known[0]] if known else OTHERS[index % len(OTHERS)]


def _whole_word(name: str) -> str:
    """A pattern for it. Only Latin letters need a boundary: Chinese has none between its words."""
    return r"(?<!\w)" * name[0].isascii() + re.escape(name) + r"(?!\w)" * name[-1].isascii()


def padded(*values: ArrayLike, by: float = 0.07) -> tuple[float, float]:
    """Axis limits that hold all the values, with a margin."""
    every = np.concatenate([np.ravel(part) for part in values])
    margin = by * (np.ptp(every) or abs(every[0]) or 1)
    return every.min() - margin, every.max() + margin


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    """The data. A line of markers draws far faster than `scatter`."""
    size = 7 if np.size(x) < 50 else 4 if np.size(x) < 1000 else 2
    style = {"ls": "", "marker": "o", "color": COLOURS["data"], "ms": size, "mew": 0, **options}
    return ax.plot(x, y, **style)[0]


def cursor(ax: Axes) -> Any:
    """An upright line that marks the slider's position; move it with `set_xdata([x])`."""
    return ax.axvline(sum(ax.get_xlim()) / 2, color=COLOURS["cursor"], lw=1.5)


def label_lines(
    ax: Axes, heights: ArrayLike, labels: Sequence[str], colours: Sequence[str], left: bool = False
) -> None:
    """Name lines in the margin, level with the heights they end at, and clear of each other."""
    points = [(ax.get_xlim()[0], height) for height in np.ravel(heights)]
    ends = np.clip((ax.transScale + ax.transLimits).transform(points)[:, 1], 0, 1)
    order = np.argsort(ends)
    gaps = min(0.075, 1 / len(order)) * np.arange(len(order))
    # Push the labels apart upwards, then downwards, and meet in the middle.
    slack = ends[order] - gaps
    middle = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    for i, level in zip(order, np.clip(middle, 0.02, 1 - gaps[-1]) + gaps, strict=True):
        leader = {"arrowstyle": "-", "color": colours[i], "lw": 0.7, "relpos": (left, 0.5)}
        places = (1 - left, ends[i]), (-0.04 if left else 1.04, level), "axes fraction"
        label = ax.annotate(labels[i], *places, arrowprops=leader)
        label.set(color=colours[i], ha="right" if left else "left", va="center", fontsize=12)


@styled
def png(figure: Figure, **options: Any) -> bytes:
    cover(figure)
    if figure.get_layout_engine() and any(ax.get_aspect() != "auto" for ax in figure.axes):
        figure.draw_without_rendering()  # with a fixed shape, one pass leaves labels off the edge
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=DPI, metadata={"Software": None}, **options)
    return buffer.getvalue()


def bundle(image: bytes, text: str, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores for a picture: its data, and its metadata."""
    data = {"image/png": b64encode(image).decode(), "text/plain": text}
    return data, {"image/png": {"width": round(100 * WIDTH), "alt": alt}}


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure with its description. It shows itself as a cell's last line."""

    figure: Figure
    alt: str

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return bundle(png(self.figure), repr(self), self.alt)
