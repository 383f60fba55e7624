"""Record the help that belongs with each verdict. This runs in a lesson's kernel."""

from typing import Any

from ...exercises import Verdict, exercise

MIME = "application/vnd.regresslib.help+json"


def install() -> None:
    from IPython.core.interactiveshell import InteractiveShell

    formatter: Any = InteractiveShell.instance().display_formatter
    formatter.mimebundle_formatter.for_type(Verdict, record)


def record(verdict: Verdict) -> dict[str, Any]:
    if not verdict.exercise:
        return {}
    task = exercise(verdict.exercise)
    return {
        MIME: {
            "attempted": verdict.attempted,
            "passed": verdict.passed,
            "hints": task.hints,
            "solution": str(task.solution()),
        }
    }
