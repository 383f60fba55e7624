import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def reference():
    """Other people's files, which are not part of this project: see docs/contributing.md."""
    if not os.environ.get("REGRESSLIB_REFERENCE"):
        pytest.skip("Set REGRESSLIB_REFERENCE to the folder of the book's and NIST's files.")
    return Path(os.environ["REGRESSLIB_REFERENCE"])


@pytest.fixture(scope="module")
def browser():
    from .browsing import chromium, find_chromium

    if not find_chromium():
        pytest.skip("No Chromium found. Install it, or set CHROMIUM to its path.")
    with chromium() as browser:
        yield browser
