from functools import partial

import pytest

from .claims import assert_says


@pytest.fixture
def says(request):
    """`says(0.43, 8.751)` checks the figures of the test's first quote, "43% … 8.75"."""
    return partial(assert_says, request.node.get_closest_marker("claim").args[0])
