"""The course's files. None of this needs nbgrader."""

import json
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
import pytest

from homework import assignments
from homework.course import write_course
from regresslib.course import cli
from regresslib.course.site import download as site_download

SEED, PROJECT = 8675309, Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def one_assignment(monkeypatch):
    monkeypatch.setattr(assignments, "ASSIGNMENTS", assignments.ASSIGNMENTS[-1:])


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_drawn_seed_is_kept_and_gives_the_same_course_again(tmp_path):
    write_course(tmp_path / "a", None)
    write_course(tmp_path / "b", int((tmp_path / "a/seed.txt").read_text()))
    write_course(tmp_path / "c", None)
    a, b, c = (contents(tmp_path / name) for name in "abc")
    assert a == b and a[Path("source/hw6/hw6.csv")] != c[Path("source/hw6/hw6.csv")]
    nbformat.validate(nbformat.read(tmp_path / "a/source/hw6/hw6.ipynb", 4))


@pytest.mark.parametrize("again", [None, 0])
def test_running_again_writes_only_what_is_missing(tmp_path, again):
    write_course(tmp_path, 0)
    for name in ["source/hw6/hw6.ipynb", "nbgrader_config.py", "gradebook.db"]:
        (tmp_path / name).write_text("the lecturer's")
    before = contents(tmp_path)
    (tmp_path / "source/hw6/hw6.csv").unlink()
    write_course(tmp_path, again)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "lost", ["", "source/hw5/hw5.csv", "source/hw5/hw5.ipynb", "source/", "collect.py"]
)
def test_a_released_folder_gets_no_duplicate_and_no_mixture(tmp_path, monkeypatch, capsys, lost):
    """There hw5 is the salmon, which is hw6 here, and hw3 and hw4 have other data."""
    monkeypatch.undo()  # all the assignments are on offer
    released = json.loads(Path(__file__).with_name("folder-d71f6fe.json").read_text("utf-8"))
    for name in ["hw2", "hw3", "hw4", "hw5"]:
        released |= {f"source/{name}/{name}.{kind}": "as released" for kind in ["csv", "ipynb"]}
    released["release/hw5/hw5.ipynb"] = "as handed out"
    for name, text in released.items():
        if not (lost and name.startswith(lost)):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
    before = contents(tmp_path)
    write_course(tmp_path, None)
    after = contents(tmp_path)
    assert after.items() >= before.items()
    assert after.keys() == before.keys() | {Path("collect.py")}
    assert "name a new folder" in capsys.readouterr().out


def test_the_next_edition_adds_nothing_to_a_folder_of_this_one(tmp_path, monkeypatch):
    write_course(tmp_path, SEED)
    (tmp_path / "source/hw6/hw6.csv").unlink()
    before = contents(tmp_path)
    monkeypatch.setattr(assignments, "EDITION", assignments.EDITION + 1)
    write_course(tmp_path, None)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("files", "seed", "message"),
    [
        ({"seed.txt": "1\n"}, 2, "another seed"),
        ({"seed.txt": "\ufeff1\r\n"}, 0, "another seed"),
        ({"seed.txt": ""}, None, "only the course's seed"),
        ({"nbgrader_config.py": "# theirs"}, None, "no seed.txt"),
        ({}, -1, "0 or more"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, files, seed, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=message):
        write_course(tmp_path, seed)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_after_a_full_disk_the_next_run_finishes_the_same_course(tmp_path):
    resource = pytest.importorskip("resource")
    write = f"""
import resource
from pathlib import Path
from homework import assignments
from homework.course import write_course
assignments.ASSIGNMENTS[:-1] = []
resource.setrlimit({resource.RLIMIT_FSIZE}, (5000, 5000))
write_course(Path({str(tmp_path / "a")!r}), {SEED})
"""
    done = subprocess.run([sys.executable, "-Bc", write], cwd=PROJECT, capture_output=True)
    assert b"hw6.ipynb" in done.stderr.splitlines()[-1]
    write_course(tmp_path / "a", None)
    write_course(tmp_path / "b", SEED)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_without_nbgrader_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("homework.course.find_spec", lambda name: None)
    write_course(tmp_path, SEED)
    assert '".[homework]"' in capsys.readouterr().out


def test_the_command_reads_the_projects_folder_and_elsewhere_says_to_go_there(
    tmp_path, monkeypatch
):
    (tmp_path / "homework").mkdir()  # as in the lecturer's home, once the docs have been followed
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="Run this in the folder of the whole regresslib project"):
        cli.main(["homework", "new"])
    assert not (tmp_path / "new").exists()
    monkeypatch.chdir(PROJECT)
    cli.main(["homework", str(tmp_path / "new")])
    assert (tmp_path / "new/source/hw6/hw6.ipynb").exists()


def test_no_solution_is_in_the_package_or_in_a_sites_download():
    solutions = [q.solution.strip().encode() for q in assignments.ASSIGNMENTS[0].questions]
    download = zipfile.ZipFile(BytesIO(site_download.course_zip({})))
    shipped = [download.read(name) for name in download.namelist()]
    shipped += [path.read_bytes() for path in (PROJECT / "regresslib").rglob("*.py")]
    assert [code for code in solutions if any(code in file for file in shipped)] == []
