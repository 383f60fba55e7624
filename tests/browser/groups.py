"""A lesson's browser tests share one run of it, so they must go to the same worker."""

import pytest


def each(lessons):
    marked = [
        pytest.param(path, id=path.stem, marks=pytest.mark.xdist_group(path.stem))
        for path in lessons
    ]
    return pytest.mark.parametrize("lesson", marked)
