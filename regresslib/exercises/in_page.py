"""Check the code that a reader typed on a web page. This runs in Pyodide, which has only NumPy."""

import json
import linecache
import re
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from gettext import GNUTranslations
from io import BytesIO, StringIO
from typing import Any

import numpy as np

from .. import words
from ..words import N_, _
from . import checker, running
from .checker import Exercise
from .running import TooSlow
from .wording import Verdict, show

FILE = "<answer>"
MOST_PRINTED = 20_000
# What a cell that was pasted from the notebook has besides its answer.
FOR_THE_NOTEBOOK = re.compile(r"(?m)^(import regresslib as rl|rl\.exercise\(.*\)\.check\(.*\))$")
ONLY_NUMPY = N_(
    "This page has NumPy, as np, and Python's own modules. For anything else, use the notebook."
)


def speak(compiled: str) -> None:
    """Give verdicts from this catalogue, in hexadecimal. Pyodide has no Babel to compile it."""
    catalogue = GNUTranslations(BytesIO(bytes.fromhex(compiled)))
    vars(words)["catalogue"] = lambda *any_place: catalogue


def run_guarded(function: Callable[..., Any], arguments: tuple) -> Any:
    """A browser has no threads to watch the time, so the student's own lines look at the clock."""
    deadline = time.monotonic() + running.SECONDS

    def watch(frame: Any, *event: Any) -> Any:
        if time.monotonic() > deadline:
            raise TooSlow
        return watch

    before = sys.gettrace()
    sys.settrace(lambda frame, *event: watch if frame.f_code.co_filename == FILE else None)
    try:
        with redirect_stdout(running.Capped()):
            return running.run(function, arguments)
    except TooSlow as stopped:
        return stopped
    finally:
        sys.settrace(before)


def _fault(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()
        text = _("Python cannot read line {number}: {why}.")
        return text.format(number=error.lineno, why=error.msg) + f"\n  {line}"
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == FILE]
    where = f"\n  {own[-1].lineno}: {own[-1].line}" if own else ""
    if isinstance(error, TooSlow):
        text = _("Your code had not finished after {seconds:g} seconds.")
        return text.format(seconds=running.SECONDS) + where
    return _("Your code stopped with {error}").format(error=show(error)) + where


def _verdict(task: Exercise, code: str, asked: str) -> Verdict:
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    scope = {"np": np, "__name__": "__main__"}
    error = run_guarded(lambda: exec(compile(code, FILE, "exec"), scope), ())
    if error is not None:
        return Verdict(False, _fault(error))
    answer = running.run(lambda: eval(asked, scope), ())
    if isinstance(answer, BaseException):
        return Verdict(
            False, _("Your code should define {name}. Keep that name.").format(name=asked)
        )
    return task.check(answer)


def check(sealed: str, code: str, asked: str) -> str:
    """The verdict on `asked`, once `code` has run, with what it printed; as JSON."""
    data, printed = json.loads(sealed), StringIO()
    left_out: Any = ...
    task = Exercise(data["name"], left_out, data["hints"], "", sealed=data)
    vars(checker)["run_guarded"] = run_guarded
    with redirect_stdout(printed), redirect_stderr(printed):
        verdict = _verdict(task, FOR_THE_NOTEBOOK.sub("", code), asked)
    message, text = verdict.message, printed.getvalue()
    if re.search("ModuleNotFoundError|NameError: name '(rl|pd|plt|stats|sm)'", message):
        message += "\n" + _(ONLY_NUMPY)
    text = text if len(text) <= MOST_PRINTED else f"{text[:MOST_PRINTED]} …"
    return json.dumps({**vars(verdict), "message": message, "printed": text})
