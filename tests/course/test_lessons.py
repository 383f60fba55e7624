"""What counts as a lesson, and as its data, in a lecturer's ordinary folder."""

import json
from unicodedata import normalize

import pytest

from regresslib.course.lessons import Course


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": cells}, indent=1)


def course_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Course(folder)


def test_the_shipped_course_has_only_its_glossary_as_data():
    assert [path.name for path in Course().data] == ["glossary.md"]


def test_lessons_are_numbered_and_in_order(tmp_path):
    lessons = ["1.ipynb", "02-a.ipynb", "02b-more.ipynb", "３ 回归.ipynb", "10-z.ipynb"]
    others = ["02-a-Copy1.ipynb", "02-a.new-2.ipynb", "2025-exam.ipynb", "Untitled.ipynb"]
    hidden = [".ipynb_checkpoints/02-a-checkpoint.ipynb", "._02-a.ipynb", "old/01-a.ipynb"]
    course = course_of(tmp_path, dict.fromkeys(lessons + others + hidden, notebook("1")))
    assert [path.name for path in course.lessons] == lessons
    assert course.left_out == [*others, "old"]


FILES = "a.csv|ba.csv|marks|marks.csv|my plot.png|s-1.csv|solutions.py|data/a.csv|data/b.txt"


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("read_csv('a.csv')", "a.csv"),
        ("Load `ba.csv`.", "ba.csv"),
        ("!head ./a.csv", "a.csv"),
        ("![](my%20plot.png)", "my plot.png"),
        ('read_csv("data/a.csv")', "data/a.csv"),
        (r'read_csv(r"data\a.csv")', "data/a.csv"),
        ('Path("data") / "b.txt"', "data/b.txt"),
        ('D = "data"\nopen(f"{D}/b.txt")', "data/b.txt"),
        ('glob("data/*.csv")', "data/a.csv"),
        ('open(f"data/{name}")', "data/a.csv|data/b.txt"),
        ('os.listdir("data")', "data/a.csv|data/b.txt"),
        ('f"s-{year}.csv"', "s-1.csv"),
        ("import numpy as np, solutions as s  # ours", "solutions.py"),
        ("from solutions import f", "solutions.py"),
        ('Learn from solutions (marks do not count). plot(label="data")', ""),
        ('glob("*.csv"), f"{name}.csv", f"m{k}", "https://example.org/marks.csv"', ""),
    ],
)
def test_only_what_a_lesson_uses_goes_out(tmp_path, text, used):
    course = course_of(tmp_path, dict.fromkeys(FILES.split("|"), "") | {"1.ipynb": notebook(text)})
    assert "|".join(map(course.name, course.data)) == used


def test_what_a_module_or_a_linked_notebook_uses_goes_too(tmp_path):
    files = {
        "helper.py": "import inner\r\n",
        "inner.py": "open('café.csv')",
        normalize("NFD", "café.csv"): "",
        "more.ipynb": notebook("open('b.txt')"),
        "b.txt": "",
    }
    lesson = {"1.ipynb": notebook("import helper", "[More](more.ipynb)"), "marks.csv": ""}
    course = course_of(tmp_path, files | lesson)
    assert set(map(course.name, course.data)) == set(files) and course.left_out == ["marks.csv"]


def test_a_linked_folder_is_followed_but_not_in_a_circle(tmp_path):
    course_of(tmp_path, {"shared/a.csv": "", "own/1.ipynb": notebook("Path('data')")})
    (tmp_path / "own/data").symlink_to(tmp_path / "shared")
    (tmp_path / "shared/again").symlink_to(tmp_path / "shared")
    assert Course(tmp_path / "own").data == [tmp_path / "own/data/a.csv"]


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
        _ = Course(tmp_path / "own").data
