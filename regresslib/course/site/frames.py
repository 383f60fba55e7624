"""Record every position of an explorer. This runs in the kernel that executes a lesson."""

import itertools
from base64 import b64encode
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.container import BarContainer

from ...explore import Explorer
from ...explore.recording import Position, draw, pack
from ...explore.scene import DRAWING
from ..build import small_png

MIME = "application/vnd.regresslib.frames+json"
BUDGET = 1_000_000  # bytes of packed frames for one explorer


def install() -> None:
    """From now on, an explorer shows as its frames instead of as a widget."""
    from IPython.core.interactiveshell import InteractiveShell

    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(Explorer, lambda explorer: {MIME: record(explorer)})


def bars(explorer: Explorer, position: Position) -> str:
    """The name and length of each bar that moves, for a reader who cannot see them."""
    said = []
    with DRAWING:
        for ax in explorer.figure.axes:
            for group in ax.containers:
                if not (isinstance(group, BarContainer) and set(group) & set(explorer.moving)):
                    continue
                sliders = zip(explorer.controls, position, strict=True)
                explorer.update(*(control.positions[i] for control, i in sliders))
                lying = group.orientation == "horizontal"
                axis = ax.yaxis if lying else ax.xaxis
                ticks, formatter = list(axis.get_majorticklocs()), axis.get_major_formatter()
                names = dict(zip(ticks, formatter.format_ticks(ticks), strict=True))
                for bar in group:
                    place = round(bar.get_center()[int(lying)], 6)
                    length = bar.get_width() if lying else bar.get_height()
                    said.append(f"{names.get(place) or f'{place:g}'}: {length:z.3g}")
    return ", ".join(said)


def record(explorer: Explorer, budget: int = BUDGET) -> dict[str, Any]:
    frame = cache(partial(draw, explorer))
    kept = [list(range(len(control.positions))) for control in explorer.controls]
    while True:
        places = np.ndindex(*map(len, kept))
        frames = dict(zip(places, map(frame, itertools.product(*kept)), strict=True))
        packed = b64encode(pack(frames)).decode()
        # Thin the last control, but keep its ends and its opening position.
        fewer = sorted({*kept[-1][::2], kept[-1][-1], explorer.start[-1]})
        if len(packed) <= budget or fewer == kept[-1]:
            break
        kept[-1] = fewer

    svg, text = frame(explorer.start)
    return {
        "alt": explorer.alt,
        "background": b64encode(small_png(explorer.background)).decode(),
        "overlay": b64encode(svg.encode()).decode(),
        "text": text,
        "frames": packed,
        "bars": {
            ",".join(map(str, place)): said
            for place, position in zip(frames, itertools.product(*kept), strict=True)
            if (said := bars(explorer, position))
        },
        "controls": [
            {
                "name": c.name,
                "labels": [c.labels[i] for i in rows],
                "start": rows.index(c.start),
                "interval": c.interval * c.play,
                "small": c.small,
            }
            for c, rows in zip(explorer.controls, kept, strict=True)
        ],
    }
