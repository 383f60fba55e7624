"""The checker rejects what is wrong, and accepts what is right however it is written."""

import inspect
from collections import ChainMap
from importlib import import_module

import numpy as np
import pytest

import regresslib as rl
from regresslib.exercises import of_the_course, running

from ..lessons.course import LESSONS
from .mutants import mutants

# A lesson's test file has SECOND: for each exercise, a right answer that is written differently
# (for a value, a function of no arguments). EQUIVALENT says why a mutant changes nothing.
TESTS = [vars(import_module(f"tests.lessons.test_{lesson.folder}")) for lesson in LESSONS]
SECOND = ChainMap(*(names.get("SECOND", {}) for names in TESTS))
EQUIVALENT = ChainMap(*(names.get("EQUIVALENT", {}) for names in TESTS))
EXERCISES = of_the_course()

pytestmark = pytest.mark.filterwarnings("error")
each_exercise = pytest.mark.parametrize("task", EXERCISES.values(), ids=EXERCISES)
CODING = {name: task for name, task in EXERCISES.items() if task.inputs}


@pytest.mark.slow
@pytest.mark.parametrize("task", CODING.values(), ids=CODING)
def test_every_mutant_that_changes_the_mathematics_is_rejected(task, monkeypatch):
    assert task.general and len(task.cases) > len(task.inputs)
    monkeypatch.setattr(running, "SECONDS", 1)
    verdicts = [(label, task.check(mutant).passed) for label, mutant in mutants(task.answer)]
    assert verdicts
    assert {label for label, passed in verdicts if passed} == set(EQUIVALENT.get(task.name, ()))


def test_the_mutants_are_of_every_kind():
    def sample(X, y):
        return np.abs(X.T @ y).max() - X.mean(axis=0)

    found = dict(mutants(sample))
    assert {
        "X.T @ y → X.T * y",
        "X.T → X",
        "np.abs(X.T @ y) → X.T @ y",
        "np.abs(X.T @ y).max → np.abs(X.T @ y).min",
        "X.mean(axis=0) → X.mean(axis=1)",
        "np.abs(X.T @ y).max() - X.mean(axis=0) → X.mean(axis=0)",
    } <= set(found)
    assert found["X.mean → X.sum"](np.ones((2, 1)), np.array([1, 4])) == 3


@pytest.mark.slow
@each_exercise
def test_a_second_right_answer_passes(task):
    second = SECOND[task.name]
    assert second is not task.answer and inspect.getsource(second) != inspect.getsource(task.answer)
    verdict = task.check(second if task.inputs else second())
    assert verdict.passed, verdict.message


@pytest.mark.slow
@each_exercise
def test_every_misconception_gets_its_own_message(task):
    assert task.mistakes
    for message, mistake in task.mistakes.items():
        for variant in mistake if isinstance(mistake, list) else [mistake]:
            verdict = task.check(
                {**task.answer(), **variant} if isinstance(variant, dict) else variant
            )
            assert not verdict.passed and message in verdict.message


@pytest.mark.slow
@each_exercise
def test_nonsense_never_passes_or_raises(task):
    values = [None, np.nan, "?", [], [[1, 2], [3]], {}, (None, None), np.ones((9, 9)), object()]
    values += [10**400, 10**5000]
    for answer in [*values, *(lambda *_, v=v: v for v in values), lambda *_: 1 / 0, lambda: 0]:
        verdict = task.check(answer)
        assert not verdict.passed and "Traceback" not in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("first-knot", lambda X, y: 2 * (abs(X).T @ abs(y)).max()),
        ("nearest-row", lambda X, query: (((X - query) / X.std(0)).sum(1) ** 2).argmin()),
        ("nearest-row", lambda X, query: abs((X - query) / X.std(0)).sum(1).argmin()),
        ("one-se-rule", lambda lams, mse, se: lams[mse.argmin() + 1]),
        ("one-se-rule", lambda lams, mse, se: lams[mse <= mse.min() + 2 * se[mse.argmin()]].max()),
        ("one-se-rule", lambda lams, mse, se: lams[mse <= mse.min() + se.mean()].max()),
        ("best-move", lambda Z, r: (np.abs(Z.T @ r).argmax(), np.sign(np.sum(Z.T @ r)))),
        ("expected-error", lambda fits, truth, sigma: np.mean((fits - truth) ** 2) + sigma / 2),
    ],
)
def test_a_rule_that_is_right_only_by_luck_fails(name, answer):
    assert not rl.exercise(name).check(answer).passed
