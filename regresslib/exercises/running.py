"""Run a student's function so that nothing it does can harm the notebook."""

import io
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from typing import Any

SECONDS = 5.0  # for one call
MOST_PRINTED = 2000  # characters, for one call


class TooSlow(BaseException):
    """Not an `Exception`, so that a student's `except Exception` does not catch it."""


class Capped(io.TextIOBase):
    """Passes on the start of what is printed."""

    def __init__(self) -> None:
        self.out, self.room = sys.stdout, MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            self.out.write(text if len(text) < self.room else f"{text[: self.room]} …\n")
        self.room -= len(text)
        return len(text)


def run(function: Callable[..., Any], arguments: tuple) -> Any:
    """The result, or the exception. The function gets copies, which it is free to change."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except (Exception, SystemExit) as error:
        return error


def run_guarded(function: Callable[..., Any], arguments: tuple) -> Any:
    """As `run`, but a call that does not end is stopped, and gives a `TooSlow`.

    A second thread raises that in this one. Unlike an alarm signal, this also works on Windows.
    It takes effect between Python's own steps, so it cannot cut one long call into C short.
    """
    import ctypes  # here, as a page does without it, and starts sooner

    caller, running, finished = ctypes.c_ulong(threading.get_ident()), True, threading.Event()

    def watch() -> None:
        wait = SECONDS
        while not finished.wait(wait) and running:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(TooSlow))
            wait = 0.02  # again and again, in case a bare `except:` swallows it

    watcher = threading.Thread(target=watch, daemon=True)
    with redirect_stdout(Capped()):
        try:
            try:
                with suppress(RuntimeError):  # a host without threads checks without a limit
                    watcher.start()
                return run(function, arguments)
            finally:
                running = False
                finished.set()
                if watcher.is_alive():
                    watcher.join()
        except TooSlow as stopped:
            return stopped
