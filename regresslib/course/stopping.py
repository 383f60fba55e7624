"""What Ctrl+C does to a command that runs lessons."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event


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
    pool, stop = ThreadPoolExecutor(count), Event()
    try:
        yield pool, stop
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
