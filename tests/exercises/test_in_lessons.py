"""The exercises as a student meets them: in their cells, after the lesson has run."""

import ast
import linecache
import re

import jupytext
import numpy as np
import pytest

import regresslib as rl
from regresslib import explore
from regresslib.exercises import EXERCISES

from ..lessons.test_notebooks import NOTEBOOKS, TAUGHT, source_of
from .topics import SECOND

CHECK = re.compile(r'rl\.exercise\("(.+)"\)\.check\((\w+)\)$')


def cells(path, kind="code"):
    return [cell.source for cell in jupytext.read(source_of(path)).cells if cell.cell_type == kind]


def run(source, scope):
    """As a notebook does, so that `inspect` finds the source. Returns the cell's last value."""
    name = f"cell {hash(source)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, name, "exec"), scope)
    return eval(ast.unparse(last), scope)


def code_in(hint):
    """The code in a hint: every span that calls, indexes or looks up something."""
    for span in re.findall(r"`([^`]+)`", hint):
        try:
            tree = ast.parse(span)
        except SyntaxError:  # a fragment, such as `.score` or `@`
            continue
        if any(
            isinstance(node, ast.Call | ast.Attribute | ast.Subscript) for node in ast.walk(tree)
        ):
            yield span


@pytest.mark.parametrize("path", TAUGHT, ids=lambda path: path.stem)
def test_a_lessons_exercises_climb(path):
    rungs = re.findall(r"(?m)^### \d\. (\w+)", "\n".join(cells(path, "markdown")))
    assert rungs == ["Recall", "Build", "Derive", "Judge"]
    assert sum(bool(CHECK.search(cell)) for cell in cells(path)) == 4


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_starters_wait_hints_run_and_solutions_pass(path, monkeypatch):
    for name in explore.__all__:
        if name.islower() and name != "log_steps":
            monkeypatch.setattr(explore, name, lambda *_, **__: None)
    scope = {"display": repr}
    with np.printoptions():
        for cell in cells(path):
            verdict = run(cell, scope)
            if found := CHECK.search(cell):
                assert not verdict.passed and not verdict.attempted
                try_exercise(rl.exercise(found[1]), cell, found, dict(scope))


def try_exercise(task, cell, check, scope):
    if "delete this line" in cell:
        verdict = run(re.sub(r".*delete this line.*\n", "", cell), dict(scope))
        assert any(message in verdict.message for message in task.mistakes), task.name

    assert len(task.hints) > 1, task.name
    trial = dict(scope)  # within a function, a hint may also use its arguments
    if task.inputs:
        code = task.answer.__code__
        trial |= zip(code.co_varnames[: code.co_argcount], task.cases[-1][0], strict=False)
    for span in code_in(" ".join(task.hints)):
        try:
            run(span, trial)
        except Exception as error:
            pytest.fail(f"In a hint of {task.name}, `{span}` raises {error!r}")

    if code := re.search(r"```python\n(.*)```", task.solution(), re.DOTALL):
        verdict = run(f"{code[1]}\n{check[0]}", scope)
    else:
        shown = re.match(r"The answer is \*\*(.+?)\*\*", task.solution())[1]
        verdict = task.check(shown if task.choices else float(shown))
    assert verdict.passed, (task.name, verdict.message)


def test_every_exercise_is_in_a_lesson_or_was_in_a_released_one():
    from ..released.test_lessons import LESSONS

    sources = [cell for path in NOTEBOOKS for cell in cells(path)]
    sources += [source for lesson in LESSONS.values() for source, _ in lesson]
    assert {found[1] for found in map(CHECK.search, sources) if found} == {*EXERCISES} == {*SECOND}


def test_solutions_pass_in_the_cells_of_the_released_lessons():
    from ..released.test_lessons import LESSONS

    for source in (source for lesson in LESSONS.values() for source, _ in lesson):
        if (check := CHECK.search(source)) and (task := rl.exercise(check[1])).inputs:
            code = re.search(r"```python\n(.*)```", task.solution(), re.DOTALL)[1]
            assert run(f"{code}\n{check[0]}", {"np": np, "rl": rl}).passed, task.name
