"""What the checker says, and what it survives."""

import threading

import numpy as np
import pandas as pd
import pytest
from numpy.linalg import lstsq as shortcut
from sklearn.linear_model import Ridge

import regresslib as rl
from regresslib.exercises import Exercise, running

pytestmark = pytest.mark.filterwarnings("error")


def by_scikit_learn(X, y, lam):
    fit = Ridge(lam).fit(X, y)
    return [pd.Series(fit.coef_), fit.intercept_]


def in_place(X, y, lam):
    means, level = X.mean(axis=0), y.mean()
    X -= means
    y -= level
    w = np.linalg.inv(X.T @ X + lam * np.identity(len(means))) @ X.T @ y
    return w.tolist(), np.array([level - means @ w])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("ridge-closed-form", by_scikit_learn),
        ("ridge-closed-form", in_place),
        ("gaussian-weights", lambda x, x0, k: [np.e ** (-0.5 * ((v - x0) / k) ** 2) for v in x]),
        ("read-residuals", " b"),
        ("honest-error", 0.501),
    ],
)
def test_any_container_or_spelling_will_do(name, answer):
    assert rl.exercise(name).check(answer).passed


def helper(z):
    return z[5]


def with_if(z, t):
    if z > t:
        return z - t
    return np.minimum(z + t, 0)


def mended_below_the_blank(z, t):
    return ...
    return z - np.clip(z, -t, t)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            lambda z, t: np.maximum(z - t, 0),
            ["only positive", "z: [-3]", "expected: [-2]", "got: [0]"],
        ),
        (lambda z, t: None, ["returned None"]),
        (lambda z, t: z * np.nan, ["NaN"]),
        (lambda z, t: 10**400, ["too large"]),
        (lambda z, t: z[:, None], ["shape (1, 1)", "shape (1,)"]),
        (lambda z, t: helper(z), ["IndexError in the line: return z[5]"]),
        (lambda z, t: np.linalg.inv(z), ["LinAlgError in the line: (lambda z, t: np.linalg"]),
        (with_if, ["np.where", "whole array in the line: if z > t:"]),
        (mended_below_the_blank, ["stops at `return ...`", "Delete that line"]),
        (lambda z, t: ..., ["Not attempted yet"]),
        (lambda z: z, ["should take (z, t)"]),
        (np.ones(3), ["without calling it"]),
    ],
)
def test_a_wrong_answer_is_explained(answer, words):
    message = rl.exercise("soft-threshold").check(answer).message
    assert [word for word in words if word not in message] == []


def test_the_wrong_part_of_a_tuple_is_named():
    check = rl.exercise("ridge-closed-form").check
    assert "Part 2 of the 2 that you return has shape (3,)" in repr(
        check(lambda X, y, lam: (in_place(X, y, lam)[0], y))
    )


def spins(z, t):
    while t > 0:
        z = z + 1


def spins_and_prints(z, t):
    while True:
        print(z)


def spins_and_swallows(z, t):
    while True:
        try:  # noqa: SIM105
            z = z + 1
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("answer", [spins, spins_and_prints, spins_and_swallows])
def test_an_endless_loop_gets_a_verdict_and_leaves_nothing_running(answer, monkeypatch, capsys):
    task, threads = rl.exercise("soft-threshold"), threading.active_count()
    with monkeypatch.context() as patch:
        patch.setattr(running, "SECONDS", 0.2)
        assert "had not finished after 0.2 seconds" in task.check(answer).message
    assert len(capsys.readouterr().out) < 2100 and threading.active_count() <= threads
    assert task.check(lambda z, t: z - np.clip(z, -t, t)).passed


def halve(
    x: np.ndarray,
    by: float = 2,
) -> np.ndarray:
    # Mind the default.
    return x / by


def own(**fields):
    return Exercise("own", halve, ["First.", "Second."], "So.", [(np.ones(2),)], **fields)


def test_a_solution_takes_the_cells_name_and_a_lecturers_exercise_can_be_found():
    task = own(called="my_half")
    assert "def my_half(x, by=2):\n    # Mind the default.\n    return x / by\n" in task.solution()
    assert rl.exercise("own") is task


def test_hints_come_in_steps():
    first, second, third = map(own().hint, [1, 2, 3])
    assert "First." in first and "Second." not in first and ".hint(2)" in first
    assert "Second." in second and ".solution()" in second and "1 to 2" in third


def through_a_helper(x):
    return shortcut(2 * np.eye(len(x)), x)[0]


def test_a_forbidden_route_is_seen_through_helpers_and_aliases():
    task = own(forbidden={"lstsq solve": "Divide."})
    assert "you used `lstsq`. Divide." in task.check(lambda x: through_a_helper(x)).message
    assert task.check(lambda x: x * 0.5).passed


def test_a_solution_that_raises_makes_no_answer_right():
    with pytest.raises(ValueError, match="at fault, and not your answer"):
        Exercise("broken", lambda x: 1 / x, "", "", [(0,)]).check(lambda x: 1 / 0)


def test_an_answer_in_parts():
    right = {"rows": 5, "best": "ridge"}
    check = Exercise("parts", lambda: right, "", "", mistakes={"Dropped?": {"rows": 6}}).check
    assert check({"rows": 5.0, "best": "Ridge"}).passed
    assert not check({"rows": ..., "best": ...}).attempted
    assert "rows: Dropped?\n  best: Right." in check({"rows": 6, "best": "ridge"}).message
    assert "best: Not answered yet" in check({"rows": 5, "best": ...}).message
    assert "['rows', 'best']" in check({"rows": 5}).message


def test_an_unknown_name_lists_the_others():
    with pytest.raises(ValueError, match="soft-threshold"):
        rl.exercise("soft_threshold")


def test_an_own_answer_may_be_a_plain_value_a_one_line_function_or_left_out():
    assert Exercise("own", 7, "Count.", "So.").check(7).passed

    def seven(): return 3 + 4  # fmt: skip

    assert Exercise("own", seven, "", "So.").solution().endswith("```python\nanswer = 3 + 4\n```")
    task = Exercise("own", ..., "Count.", "")
    assert not task.check(7).attempted and "left out" in task.solution() and task.hint() == "Count."
