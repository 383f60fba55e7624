"""One JupyterLab and one page for each worker, and one run of each lesson for all its tests.

Loading JupyterLab costs as much as running a lesson, and so would running it again for the site.
So the run in JupyterLab also records the explorers' frames, and the site is made from its outputs.
"""

from contextlib import contextmanager

import nbformat
import pytest

from .. import browsing

RECORD_TOO = """
def record_too():
    from functools import cache

    from regresslib.course.site import folds, frames

    folds.install()

    def both(explorer):
        explorer.frame = cache(explorer.frame)  # the widget draws the same ones
        data, metadata = explorer._repr_mimebundle_()
        return {**data, frames.MIME: frames.record(explorer)}, metadata

    get_ipython().display_formatter.mimebundle_formatter.for_type(frames.Explorer, both)

record_too()
del record_too
"""


class Lab:
    def __init__(self, page, folder):
        self.page, self.folder, self._cells = page, folder, {}

    @contextmanager
    def after_run_all(self, lesson):
        """The lesson, open in the page with a kernel of its own. Yields its outputs."""
        with browsing.tab(self.page, lesson.name):
            browsing.run_unseen(self.page, RECORD_TOO)
            outputs = browsing.run_all(self.page)
            self._cells[lesson] = browsing.cells(self.page)
            yield outputs

    def cells(self, lesson):
        """A copy of the lesson's cells as Run All left them."""
        if lesson not in self._cells:
            with self.after_run_all(lesson):
                pass
        return nbformat.from_dict(self._cells[lesson])


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    with (
        browsing.jupyterlab(scratch) as url_of,
        browser.new_page(viewport=browsing.SCREEN) as page,
    ):
        page.set_default_timeout(120_000)
        page.goto(url_of("").replace("/tree/", ""))  # with no notebook open
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        yield Lab(page, scratch / "course")
