"""Every module, name and argument of the release 19457e1 still works.

`names.json` lists them, each with its parameters if it can be called. Never edit it to pass.
"""

import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from .surface import accepts, parameters

NAMES = json.loads((Path(__file__).parent / "names.json").read_bytes())


@pytest.mark.parametrize("path", NAMES)
def test_a_released_module_keeps_its_names_and_arguments(path):
    module = import_module(path)
    for name, then in NAMES[path].items():
        found = reduce(getattr, name.split("."), module)
        assert then is None or accepts(parameters(found), then), name


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (lambda X, y=1, z=0, *, k=2, more=3: 0, True),
        (lambda X=0, y=1, *, k=2: 0, True),
        (lambda y, X=1, *, k=2: 0, False),
        (lambda X, y=5, *, k=2: 0, False),
        (lambda X, y=1: 0, False),
        (lambda X, y=1, *, k=2, more: 0, False),
    ],
)
def test_the_comparison_sees_a_break(now, kept):
    assert accepts(parameters(now), parameters(lambda X, y=1, *, k=2: 0)) is kept
