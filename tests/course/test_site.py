"""The parts of the site that need no browser."""

import base64
import gzip
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from babel.messages.extract import extract_from_dir

from regresslib import explore, shipped, words
from regresslib.course.site import download, edition, folder, frames, maths, pages, prose
from regresslib.course.site.glossary import Glossary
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


@pytest.mark.parametrize("lead", ["**Next:** ", "**下一课**：", "**下一课：** "])
def test_a_lesson_that_was_removed_is_not_announced(lead):
    html = prose.render(f"{lead}[02](02.ipynb). Why?")
    assert 'href="02.html"' in prose.linked(html, "", {"02.ipynb": "02.html"})
    assert prose.linked(html, "", {}).strip() == ""


def test_a_page_has_its_own_instructions():
    text = "A <!-- notebook -->Shift+Enter<!-- /notebook --><!-- page: **fold**--> <!-- x -->$a<b$"
    assert prose.render(text) == (
        '<p>A <strong>fold</strong> <span class="math inline">\\(a&lt;b\\)</span></p>\n'
    )


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        ("a = b + c", ["a = b + c"]),
        (r"first = one , \qquad last = 2", [r"first = one , \qquad", "last = 2"]),
        ("left hand = - (one + two) + three", ["left hand", "{}= - (one + two)", "{}+ three"]),
        (r"\left| first one + the second one \right|", None),
        (r"\begin{aligned} first one &= the second one \end{aligned}", None),
        (r"the first one = the second one \tag{1}", None),
    ],
)
def test_a_long_formula_is_divided_only_where_it_can_be(tex, pieces):
    html = maths.render(tex, {"display_mode": True}).replace("&amp;", "&")
    found = re.findall(r"\\[\[(](?:\\displaystyle)? *(.*?) *\\[\])]", html)
    assert found == (pieces or [tex])


def test_maths_in_a_lessons_title_becomes_text():
    assert prose.heading(r"# Choosing $\lambda$ and $\mathrm{k}$") == "Choosing λ and k"


@pytest.mark.parametrize(
    ("bold", "meaning"),
    [
        ("Residuals", "A miss"),
        ("standardise", "Scaling"),
        ("OLS", "The smallest RSS"),
        ("least-squares", "The smallest RSS"),
        ("秩（rank）", "独立的列数"),
        ("D", None),
        ("Try.", None),
    ],
)
def test_a_bold_term_finds_its_row_of_the_glossary(bold, meaning):
    glossary = Glossary(
        """a|b|c\n-|-|-
        D|x|Cook's\ndegrees of freedom, residual|x|n − p\nresidual|x|A miss
        standardising|x|Scaling\nleast squares (OLS)|x|The smallest RSS\n秩|rank|独立的列数
        """.replace("        ", "")
    )
    marked = glossary.mark(prose.render(f"**{bold}** [**{bold}**](a.html)"))
    assert re.findall('data-meaning="(.*?)"', marked) == [meaning] * bool(meaning)


def test_every_word_of_a_site_can_be_translated(me, ran, monkeypatch):
    options = {"**": {"silent": "false"}}
    found = extract_from_dir(pages.HERE / "templates", [("**", "jinja2")], options)
    messages = {message for _, _, message, *_ in found} | {"Glossary"}
    monkeypatch.setattr(words, "_", lambda message: "字" if message in messages else message)
    monkeypatch.setattr(pages.runtime, "script", bytes)
    cell = nbformat.v4.new_markdown_cell("# 一\n## 二\n[三](glossary.md) <!-- slide: 四 -->")
    me.save("1.ipynb", cell)
    (me.folder / "glossary.md").write_text("五", encoding="utf-8")
    me.build(languages=["zh"])
    for path in me.site.rglob("*.html"):
        html = re.sub("(?s)<pre.*?</pre>|<script.*?</script>", "", path.read_text("utf-8"))
        said = [prose.as_text(html), *re.findall(r'(?:label|title|placeholder)="(.*?)"', html)]
        assert '<html lang="zh">' in html and not re.search("[a-zA-Z]", " ".join(said)), said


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
