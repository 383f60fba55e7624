"""Forward stagewise's safeguards: ties between moves, and walks too long to hold."""

import numpy as np

from .. import checks
from ..checks import Array
from .centring import Problem

MOST_STEPS = 3 * 10**9  # over two hours


def move_costs(problem: Problem, eps: float) -> tuple[Array, Array]:
    """ε‖zⱼ‖²/2 for each feature, and the size of a zⱼ·r that is only rounding."""
    length = problem.length
    cost = np.where(length > 0, eps * length**2 / 2, np.inf)
    rounding = 1e-12 * length * (np.linalg.norm(problem.y) + eps * length)
    # The order of the columns settles a tie, and rounding does not.
    return cost + rounding * np.arange(len(cost)), rounding


def check_steps(steps: int, p: int) -> int:
    """Refuse at once a path that would not fit in this computer's memory."""
    steps, each = checks.count(steps, "steps", 0), 8 * (3 * p + 1)
    if steps * each > 1e8:
        import psutil

        room = psutil.virtual_memory().total + psutil.swap_memory().total
        if steps > (most := min(room // each, MOST_STEPS)):
            raise ValueError(
                f"steps={steps:,} is too many: the path keeps every step, and with {p} feature(s) "
                f"this computer's limit is {most:,}. Take fewer steps, of a larger eps. For the "
                "end of a very long walk, use rl.ols."
            )
    return steps
