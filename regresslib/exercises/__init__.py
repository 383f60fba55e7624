"""Exercises that check themselves: the registry, over one module for each lesson."""

from functools import partial

from .. import moved
from .checker import DEFINED, Exercise
from .topics import (
    beyond,
    bias_variance,
    choosing,
    conditioning,
    diagnostics,
    lasso,
    least_squares,
    locally_weighted,
    own_data,
    ridge,
    solvers,
    stagewise,
    uncertainty,
)
from .wording import Verdict

TOPICS = (
    least_squares, locally_weighted, ridge, lasso, stagewise, bias_variance, choosing,
    conditioning, solvers, own_data, uncertainty, diagnostics, beyond,
)  # fmt: skip
EXERCISES = {task.name: task for topic in TOPICS for task in topic.EXERCISES}

__all__ = ["EXERCISES", "Exercise", "Verdict", "exercise"]


def exercise(name: str) -> Exercise:
    """The exercise of that name, with `.check(answer)`, `.hint()` and `.solution()`."""
    if name not in DEFINED:
        raise ValueError(
            f"There is no exercise {name!r}. If the lesson defines it, run the cells above first. "
            f"The course's own are: {', '.join(EXERCISES)}."
        )
    return EXERCISES.get(name, DEFINED[name])


__getattr__ = partial(moved.attribute, __name__)
