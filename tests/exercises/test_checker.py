"""What the checker says, and what it survives."""

import threading

import numpy as np
import pandas as pd
import pytest
from numpy.linalg import lstsq as shortcut
from sklearn.linear_model import Ridge

import regresslib as rl
from regresslib.exercises import Exercise, inputs, running

pytestmark = pytest.mark.filterwarnings("error")


def ridge(X, y, lam):
    Z = X - X.mean(axis=0)
    w = np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


RIDGE = Exercise(
    "own-ridge",
    ridge,
    "",
    "",
    inputs.arrays(([[0], [1], [2]], [1, 3, 8], 2)),
    general=lambda rng: (*inputs.regression(rng), inputs.positive(rng)),
)
SHRINK = Exercise(
    "own-shrink",
    lambda z, t: np.sign(z) * np.maximum(abs(z) - t, 0),
    "",
    "",
    inputs.arrays(([3], 1), ([-3], 1), ([2, 0.5, -4], 1)),
    mistakes={"That shrinks only positive numbers.": lambda z, t: np.maximum(z - t, 0)},
)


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
    ("task", "answer"),
    [
        (RIDGE, by_scikit_learn),
        (RIDGE, in_place),
        (SHRINK, lambda z, t: [v - min(max(v, -t), t) for v in z]),
        (Exercise("own", "B", "", "", choices="ABC"), " b"),
        (Exercise("own", "B", "", "", choices="ABC"), "\N{FULLWIDTH LATIN CAPITAL LETTER B}"),
        (Exercise("own", "2", "", "", choices="123"), 2),
        (Exercise("own", "ridge", "", ""), "Ridge"),
        (Exercise("own", np.array([1, 2]), "", ""), [1, 2]),
        (Exercise("own", 0.5, "", "", tolerance=0.005), 0.501),
    ],
)
def test_any_container_or_spelling_will_do(task, answer):
    assert task.check(answer).passed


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
    message = SHRINK.check(answer).message
    assert [word for word in words if word not in message] == []


def test_the_wrong_part_of_a_tuple_is_named():
    check = RIDGE.check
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
    task, threads = SHRINK, threading.active_count()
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
    with pytest.raises(ValueError, match=r"no exercise 'own_shrink'.*course's own are: \w"):
        rl.exercise("own_shrink")


def test_an_own_answer_may_be_a_plain_value_a_one_line_function_or_left_out():
    assert Exercise("own", 7, "Count.", "So.").check(7).passed

    def seven(): return 3 + 4  # fmt: skip

    assert Exercise("own", seven, "", "So.").solution().endswith("```python\nanswer = 3 + 4\n```")
    task = Exercise("own", ..., "Count.", "")
    assert not task.check(7).attempted and "left out" in task.solution() and task.hint() == "Count."


@pytest.mark.parametrize(
    ("right", "answer", "words"),
    [
        (143, "143", "one number, without quotes, but it is '143'"),
        (143, [143, 143], "one number, without quotes, but it is [143, 143]"),
        (True, "True", "True or False, without quotes"),
        ("2", 2, "text, in quotes, but it is 2"),
        (0.1234564, 0.123456, "0.123456 is close, but rounded too far"),
        (1.000001, 1.000004, "It is not 1.000004."),
        (0.001, 0, "It is not 0."),
    ],
)
def test_a_value_gets_the_same_explanation_alone_and_as_a_part(right, answer, words):
    assert words in Exercise("own", right, "", "").check(answer).message
    assert words in Exercise("own", {"n": right}, "", "").check({"n": answer}).message


@pytest.mark.parametrize(
    ("right", "got", "words"),
    [
        (1.234562, 1.23456, ["rounded", "expected: 1.234562\n", "got: 1.23456"]),
        ([1.234562], pd.Series([1.23456]), ["expected: [1.234562]", "got: [1.23456]"]),
        (([1], 1.000004), [[1], 1.000001], ["([1], 1.000004)", "[[1], 1.000001]"]),
        (10**7, 10**7 + 40.0, ["expected: 10000000", "got: 1.000004e+07"]),
        ([1] * 20, [1] * 19 + [2], ["at [19]: expected 1, got 2"]),
        ([1] * 20, [1] * 21, ["… 20 in all]", "… 21 in all]"]),
        (143, "143", ["expected: 143", "got: '143'"]),
        ("1", 1, ["expected: '1'", "got: 1"]),
    ],
)
def test_results_that_differ_are_never_shown_alike(right, got, words):
    message = Exercise("own", lambda x: right, "", "", [(0,)]).check(lambda x: got).message
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize("tolerance", [0, 1e-9, 1e-6, 3e-6, 1e-5, 0.01])
def test_the_number_that_a_solution_shows_passes(tolerance):
    task = Exercise("own", 1.0000049494949, "", "", tolerance=tolerance)
    assert task.check(float(task.solution().split("**")[1])).passed


def test_an_answer_is_checked_in_a_host_without_threads(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert RIDGE.check(in_place).passed
