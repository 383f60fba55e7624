"""Draw an explorer's frames, the nearest first, without holding up the cells that follow it."""

import time
from collections.abc import Callable
from threading import Lock, Thread, main_thread

import numpy as np

from ..words import _
from . import cells
from .recording import Frames, Position, draw
from .scene import Scene

NEAREST = 3000  # positions that are drawn around the sliders', if there are more


class Drawer:
    """`send(frames, complete)` gets each batch, and at the end all the frames together."""

    def __init__(
        self, scene: Scene, where: Callable[[], Position], send: Callable[[Frames, bool], None]
    ) -> None:
        self.scene, self.where, self.send = scene, where, send
        self.frames: dict[Position, tuple[str, str]] = {}
        self.grid = np.array(list(np.ndindex(*(len(c.positions) for c in scene.controls))))
        self.stopped, self._busy = False, Lock()

    def _wanted(self) -> list[Position]:
        """First what one slider alone can reach, and of that the nearest."""
        gaps = np.abs(self.grid - self.where())
        order = np.lexsort((gaps.sum(axis=1), np.count_nonzero(gaps, axis=1)))[:NEAREST]
        return [at for at in map(tuple, self.grid[order].tolist()) if at not in self.frames]

    def batch(self, seconds: float) -> Frames:
        """At least one frame, if any is wanted, and as many more as the time allows."""
        fresh, end = {}, time.monotonic() + seconds
        for position in self._wanted():
            try:
                fresh[position] = draw(self.scene, position)
            except Exception as error:  # whatever a lecturer's `update` raises belongs on screen
                why = _("This position cannot be drawn. {error!r}").format(error=error)
                fresh[position] = "", why
            if time.monotonic() >= end:
                break
        self.frames.update(fresh)
        return fresh

    def carry_on(self) -> bool:
        """Draw on, in a thread. A host with none gets one batch, and True: it must call again."""
        if self.stopped or len(self.frames) == len(self.grid) or self._busy.locked():
            return False
        try:
            Thread(target=self._work, name="explorer", daemon=True).start()
        except RuntimeError:
            return self._step()
        return False

    def _work(self) -> None:
        with self._busy:
            while not self.stopped:
                if self.where() in self.frames and cells.in_a_hurry():
                    time.sleep(0.05)
                elif not self._step():
                    break

    def _step(self) -> bool:
        fresh = self.batch(0.1 if self.where() in self.frames else 0)
        # A kernel that is ending deletes the names that `update` uses, and frames fail.
        if not fresh or not main_thread().is_alive():
            return False
        complete = len(self.frames) == len(self.grid)
        self.send(self.frames if complete else fresh, complete)
        return True
