"""The site of a lecturer's own folder of lessons."""

import io
import re
import runpy
import zipfile
from urllib.parse import unquote

import pytest
from jupyter_client.channels import ZMQSocketChannel
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_output, new_raw_cell
from PIL import Image

from regresslib.course import build, cli
from regresslib.course.site import edition, lesson, pages
from regresslib.course.site.pages import MATHJAX

OWN = """from regresslib.exercises import Exercise
import regresslib as rl

def third(x):
    return x / 3  # SECRET

Exercise("third", third, ["Divide.", "By three."], "SECRET reasoning.", [(3.0,)])"""
STARTER = "def third(x):\n    return ...\n\nrl.exercise('third').check(third)"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_pages_follow_the_folder_and_every_link_leads_somewhere(me, ran, capsys, monkeypatch):
    monkeypatch.setattr(pages, "MATHJAX", MATHJAX)
    links = "[gone](03-ridge.ipynb) [on](10%20%2350%25.ipynb#Last-Part) ![words](no.png)"
    pasted = text("<!-- slide: See\n![](attachment:a%20b.png) ![](図.png) [back](1.ipynb)\n-->")
    pasted.attachments = {"a b.png": {"image/png": "AAAA"}}
    me.save("1.ipynb")
    me.save("2-回归.ipynb", code("1"), text(f"# x<y & <b>z\n{links}\n\nIn 10 minutes."), pasted)
    me.save("10 #50%.ipynb", new_raw_cell("<i>raw"), text("## Last Part"))
    (me.folder / "図.png").write_bytes(b"picture")
    (me.folder / "marks.csv").write_text("private")
    me.build()

    index, page = me.page("index.html"), me.page("2-回归.html")
    assert re.findall(r'<li>\n\s*<a href="[^"]*">(.*)</a>', index) == [
        "1", "x&lt;y &amp; &lt;b&gt;z", "10 #50%",
    ]  # fmt: skip
    assert not re.search("ridge|minutes|glossary|slider|exercises", index + me.page("run.html"))
    assert "<h1>x&lt;y &amp; &lt;b&gt;z</h1>" in page
    assert '<p>gone <a href="10%20%2350%25.html#last-part">on</a> words</p>' in page
    assert '<a rel="prev" href="1.html">' in page and 'rel="next" href="10%20%2350%25.html"' in page
    assert "&lt;i&gt;raw" in me.page("10 #50%.html")
    deck = me.page("slides/2-回归.html")
    assert "data:image/png;base64,AAAA" in deck and deck.count("<img") == 2
    for path in me.site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="(?!data:)([^"#]+)', path.read_text("utf-8")):
            assert (path.parent / unquote(link)).is_file(), (path, link)
    names = zipfile.ZipFile(me.site / "regresslib-course.zip").namelist()
    assert {name.rpartition("/")[2] for name in names if "/notebooks/" in name} == {
        "1.ipynb", "2-回归.ipynb", "10 #50%.ipynb", "図.png",
    }  # fmt: skip
    said = capsys.readouterr().out
    assert "For students: 1.ipynb, 2-回归.ipynb, 10 #50%.ipynb, 図.png\n" in said
    assert "lists it: marks.csv\n" in said


def test_a_rebuild_runs_and_writes_only_what_changed(me, ran, monkeypatch, capsys):
    def rebuild(**options):
        ran.clear()
        before = {path: path.stat().st_ino for path in me.site.glob("*.html")}
        me.build(**options)
        pages = [p.stem for p in me.site.glob("*.html") if p.stat().st_ino != before.get(p)]
        return sorted(ran), sorted(pages)

    me.save("1.ipynb", text("# One\n[later](4.ipynb)"), code("open('a.csv')"))
    me.save("2.ipynb", text("# Two"), code("2"))
    me.save("3.ipynb", text("# Three"), code("3"))
    (me.folder / "a.csv").write_text("1")
    me.build()
    assert rebuild() == ([], [])
    assert "Ran 0 of 3 lessons.\nWrote 0 of" in capsys.readouterr().out
    me.save("3.ipynb", text("# Renamed"), code("3"))
    assert rebuild() == ([], ["1", "2", "3", "index", "run"])  # each has the contents
    assert "Renamed →" in me.page("2.html") and "ran 2" in me.page("2.html")
    me.save("4.ipynb", code("4"))
    assert rebuild() == (["4"], ["1", "2", "3", "4", "index", "run"])
    (me.folder / "a.csv").write_text("2")
    me.save("2.ipynb", text("# Two"), code("22"))
    assert rebuild() == (["1", "2"], ["2"])
    monkeypatch.setattr(edition, "_library", lambda: b"a later version")
    assert rebuild() == (["1", "2", "3", "4"], [])

    for name in ["3.ipynb", "4.ipynb"]:
        (me.folder / name).unlink()
    (me.site / "4.html").write_text("edited")
    assert rebuild(solutions=False)[0] == ["1", "2"]
    assert not list(me.site.glob("[34].html"))
    (moved,) = me.site.parent.glob("site-changed-*/4.html")
    assert moved.read_text() == "edited" and f"Moved to {moved.parent}" in capsys.readouterr().out
    assert len(list((me.site / edition.RUNS).iterdir())) == 2


