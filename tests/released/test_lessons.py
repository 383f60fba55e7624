"""The lessons that students copied from each release still run, and print the same.

Each JSON file holds a release's code cells, with what they printed. Never edit one to pass.
Only what is printed is compared, and not the table or figure that a cell displays.
"""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import regresslib as rl

from ..lessons.claims import CHECK
from ..lessons.course import run

LESSONS = {
    f"{path.stem} {name}": cells
    for path in sorted(Path(__file__).parent.glob("*.json"))
    for name, cells in json.loads(path.read_bytes()).items()
}
EXERCISES = {
    found[0]: found[1]
    for cells in LESSONS.values()
    for source, _ in cells
    if (found := CHECK.search(source))
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_saved_lesson_still_runs(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"display": repr}
    with np.printoptions():
        for source, printed in LESSONS[name]:
            exec(source, scope)
            assert capsys.readouterr().out == printed, source


@pytest.mark.slow
@pytest.mark.parametrize("check", EXERCISES, ids=EXERCISES.values())
def test_a_solution_passes_in_its_released_cell(check):
    task = rl.exercise(EXERCISES[check])
    if task.inputs:
        code = re.search(r"```python\n(.*)```", task.solution(), re.DOTALL)[1]
        assert run(f"{code}\n{check}", {"np": np, "rl": rl}).passed
    else:
        assert task.check(task.answer()).passed


def test_the_allotments_lose_the_four_rows_whose_ph_is_a_code():
    """A known change. The release kept 147 rows, and read a pH of -99 as a measurement."""
    (cell,) = (source for source, _ in LESSONS["d71f6fe 10-your-data"] if '"allotments"' in source)
    garden = run(cell, {"rl": rl})
    released = rl.read_table(
        rl.datasets.example_file("allotments"), target="yield_kg", keep=["soil_ph"]
    )
    measured = released.X[:, released.features.index("soil_ph")] != -99
    assert (len(released.y), len(garden.y)) == (147, 143)
    np.testing.assert_array_equal(garden.X, released.X[measured])
    np.testing.assert_array_equal(garden.y, released.y[measured])
