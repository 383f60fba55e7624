"""Record every position of an explorer. This runs in the kernel that executes a lesson."""

import itertools
from base64 import b64encode
from functools import cache, partial
from typing import Any

import numpy as np

from ...explore import Explorer
from ...explore.recording import draw, pack
from ..build import small_png

MIME = "application/vnd.regresslib.frames+json"
BUDGET = 1_000_000  # bytes of packed frames for one explorer


def install() -> None:
    """From now on, an explorer shows as its frames instead of as a widget."""
    from IPython.core.interactiveshell import InteractiveShell

    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(Explorer, lambda explorer: {MIME: record(explorer)})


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
