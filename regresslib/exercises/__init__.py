"""Exercises that check themselves. The course's own are in their lessons' folders."""

from .. import lessons
from ..words import words_of
from .checker import DEFINED, Exercise
from .wording import Verdict

__all__ = ["Exercise", "Verdict", "exercise"]


def of_the_course(containing: str = "") -> dict[str, Exercise]:
    """The exercises of the shipped lessons, or of those whose code holds that text."""
    earlier = dict(DEFINED)
    modules = list(lessons.modules("exercises", containing))
    for module in modules:
        for task in module.EXERCISES:
            vars(task)["words"] = words_of(str(module.__file__))
            DEFINED[task.name] = earlier.get(task.name, task)  # a lecturer's own keeps its name
    return {task.name: task for module in modules for task in module.EXERCISES}


def exercise(name: str) -> Exercise:
    """The exercise of that name, with `.check(answer)`, `.hint()` and `.solution()`."""
    of_the_course(f'"{name}"')
    if name in DEFINED:
        return DEFINED[name]
    raise ValueError(
        f"There is no exercise {name!r}. If the lesson defines it, run the cells above first. "
        f"The course's own are: {', '.join(of_the_course())}."
    )
