"""How a command stops early: on an error, or on Ctrl+C."""

import errno
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from jupyter_core.utils import ensure_event_loop


def explain(error: OSError | ValueError) -> str:
    if not isinstance(error, OSError) or error.filename is None:
        return str(error)
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    advice = "Make room, and run this command again." if full else "Name another folder."
    return f"Cannot write to {error.filename}: {error.strerror}. {advice}"


@contextmanager
def without_traceback() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)


@contextmanager
def workers(count: int) -> Iterator[tuple[ThreadPoolExecutor, Event]]:
    """Threads to run lessons in, and an event that tells them to stop when the block is left.

    Even one lesson needs a thread: in the main one, nbclient turns Ctrl+C into a dead kernel.
    """
    loops = []  # nbclient runs in one for each thread, and never closes it
    pool = ThreadPoolExecutor(count, initializer=lambda: loops.append(ensure_event_loop()))
    stop = Event()
    try:
        yield pool, stop
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for loop in loops:
            loop.close()
