"""The shipped lessons, for the tests that go over them."""

import ast
import linecache

import numpy as np
import pytest

import regresslib as rl
from regresslib.course import contents
from regresslib.course.authoring import unexecuted
from regresslib.lessons import SOURCE

LESSONS = contents.read()
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
NOTEBOOKS = [lesson.notebook for lesson in LESSONS]
# The tour, and the lessons on a student's own table, are not for a projector.
WITH_DECKS = [
    lesson.notebook
    for lesson in LESSONS
    if lesson.folder not in ("start_here", "your_data", "whole_analysis")
]


def cells(folder, kind="code"):
    (lesson,) = (lesson for lesson in LESSONS if lesson.folder == folder)
    return [cell.source for cell in unexecuted(lesson).cells if cell.cell_type == kind]


def run(source, scope):
    """As a notebook does, so that `inspect` finds the source. Returns the cell's last value."""
    name = f"cell {hash(source)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, name, "exec"), scope)
    return eval(ast.unparse(last), scope)


def judge_cell(folder, **scope):
    """The variables of the cell that makes the output for a lesson's fourth exercise."""
    text = (SOURCE / folder / "lesson.py").read_text(encoding="utf-8")
    scope |= {"np": np, "rl": rl}
    exec(text.partition("### 4. Judge")[2].split("# %%")[1], scope)
    return scope
