"""A student's folder remembers its language, and a change of language loses nothing."""

import json
import shutil
from pathlib import Path

import pytest

import regresslib as rl
from regresslib import words
from regresslib.course import cli
from regresslib.course.lessons import Course
from regresslib.course.record import RECORD

from ..course.test_copy import run_and_save
from ..course.test_lessons import course_of, notebook, text

MINE, ENGLISH = Path("mine"), Course().folder
RIDGE, LASSO = "03-ridge.ipynb", "04-lasso.ipynb"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def copy(*options):
    assert cli.main(["copy", str(MINE), *options]) == 0


def is_that_of(folder, name):
    return (MINE / name).read_bytes() == (folder / name).read_bytes()


@pytest.mark.slow
def test_there_and_back_again():
    copy()
    record = json.loads((MINE / RECORD).read_bytes())
    del record["language"]  # as the last release wrote it
    (MINE / RECORD).write_text(json.dumps(record))
    work, ran = run_and_save(MINE / RIDGE, "answer = 42"), run_and_save(MINE / LASSO)

    copy("--language", "zh")
    copy()
    assert is_that_of(ENGLISH / "zh", LASSO) and is_that_of(ENGLISH / "zh", "glossary.md")
    assert (MINE / "03-ridge.new.ipynb").read_bytes() == (ENGLISH / "zh" / RIDGE).read_bytes()
    in_chinese = run_and_save(MINE / LASSO, "answer = '中文'")

    copy("--language", "en")
    assert is_that_of(ENGLISH, "05-stagewise.ipynb")
    assert (MINE / RIDGE).read_bytes() == work and (MINE / LASSO).read_bytes() == in_chinese
    assert ran in [path.read_bytes() for path in MINE.glob(f"earlier-versions/*/{LASSO}")]


def test_corrections_arrive_in_the_folders_language():
    course_of(Path("own"), {"01-a.ipynb": notebook("1"), "zh/01-a.ipynb": notebook("'一'")})
    copy("--lessons", "own", "--language", "zh")
    course_of(Path("own"), {"zh/01-a.ipynb": notebook("'二'", text("[术语](glossary.md)"))})
    copy()
    assert is_that_of(Path("own/zh"), "01-a.ipynb") and is_that_of(ENGLISH / "zh", "glossary.md")
    shutil.rmtree("own/zh")
    copy()
    assert is_that_of(Path("own"), "01-a.ipynb")


def test_an_unknown_language_is_refused_with_the_known_ones(capsys):
    with pytest.raises(SystemExit):
        copy("--language", "cn")
    assert "zh" in capsys.readouterr().err and not MINE.exists()
    with pytest.raises(ValueError, match="Choose one of: en, zh"):
        rl.language("cn")


def test_an_exercise_follows_the_language_there_and_back():
    task = rl.exercise("choose-a-curve")

    def help_texts():
        return [task.hint(), task.solution(), *(task.check(one).message for one in "ABC")]

    english = help_texts()
    with words.speaking("zh"):
        assert [one for one in help_texts() if "the " in one or one in english] == []
    assert help_texts() == english
