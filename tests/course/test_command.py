"""The `regresslib` command."""

import json
import sys
from types import SimpleNamespace

import pytest

import regresslib as rl
from regresslib.course import cli
from regresslib.course.copying import Copy
from regresslib.course.lessons import Course

NOTEBOOKS = Course().lessons


def test_a_students_work_is_kept_and_reported(tmp_path):
    assert Copy(tmp_path, None).update() == []
    assert {path.name for path in tmp_path.glob("[!.]*")} == {
        "glossary.md",
        *(path.name for path in NOTEBOOKS),
    }
    edited, broken, only_run, deleted = (tmp_path / path.name for path in NOTEBOOKS[:4])
    work = json.loads(edited.read_bytes())
    work["cells"][1]["source"] = ["my answer"]
    edited.write_text(json.dumps(work))
    broken.write_text("half a file")
    only_run.write_text(json.dumps({**json.loads(only_run.read_bytes()), "metadata": {}}))
    deleted.unlink()

    assert Copy(tmp_path, None).update() == [edited, broken]
    assert json.loads(edited.read_bytes()) == work
    assert broken.read_text() == "half a file"
    assert json.loads(only_run.read_bytes())["metadata"] == {}
    assert deleted.read_bytes() == NOTEBOOKS[3].read_bytes()


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "regression-course", []),
        (["--port", "9000"], "regression-course", ["--port", "9000"]),
        (["--lessons", "mine", "here", "--port=9"], "here", ["--port=9"]),
        (["my course", "--no-browser"], "my course", ["--no-browser"]),
    ],
)
def test_options_go_to_jupyterlab(monkeypatch, words, folder, options):
    monkeypatch.setattr(cli, "lab", lambda directory, rest, *more: (str(directory), rest))
    assert cli.main(["lab", *words]) == (folder, options)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        cli.main(["lab", str(tmp_path / "file")])


def test_copy_says_what_differs_and_how_to_get_it_fresh(tmp_path, capsys):
    (tmp_path / NOTEBOOKS[1].name).write_text("mine")
    assert cli.main(["copy", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert NOTEBOOKS[1].name in said and "rename" in said and NOTEBOOKS[0].name not in said


def test_version(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"regresslib {rl.__version__}\n"


def test_homework_gets_its_folder_and_seed_and_its_complaint_is_printed(monkeypatch):
    def write_course(directory, seed):
        raise ValueError(f"{directory.name} {seed + 1}")

    module = SimpleNamespace(write_course=write_course)
    monkeypatch.setitem(sys.modules, "regresslib.course.homework", module)
    with pytest.raises(SystemExit, match="^marks 8$"):
        cli.main(["homework", "marks", "--seed", "7"])


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "regresslib.course.homework", None)
    with pytest.raises(SystemExit, match=r"pip install .*\[homework\]"):
        cli.main(["homework", "marks"])


@pytest.mark.parametrize(("name", "told"), [("14-mine.ipynb", True), ("notes.txt", False)])
def test_site_says_that_it_ignores_the_lessons_in_this_folder(
    name, told, tmp_path, monkeypatch, capsys
):
    (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("regresslib.course.site.building.build_site", lambda *_, **__: None)
    cli.main(["site"])
    assert ("--lessons ." in capsys.readouterr().out) == told
