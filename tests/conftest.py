import json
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


@pytest.fixture
def users_own_kernels(tmp_path, monkeypatch):
    """Two kernels that a user installed, `python3` and `other`. Neither has the course."""
    spec = {"argv": ["no-such-python", "{connection_file}"], "display_name": "Mine"}
    for name in ["python3", "other"]:
        (tmp_path / "jupyter/kernels" / name).mkdir(parents=True)
        (tmp_path / "jupyter/kernels" / name / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")  # as it is outside a virtual environment


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    from .browsing import find_chromium

    if not find_chromium():
        pytest.skip("No Chromium found. Install it, or set CHROMIUM to its path.")
    with playwright.chromium.launch(executable_path=find_chromium()) as browser:
        yield browser
