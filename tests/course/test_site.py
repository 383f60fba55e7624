"""The parts of the site that need no browser."""

import base64
import gzip
import io
import json
import subprocess
import sys
import zipfile

import nbformat
import pytest

from regresslib import explore
from regresslib.course.site import download, folder, frames, prose
from regresslib.course.site.slides import find_slides


@pytest.mark.slow
def test_a_heavy_explorer_loses_positions_of_its_second_control():
    explorer = explore.line_by_hand()
    recorded = frames.record(explorer, budget=25_000)
    slope, intercept = recorded["controls"]
    assert len(slope["labels"]) == 14 and 3 <= len(intercept["labels"]) < 21
    assert [intercept["labels"][i] for i in (0, intercept["start"], -1)] == ["2.5", "3.4", "3.5"]
    unpacked = json.loads(gzip.decompress(base64.b64decode(recorded["frames"])))
    assert unpacked[f"13,{len(intercept['labels']) - 1}"][1] == explorer.frame(13, 20).text


def test_only_our_own_unchanged_files_are_replaced(tmp_path):
    folder.write(tmp_path, {"a/page.html": b"first", "old.html": b"old"})
    folder.write(tmp_path, {"a/page.html": b"second"})
    assert (tmp_path / "a/page.html").read_bytes() == b"second" and (tmp_path / "old.html").exists()
    for name in ["a/page.html", "theirs.html"]:
        (tmp_path / name).write_bytes(b"edited")
        with pytest.raises(ValueError, match=f"{name}. Nothing was written"):
            folder.write(tmp_path, {"new.html": b"", name: b"third"})
        assert (tmp_path / name).read_bytes() == b"edited" and not (tmp_path / "new.html").exists()


def test_a_slide_that_needs_a_cell_says_so():
    cell = nbformat.v4.new_markdown_cell("<!-- slide: Lost\n@output\n-->")
    with pytest.raises(ValueError, match="'Lost' needs a code cell"):
        find_slides(nbformat.v4.new_notebook(cells=[cell]))


def test_a_page_has_its_own_instructions():
    text = "A <!-- notebook -->Shift+Enter<!-- /notebook --><!-- page: **fold**--> <!-- x -->$a<b$"
    assert prose.render(text) == (
        '<p>A <strong>fold</strong> <span class="math inline">\\(a&lt;b\\)</span></p>\n'
    )


@pytest.mark.slow
def test_the_download_runs_by_itself(tmp_path):
    lessons = {"01-mine.ipynb": b'{"cells": []}', "glossary.md": b"# Words"}
    zipfile.ZipFile(io.BytesIO(download.course_zip(lessons))).extractall(tmp_path)
    home = tmp_path / download.NAME
    assert not (home / "regresslib/course/homework/assignments").exists()
    code = "import regresslib as rl; print(rl.__file__, rl.datasets.load('cement').X.shape)"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=home, text=True)
    assert said.startswith(str(home)) and "(13, 4)" in said
    subprocess.run([sys.executable, "-m", "regresslib", "copy", "mine"], cwd=home, check=True)
    assert [path.name for path in (home / "mine").glob("*.ipynb")] == ["01-mine.ipynb"]
    subprocess.run([sys.executable, "run.py", "--help"], cwd=home, check=True)
