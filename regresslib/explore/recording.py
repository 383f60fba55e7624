"""Draw a scene's positions and pack them for `player.js`, in a notebook or on the site."""

import gzip
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from .scene import Scene

PLAYER = (Path(__file__).parent / "player.js").read_text(encoding="utf-8")
Position = tuple[int, ...]  # an index for each control
Frames = Mapping[Position, Sequence[str]]  # each is an SVG and a line of text


def draw(scene: Scene, position: Position) -> tuple[str, str]:
    frame = scene.frame(*position)
    return " ".join(frame.svg[frame.svg.index("<svg") :].split()), frame.text


def pack(frames: Frames) -> bytes:
    """Gzipped JSON, in which the frame at (3, 0) has the key "3,0"."""
    keyed = {",".join(map(str, position)): frame for position, frame in frames.items()}
    return gzip.compress(json.dumps(keyed).encode(), compresslevel=5, mtime=0)
