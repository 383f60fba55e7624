import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

import regresslib as rl
from regresslib.exercises import EXERCISES

from ..lessons.test_notebooks import NOTEBOOKS, TAUGHT, code_cells
from .test_stated_answers import STATED

pytestmark = pytest.mark.filterwarnings("error")
each_exercise = pytest.mark.parametrize("task", EXERCISES.values(), ids=EXERCISES)


def starters(path):
    cells = code_cells(path)
    pattern = r'rl\.exercise\("(.+)"\)\.check\((\w+)\)$'
    return [(cell, *found.groups()) for cell in cells if (found := re.search(pattern, cell))]


def run(source, variable):
    scope = {"np": np, "rl": rl}
    exec(source, scope)
    return scope[variable]


def test_each_topic_has_three_or_more_and_every_exercise_is_used():
    names = [[name for _, name, _ in starters(path)] for path in TAUGHT]
    assert min(map(len, names)) >= 3 and sorted(sum(names, [])) == sorted(EXERCISES)


@pytest.mark.parametrize("path", list(filter(starters, NOTEBOOKS)), ids=lambda path: path.stem)
def test_no_starter_passes_and_each_planted_bug_is_named(path):
    for source, name, variable in starters(path):
        task = rl.exercise(name)
        verdict = task.check(run(source, variable))
        assert not verdict.passed and verdict.message.startswith("Not attempted yet")
        if "delete this line" in source:
            buggy = run(re.sub(r".*delete this line.*\n", "", source), variable)
            assert any(message in task.check(buggy).message for message in task.mistakes)


@pytest.mark.parametrize("name", [name for name in EXERCISES if name not in STATED])
def test_the_solution_passes_as_it_is_shown(name):
    task = EXERCISES[name]
    code = re.search(r"```python\n(.*)```", task.solution(), re.DOTALL)
    shown = run(code[1], task.answer.__name__ if task.inputs else "answer")
    assert task.check(shown).passed and task.hint()


@each_exercise
def test_every_misconception_gets_its_own_message(task):
    assert task.mistakes
    for message, mistake in task.mistakes.items():
        for variant in mistake if isinstance(mistake, list) else [mistake]:
            verdict = task.check(variant)
            assert not verdict.passed and message in verdict.message


@each_exercise
def test_nonsense_never_passes_or_raises(task):
    values = [None, np.nan, "?", [], [[1, 2], [3]], {}, (None, None), np.ones((9, 9)), object()]
    for answer in [*values, *(lambda *_, v=v: v for v in values), lambda *_: 1 / 0, lambda: 0]:
        verdict = task.check(answer)
        assert not verdict.passed and "Traceback" not in verdict.message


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
        ("soft-threshold", lambda z, t: z - np.clip(z, -t, t)),
        ("read-residuals", " b"),
        ("honest-error", 0.501),
    ],
)
def test_any_right_way_of_writing_it_passes(name, answer):
    assert rl.exercise(name).check(answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            lambda z, t: np.maximum(z - t, 0),
            ["only positive", "z: [-3]", "expected: [-2]", "got: [0]"],
        ),
        (lambda z, t: None, ["returned None"]),
        (lambda z, t: z * np.nan, ["NaN"]),
        (lambda z, t: z[:, None], ["shape (1, 1)", "shape (1,)"]),
        (lambda z, t: z[5], ["IndexError", "z[5]"]),
        (lambda z: z, ["should take (z, t)"]),
        (np.ones(3), ["without calling it"]),
    ],
)
def test_a_wrong_answer_is_explained(answer, words):
    message = rl.exercise("soft-threshold").check(answer).message
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("one-se-rule", lambda lams, mse, se: lams[mse.argmin() + 1]),
        ("one-se-rule", lambda lams, mse, se: lams[mse <= mse.min() + 2 * se[mse.argmin()]].max()),
        ("one-se-rule", lambda lams, mse, se: lams[mse <= mse.min() + se.mean()].max()),
        ("best-move", lambda Z, r: (np.abs(Z.T @ r).argmax(), np.sign(np.sum(Z.T @ r)))),
        ("expected-error", lambda fits, truth, sigma: np.mean((fits - truth) ** 2) + sigma / 2),
    ],
)
def test_a_rule_that_is_right_only_by_luck_fails(name, answer):
    assert not rl.exercise(name).check(answer).passed


def test_an_unknown_name_lists_the_others():
    with pytest.raises(ValueError, match="soft-threshold"):
        rl.exercise("soft_threshold")
