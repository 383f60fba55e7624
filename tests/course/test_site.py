"""The parts of the site that need no browser."""

import base64
import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import nbformat
import pytest

from regresslib import explore, shipped
from regresslib.course.site import download, edition, folder, frames, prose
from regresslib.course.site.slides import find_slides

from .test_lessons import notebook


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


def test_a_slide_on_one_line_ends_there_and_an_arrow_in_one_is_refused():
    cell = nbformat.v4.new_markdown_cell("<!-- slide: A -->\nText\n<!-- slide: B\nb\n-->")
    slides = find_slides(book := nbformat.v4.new_notebook(cells=[cell]))
    assert [(slide.title, slide.steps) for slide in slides] == [("A", [[]]), ("B", [["b"]])]
    cell.source = "<!-- slide: A\nx --> y\nNotes: private\n-->"
    with pytest.raises(ValueError, match="'A' has --> inside"):
        find_slides(book)


def test_the_download_has_all_that_the_library_needs_and_no_lessons_text():
    root, names = shipped.folder("notebooks").parent, set(download.library())
    paths = [*root.glob("regresslib/**/*.*"), *root.glob("data/*"), *root.glob("*/source/**/*.*")]
    needed = [p for p in paths if p.suffix != ".pyc" and not p.match("source/*/lesson.py")]
    assert names == {path.relative_to(root).as_posix() for path in needed}


def test_of_a_checkout_only_the_courses_own_files_count(tmp_path, monkeypatch):
    shutil.copytree(shipped.folder("data"), tmp_path / "data")
    (tmp_path / "source/a").mkdir(parents=True)
    for name in ["data/marks.csv", "source/a/key.py", "source/a/lesson.py", "source/a/figures.py"]:
        (tmp_path / name).write_text("private" if "figures" not in name else "")
    monkeypatch.setattr(edition, "distributions", lambda: [SimpleNamespace(name="a", version="1")])
    monkeypatch.setattr(download, "folder", tmp_path.joinpath)
    monkeypatch.setattr(download, "SOURCE", tmp_path / "source")
    assert b"private" not in download.library().values()
    before = edition._library.__wrapped__()
    (tmp_path / "source/a/figures.py").write_text("changed")
    assert before != (after := edition._library.__wrapped__())
    monkeypatch.setattr(edition, "distributions", lambda: [SimpleNamespace(name="a", version="2")])
    assert edition._library.__wrapped__() != after


def test_a_lesson_that_was_removed_is_not_announced():
    html = prose.render("**Next:** [02](02.ipynb). Why?")
    assert 'href="02.html"' in prose.linked(html, "", {"02.ipynb": "02.html"})
    assert prose.linked(html, "", {}).strip() == ""


def test_a_page_has_its_own_instructions():
    text = "A <!-- notebook -->Shift+Enter<!-- /notebook --><!-- page: **fold**--> <!-- x -->$a<b$"
    assert prose.render(text) == (
        '<p>A <strong>fold</strong> <span class="math inline">\\(a&lt;b\\)</span></p>\n'
    )


@pytest.mark.slow
def test_the_download_runs_by_itself(tmp_path):
    lessons = {"01-mine.ipynb": notebook("open('source/ridge/exercises.py')").encode()}
    zipfile.ZipFile(io.BytesIO(download.course_zip(lessons))).extractall(tmp_path)
    home = tmp_path / download.NAME
    code = (
        "import regresslib as rl; from regresslib.course.cli import main;"
        "print(rl.__file__, rl.datasets.load('cement').X.shape, rl.exercise('convert-lambda'));"
        "main(['copy', 'mine'])"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=home, text=True)
    assert said.startswith(str(home)) and "(13, 4)" in said
    assert [path.name for path in (home / "mine").glob("[!.]*")] == ["01-mine.ipynb"]
    subprocess.run([sys.executable, "run.py", "--help"], cwd=home, check=True)
