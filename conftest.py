"""Which tests are quick, and which must share a worker. It is here to reach notebooks/ too."""

import os
from importlib import import_module

import pytest

# A progress bar appears by the clock, so a busy kernel would write what a quiet one does not.
# tqdm reads its setting on import: bars stay on in this process, and are off in those it starts.
os.environ.pop("TQDM_DISABLE", None)
import_module("tqdm")
os.environ["TQDM_DISABLE"] = "1"

pytest_plugins = ["pytester"]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    items[:] = import_module("tests.lessons.in_kernel").with_trials(items)
    for item in items:
        notebook = item.path.suffix == ".ipynb"
        if notebook:  # its cells share a kernel
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.name}"))
        in_browser = "browser" in getattr(item, "fixturenames", ())
        if notebook or in_browser or item.get_closest_marker("claim"):
            item.add_marker(pytest.mark.slow)
    slow = [item for item in items if item.get_closest_marker("slow")]
    quick = [item for item in items if not item.get_closest_marker("slow")]
    if config.option.quick:
        config.hook.pytest_deselected(items=slow)
        slow = []
    items[:] = slow + quick  # the short ones last, so that the workers finish together