def test_the_site_may_lie_in_the_lessons_but_not_they_in_it(me, ran, capsys):
    me.save("1.ipynb", code("glob('*/*.html')"))
    for place in [me.folder, me.folder.parent]:
        me.site = place
        with pytest.raises(ValueError, match="Name another folder"):
            me.build()
    me.site = me.folder / "site"
    me.build()
    first = contents(me.site)
    me.build()
    assert contents(me.site) == first and "Left out" not in capsys.readouterr().out


@pytest.mark.slow
def test_an_ordinary_notebook_runs_away_from_its_folder(me, monkeypatch):
    sent, send = [], ZMQSocketChannel.send
    monkeypatch.setattr(
        ZMQSocketChannel, "send", lambda self, msg: (sent.append(msg["msg_type"]), send(self, msg))
    )
    (me.folder / "a.csv").write_text("x\n<7>\n")
    me.save(
        "1.ipynb",
        code("%matplotlib inline\nimport sys, pandas, ipywidgets, matplotlib.pyplot as plt"),
        code("open('a.csv', 'a').write('8'); print('\\x1b[31mcare', file=sys.stderr)"),
        code("plt.plot([1, 2]); plt.show(); pandas.read_csv('a.csv')"),
        code("ipywidgets.interact(lambda n: print('twice', 2 * n), n=21);"),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
        kernelspec={"name": "conda-env-stats", "display_name": "stats"},
    )
    before = contents(me.folder)
    me.build()
    page = me.page("1.html")
    for shown in [
        ">care<",
        'class="plain"',
        "<td>&lt;7&gt;</td>",
        "twice 42",
        "ZeroDivisionError:",
    ]:
        assert shown in page
    assert "IntSlider" not in page and contents(me.folder) == before
    # What an Output widget sent could hide its cell's reply.
    assert "execute_request" in sent and "comm_msg" not in sent


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last", "said"),
    [("1 / x", "failed with ZeroDivisionError"), ("import os; os._exit(1)", "made Python stop")],
)
def test_a_lesson_that_fails_names_its_cell(me, last, said, monkeypatch):
    monkeypatch.setattr(lesson, "SETUP", "")  # which takes seconds to import the library
    me.save("1-a.ipynb", text("# A"), code(f"x = 0\n{last}"), code("2"))
    with pytest.raises(ValueError, match=rf"1-a.ipynb, cell 2, which starts\n +x = 0\n{said}"):
        me.build()
    assert contents(me.site) == {}


@pytest.mark.slow
def test_own_exercises_are_folded_and_then_left_out(me, monkeypatch):
    (me.folder / "mine.py").write_text(
        OWN.replace("third", "other").replace("Exercise(", "task = Exercise(")
    )
    me.save(
        "1.ipynb",
        code(OWN),
        code(f"note = 'SECRET'\n{OWN}", metadata={"tags": ["Solution"]}),
        code(STARTER),
        code(
            STARTER.replace(
                "return ...", "### BEGIN SOLUTION\n    return x / 3\n    ### END SOLUTION"
            )
        ),
        code("assert third(3) == 1", metadata={"nbgrader": {"grade": True}}),
        code("from mine import task\ntask.check(...)"),
        code("task.solution()", outputs=[new_output("stream", text="SECRET")]),
        code("rl.exercise('convert-lambda').check(...)"),
        text("<details><summary>The worked steps</summary>SECRET</details>\n\nAfter."),
    )
    me.build()
    page = me.page("1.html")
    assert page.count("<summary>Hint 2</summary><p>By three.") == 3
    assert page.count("<summary>Solution") == 6 and page.count("SECRET reasoning") == 4
    assert "SECRET" not in re.sub(r"(?s)<details.*?</details>", "", page)

    me.build(solutions=False)
    assert b"SECRET" not in me.published()
    page = me.page("1.html")
    assert page.count("<summary>Hint 2</summary><p>By three.") == 3 and "After." in page
    assert "<summary>Solution" not in page and page.count("By three.") == 3

    # They can still be checked: on the page, and in the notebook that a student copies.
    assert re.findall(r'<form class="exercise" data-exercise="(\w+)"', page) == ["third", "other"]
    assert (
        cli.main(["copy", str(me.site.parent / "mine"), "--lessons", str(me.site / "notebooks")])
        == 0
    )
    monkeypatch.chdir(me.site.parent / "mine")
    task = runpy.run_path("mine.py")["task"]
    assert task.check(lambda x: x / 3).passed and "expected: 1" in task.check(lambda x: x).message
    assert "left out" in task.solution()


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells",
    [
        ["import regresslib as rl", "e = rl.exercise('convert-lambda')\ne.check(e.answer)"],
        [OWN, STARTER.replace("...", "x / 3")],
    ],
    ids=["the course's", "the lecturer's"],
)
def test_a_filled_in_answer_is_not_published_by_mistake(me, cells):
    me.save("1.ipynb", *map(code, cells))
    with pytest.raises(ValueError, match=r"(?s)cell 2.*checks a right answer"):
        me.build(solutions=False)
    assert contents(me.site) == {}


def test_a_corrected_solution_is_sealed_again(me, ran):
    for divisor in ["3", "3", "4"]:
        me.save("1.ipynb", code(OWN.replace("/ 3", f"/ {divisor}")), code(STARTER))
        me.build(solutions=False)
    assert len(ran) == 4  # twice as it goes out, and twice as written


def test_a_transparent_picture_lies_on_white():
    buffer = io.BytesIO()
    Image.new("RGBA", (2, 2), (0, 0, 0, 0)).save(buffer, "png")
    small = Image.open(io.BytesIO(build.small_png(buffer.getvalue())))
    assert small.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
