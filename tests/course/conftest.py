import os
import signal
import subprocess
import sys
import time
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_notebook, new_output

from regresslib.course.lessons import Course
from regresslib.course.site import download, edition, pages
from regresslib.course.site.building import build_site
from regresslib.course.site.lesson import Lesson


class Terminal:
    """Python code, run as a terminal runs a command: Ctrl+C goes to its whole process group."""

    def __init__(self, folder):
        self.folder, self.log, self.process = folder, folder / "terminal.log", None

    def start(self, code, *arguments):
        if sys.platform == "win32":
            pytest.skip("Needs process groups.")
        self.keyboard, stdin = os.openpty()
        with self.log.open("w") as out:
            self.process = subprocess.Popen(
                [sys.executable, "-u", "-c", code, *arguments],
                cwd=self.folder, stdin=stdin, stdout=out, stderr=out, process_group=0,
                # Tests that were started in the background would pass on an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )  # fmt: skip
        os.close(stdin)

    @property
    def text(self):
        return self.log.read_text(encoding="utf-8")

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline, self.text
            time.sleep(0.05)

    def ctrl_c(self):
        """Returns the exit status."""
        os.killpg(self.process.pid, signal.SIGINT)
        status = self.process.wait(90)
        assert "Traceback" not in self.text, self.text
        return status


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    if terminal.process:
        if terminal.process.poll() is None:
            os.killpg(terminal.process.pid, signal.SIGKILL)
            terminal.process.wait()
        os.close(terminal.keyboard)


class Lecturer:
    def __init__(self, home):
        self.folder, self.site = home / "lessons", home / "site"
        self.folder.mkdir()

    def save(self, name, *cells, **metadata):
        nbformat.write(new_notebook(cells=list(cells), metadata=metadata), self.folder / name)

    def build(self, **options):
        build_site(self.site, Course(self.folder), **options)

    def page(self, name):
        return (self.site / name).read_text("utf-8")

    def published(self):
        """Every byte of the site, its hidden files and what is in its download."""
        files = [path for path in self.site.rglob("*") if path.is_file()]
        with zipfile.ZipFile(self.site / f"{download.NAME}.zip") as archive:
            inside = [name.encode() + archive.read(name) for name in archive.namelist()]
        return b"\n".join([*inside, *(path.name.encode() + path.read_bytes() for path in files)])


@pytest.fixture
def me(tmp_path, monkeypatch):
    """A lecturer, whose site is spared the library and MathJax: most of the time of a build."""
    monkeypatch.setattr(download, "library", dict)
    monkeypatch.setattr(edition, "_library", bytes)
    monkeypatch.setattr(pages, "MATHJAX", [])
    return Lecturer(tmp_path)


@pytest.fixture
def ran(monkeypatch):
    """No kernel: each code cell prints its own source. Lists the lessons that were run."""
    names = []

    def run(lesson, stop):
        names.append(lesson.path.stem)
        for cell in lesson.code:
            cell.outputs = [new_output("stream", text=f"ran {cell.source}")]
        return lesson

    monkeypatch.setattr(Lesson, "run", run)
    return names
