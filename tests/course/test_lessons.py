"""What counts as a lesson, and as its data, in a lecturer's ordinary folder."""

import json
from unicodedata import normalize

import pytest

from regresslib.course.lessons import Course
from regresslib.course.sending import LIST, Sending


def notebook(*sources):
    cells = [s if isinstance(s, dict) else {"cell_type": "code", "source": s} for s in sources]
    return json.dumps({"cells": cells}, indent=1)


def text(source):
    return {"cell_type": "markdown", "source": source}


def data(course):
    return sorted(set(Sending(course).files) - {path.name for path in course.lessons})


def course_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return Course(folder)


def test_the_shipped_course_has_only_its_glossary_as_data():
    assert data(Course()) == ["glossary.md"]


def test_lessons_are_numbered_and_in_order(tmp_path):
    lessons = ["1.ipynb", "02-a.ipynb", "02b-more.ipynb", "３ 回归.ipynb", "10-z.ipynb"]
    others = ["02-a-Copy1.ipynb", "02-a.new-2.ipynb", "2025-exam.ipynb", "Untitled.ipynb"]
    hidden = [".ipynb_checkpoints/02-a-checkpoint.ipynb", "._02-a.ipynb", "old/01-a.ipynb"]
    course = course_of(tmp_path, dict.fromkeys(lessons + others + hidden, notebook("1")))
    assert [path.name for path in course.lessons] == lessons
    assert Sending(course).report().endswith(f"lists it: {', '.join(others)}, old")


FILES = "a.csv|ba.csv|marks|marks.csv|my plot.png|s-1.csv|solutions.py|data/a.csv|data/b.txt"
FILES += "|pkg/__init__.py|pkg/tools.py|pkg/key.py|glossary.md|.env"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    course_of(folder, dict.fromkeys(FILES.split("|"), ""))
    return lambda cell, listed="": course_of(folder, {"1.ipynb": notebook(cell), LIST: listed})


@pytest.mark.parametrize(
    ("cell", "used"),
    [
        ("read_csv('a.csv')", "a.csv"),
        ("file = 'a.csv'  # not marks.csv, nor 'ba.csv'", "a.csv"),
        ("x = ___ ___\nread_csv('a.csv')", "a.csv"),
        ("!head ./a.csv # marks.csv", "a.csv"),
        ("%%time\nread_csv('a.csv')", "a.csv"),
        ("open('marks')", "marks"),
        ('read_csv("data/a.csv")', "data/a.csv"),
        (r'read_csv(r"data\a.csv")', "data/a.csv"),
        ('Path("data") / "a.csv"', "data/a.csv"),
        ('D = Path.cwd() / "data"\n(D / "b.txt").read_text()', "data/b.txt"),
        ('os.path.join("data", "a.csv")', "data/a.csv"),
        ("import numpy as np, solutions as s  # ours", "solutions.py"),
        ("from solutions import f", "solutions.py"),
        ("from pkg import tools", "pkg/__init__.py|pkg/tools.py"),
        (text("![](my%20plot.png) [a][1]\n\n[1]: ./a.csv#top"), "a.csv|my plot.png"),
        (text("<img width=9 src='my plot.png'> [Terms](glossary.md)"), "glossary.md|my plot.png"),
        (text("<!-- slide: A\n[a](a.csv)\nNotes: [mine](marks.csv)\n-->"), "a.csv"),
        (text("Marks are in marks.csv, `a.csv` and 'ba.csv'. `[a](a.csv)`"), ""),
        (text("<!-- [a](a.csv)\n\n<img src='ba.csv'> -->\n```\nimport solutions\n```"), ""),
        ('# import solutions\n"marks.csv"\nprint("See marks.csv")', ""),
        ('plot(t["marks"], a / b, label="data"), f"m{k}", "https://example.org/marks.csv"', ""),
        ('t.to_csv("a.csv"); open("ba.csv", "w"); savefig(f"{name}.png")', ""),
        ('open(".env"), open("data/../../a.csv"), glob("../*"), glob("none/*")', ""),
        ('open("data/a.csv"), glob("data/*.csv")', "data/a.csv"),
    ],
)
def test_only_what_a_lesson_uses_goes_out(lesson, cell, used):
    assert "|".join(data(lesson(cell))) == used


