"""How long a reader waits for a coding exercise's verdict, on a site served over loopback."""

import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from typing import Any

from regresslib.exercises import Exercise, of_the_course
from regresslib.exercises.source import pasteable
from tests import browsing
from tests.browser.answering import form, served, site_of_cells

CHECKED = """(box) => new Promise((done) => {
    const status = box.querySelector("[role=status]"), start = performance.now();
    delete status.dataset.state;
    new MutationObserver(() => status.dataset.state && done(performance.now() - start))
        .observe(status, {attributes: true});
    box.requestSubmit();
})"""


def cell(task: Exercise) -> str:
    return f'def f():\n    return ...\n\n\nrl.exercise("{task.name}").check(f)'


def seconds(page: Any, task: Exercise) -> float:
    """From Check to the verdict on the right answer."""
    box = form(page, task.name)
    box.locator("textarea").fill(pasteable(task.answer, "f"))
    waited = box.evaluate(CHECKED) / 1000
    assert box.get_by_role("status").text_content().startswith("Right"), task.name
    return waited


def main() -> None:
    tasks = [task for task in of_the_course().values() if task.inputs]
    with tempfile.TemporaryDirectory() as scratch, browsing.chromium() as browser:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            site = site_of_cells(Path(scratch), "site", list(map(cell, tasks)))
        first = []
        with served(site) as host:
            for _ in range(5):  # each reader starts with nothing in the browser's cache
                page = browser.new_context().new_page()
                page.goto(f"{host}01-practice.html")
                tasks = [t for t in tasks if form(page, t.name).locator("textarea").count()]
                start = time.perf_counter()
                form(page, tasks[0].name).locator("textarea").press("a")
                seconds(page, tasks[0])
                first.append(time.perf_counter() - start)
            later = [seconds(page, task) for task in tasks[1:]]
    print("| Verdict | Median, s | Longest, s | Target |\n|---|--:|--:|--:|")
    print(f"| The first, from the first key press | {median(first):.1f} | {max(first):.1f} | 8 |")
    print(f"| Each of {len(later)} later ones | {median(later):.2f} | {max(later):.2f} | 0.5 |")
