"""A sealed exercise gives the verdicts of the exercise itself."""

import json

import numpy as np
import pandas as pd
import pytest

from regresslib.exercises import Exercise, checker, of_the_course, sealing

EXERCISES = of_the_course()


@pytest.fixture(autouse=True)
def own_names(monkeypatch):
    monkeypatch.setattr(checker, "DEFINED", {})


def sealed(task):
    return Exercise(
        task.name, ..., task.hints, "", sealed=json.loads(json.dumps(sealing.seal(task)))
    )


@pytest.mark.slow
@pytest.mark.parametrize("task", EXERCISES.values(), ids=EXERCISES)
def test_the_answer_and_every_mistake_get_the_same_verdict(task):
    twin = sealed(task)
    right = task.answer if task.inputs else task.answer()
    wrong = [v for one in task.mistakes.values() for v in (one if type(one) is list else [one])]
    for answer in [right, *wrong, None]:
        answer = right | answer if isinstance(answer, dict) else answer
        assert twin.check(answer) == task.check(answer)
    assert task.reasoning not in json.dumps(twin.sealed, ensure_ascii=False) + twin.solution()


@pytest.mark.parametrize(
    "value",
    [
        np.empty((0, 3)),
        np.array([np.nan, -np.inf, 0.1]),
        np.array(["a", "回归"]),
        np.int32(3),
        (True, [1, 2.0, None], {1: "a"}),
        pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}, index=[5, 3]),
        pd.Series([0.5, 1.5], index=["p", "q"], name="y"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_data_come_back_as_they_were(value):
    back = sealing.unpack(json.loads(json.dumps(sealing.pack(value))))
    assert type(back) is type(value) and repr(back) == repr(value)


def test_a_function_among_the_inputs_is_refused():
    with pytest.raises(TypeError, match="cannot be stored"):
        sealing.seal(Exercise("apply", lambda f: f(1), "", "", [(abs,)]))


def test_namesakes_in_two_lessons_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = [sealing.seal(Exercise("first", n, f"Hint {n}", "")) for n in [1, 2]]
    (tmp_path / sealing.FILE).write_text(json.dumps({"format": 1, "exercises": stored}))
    assert Exercise("first", ..., "Hint 2", "").check(2).passed
    assert "Not checked" in Exercise("first", ..., "Hint 3", "").check(2).message


@pytest.mark.parametrize("rounding", [np.inf, 3e16, np.linalg.LinAlgError("Singular matrix")])
@pytest.mark.parametrize(("power", "named"), [(1, "the square of"), (0.5, "comes too late")])
def test_a_mistake_is_named_however_the_students_processor_rounds_it(rounding, power, named):
    def student(X):
        if np.linalg.cond(X) < 1e8:
            return np.linalg.cond(X.T @ X) ** power
        if isinstance(rounding, Exception):
            raise rounding
        return rounding**power

    task = EXERCISES["condition-number"]
    for one in [task, sealed(task)]:
        assert named in one.check(student).message