@pytest.mark.parametrize(
    ("cell", "offered"),
    [
        ('glob("data/*.csv")', "data/a.csv"),
        ('Path("data").glob("*.txt")', "data/b.txt"),
        ('Path().rglob("a.*")', "a.csv|data/a.csv"),
        ('name = "a"\nopen(f"data/{name}.csv")', "data/a.csv"),
        ('open("data/" + name)', "data/a.csv|data/b.txt"),
        ('"data/%s.csv" % name, "s-{}.csv".format(1)', "data/a.csv|s-1.csv"),
        ('for name in names:\n    open(Path("data") / name)', "data/a.csv|data/b.txt"),
        ('os.listdir("data")', "data/a.csv|data/b.txt"),
        ('D = Path("data")\nload(D)', "data/a.csv|data/b.txt"),
        ('f"{name}.csv"', "a.csv|ba.csv|marks.csv|s-1.csv"),
    ],
)
def test_a_pattern_sends_nothing_and_offers_a_list(lesson, cell, offered):
    with pytest.raises(ValueError, match="1.ipynb reads files by a pattern") as stopped:
        data(lesson(cell))
    pasted = str(stopped.value).split("\n\n")[1]
    assert pasted.split("\n") == offered.split("|") == data(lesson(cell, pasted))


def test_the_list_is_read_as_it_is_typed(lesson):
    cell = 'os.listdir("data")'
    assert data(lesson(cell, "\ufeff data\\a.csv \r\n\r\n")) == ["data/a.csv"]
    assert data(lesson(cell, "# data/a.csv\n#data/b.txt")) == []
    for line in ["data", "data/*.csv", "missing.csv", "../1.ipynb", ".env"]:
        with pytest.raises(ValueError, match="not a file that can be sent"):
            data(lesson(cell, line))


def test_what_a_module_or_a_linked_file_uses_goes_too(tmp_path):
    files = {
        "helper.py": "import pkg.inner  # and marks.csv\r\n",
        "pkg/inner.py": "from . import other\nopen('café.csv')",
        "pkg/other.py": "Path(__file__).parent / 'c.txt'",
        "pkg/c.txt": "marks.csv",
        normalize("NFD", "café.csv"): "",
        "more/a.ipynb": notebook("open('b.txt')", text("[Notes](../notes.md)")),
        "more/b.txt": "",
        "notes.md": "![](d.png)",
        "d.png": "",
    }
    lesson = {"1.ipynb": notebook("import helper", text("[More](more/a.ipynb)"))}
    course = course_of(tmp_path, files | lesson | {"marks.csv": "", "more/key.txt": ""})
    assert data(course) == sorted(files)
    assert Sending(course).report().endswith("lists it: marks.csv, more/key.txt")


def test_a_linked_folder_is_followed_but_not_in_a_circle(tmp_path):
    course_of(tmp_path, {"shared/a.csv": "", "own/1.ipynb": notebook("Path('data')")})
    (tmp_path / "own/data").symlink_to(tmp_path / "shared")
    (tmp_path / "shared/again").symlink_to(tmp_path / "shared")
    with pytest.raises(ValueError, match=":\n\ndata/a.csv$"):
        data(Course(tmp_path / "own"))


def test_the_source_of_shipped_lessons_never_goes_but_a_lecturers_folder_of_that_name_may(tmp_path):
    names = ["source/a/lesson.py", "source/a/b.png", "source/contents.toml", "source/raw/a.csv"]
    course = course_of(tmp_path, dict.fromkeys(names, "") | {"1.ipynb": notebook(repr(names))})
    assert data(course) == ["source/raw/a.csv"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "own is not a folder"),
        ({"own/intro.ipynb": notebook()}, "own has no lessons"),
        ({"own/1.ipynb": "{"}, "1.ipynb is not a notebook"),
    ],
)
def test_a_folder_that_is_no_course_is_explained(tmp_path, files, message):
    course_of(tmp_path, files)
    with pytest.raises(ValueError, match=message):
        data(Course(tmp_path / "own"))
