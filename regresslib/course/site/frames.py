"""Record every position of an explorer. This runs in the kernel that executes a lesson."""

import gzip
import itertools
import json
import re
from base64 import b64encode
from functools import cache
from typing import Any

from ...explore import Explorer
from ..build import small_png

MIME = "application/vnd.regresslib.frames+json"
BUDGET = 1_000_000  # bytes of packed frames for one explorer


def install() -> None:
    """From now on, an explorer shows as its frames instead of as a widget."""
    from IPython.core.interactiveshell import InteractiveShell

    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(Explorer, lambda explorer: {MIME: record(explorer)})


def record(explorer: Explorer, budget: int = BUDGET) -> dict[str, Any]:
    @cache
    def frame(*indices: int) -> tuple[str, str]:
        drawn = explorer.frame(*indices)
        svg = drawn.svg[drawn.svg.index("<svg") :]
        # A hundredth of a point is finer than any screen. Numbers under 1 may be scale factors.
        svg = re.sub(r"(?<![\d.])([1-9]\d*\.\d\d)\d+", r"\1", svg)
        return " ".join(svg.split()), drawn.text

    kept = [list(range(len(control.positions))) for control in explorer.controls]
    while True:
        frames = [frame(*indices) for indices in itertools.product(*kept)]
        packed = b64encode(gzip.compress(json.dumps(frames).encode(), mtime=0)).decode()
        # Thin the last control, but keep its ends and its opening position.
        fewer = sorted({*kept[-1][::2], kept[-1][-1], explorer.start[-1]})
        if len(packed) <= budget or fewer == kept[-1]:
            break
        kept[-1] = fewer

    svg, text = frame(*explorer.start)
    return {
        "alt": explorer.alt,
        "background": b64encode(small_png(explorer.background)).decode(),
        "overlay": b64encode(svg.encode()).decode(),
        "text": text,
        "frames": packed,
        "controls": [
            {"name": c.name, "labels": [c.labels[i] for i in rows], "start": rows.index(c.start)}
            for c, rows in zip(explorer.controls, kept, strict=True)
        ],
    }
