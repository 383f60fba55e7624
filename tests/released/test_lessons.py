"""The lessons that students copied from the release 19457e1 still run, and print the same.

`lessons.json` holds each code cell with what it printed. Never edit it to pass.
"""

import json
from pathlib import Path

import numpy as np
import pytest

LESSONS = json.loads((Path(__file__).parent / "lessons.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_saved_lesson_still_runs(name, capsys):
    scope = {"display": repr}
    with np.printoptions():
        for source, printed in LESSONS[name]:
            exec(source, scope)
            assert capsys.readouterr().out == printed, source
