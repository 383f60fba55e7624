"""Record what a page needs of each verdict's exercise. This runs in a lesson's kernel."""

import json
from typing import Any

from ...exercises import Verdict, exercise, sealing
from ...exercises.source import names_used

MIME = "application/vnd.regresslib.help+json"


def install() -> None:
    from IPython.core.interactiveshell import InteractiveShell

    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(Verdict, record)


def record(verdict: Verdict) -> dict[str, Any]:
    if not verdict.exercise:
        return {}
    task = exercise(verdict.exercise)
    try:  # as text, since a notebook's JSON has no infinity
        sealed = json.dumps(task.sealed or sealing.seal(task))
    except (TypeError, ValueError):  # no answer, or one that is not data: for the notebook alone
        sealed = ""
    return {
        MIME: {
            "name": task.name,
            "attempted": verdict.attempted,
            "passed": verdict.passed,
            "hints": task.hints,
            "solution": str(task.solution()),
            "sealed": sealed,
            "uses_library": bool(task.inputs) and "rl" in names_used(task.answer),
        }
    }
