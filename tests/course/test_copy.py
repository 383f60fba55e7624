"""Corrections arrive, and nothing of a student's is lost."""

import io
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from regresslib.course import cli
from regresslib.course.copying import Copy
from regresslib.course.lessons import Course
from regresslib.course.record import RECORD, RELEASED, fingerprint
from regresslib.course.writing import write_whole

from .test_lessons import course_of, notebook, text

OWN, MINE = Path("own"), Path("mine")
LESSON, BESIDE = MINE / "01-a.ipynb", MINE / "01-a.new.ipynb"
FIRST_RELEASE = Path(__file__).with_name("released-00-start-here.json")


def version(n):
    return notebook(f"# Version {n}", "open('data/a.csv')", "answer = ...")


def publish(n):
    course_of(OWN, {LESSON.name: version(n), "data/a.csv": f"x\n{n}\n"})


def run_and_save(path, answer=None):
    book = json.loads(path.read_bytes())
    for cell in book["cells"]:
        cell |= {"outputs": ["mine"], "source": "".join(cell["source"]).splitlines(keepends=True)}
    if answer:
        book["cells"][-1]["source"] = answer
    book["cells"].append({"cell_type": "code", "source": []})
    path.write_text(json.dumps(book, indent=1))
    return path.read_bytes()


def held(pattern="**/[!.]*"):
    paths = [path for path in MINE.glob(pattern) if path.is_file()]
    return {path.relative_to(MINE).as_posix(): path.read_bytes() for path in paths}


def kept():
    return sorted(held("earlier-versions/**/*").values())


@pytest.fixture
def copy(tmp_path, monkeypatch, capsys):
    """A student has version 1 of a lecturer's course. Returns the command, which gives its text."""

    def command(*words):
        assert cli.main(["copy", str(MINE), *words]) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    publish(1)
    course_of(OWN, {"02-b.ipynb": notebook("2"), "marks.csv": "private"})
    assert "marks.csv" in command("--lessons", str(OWN))
    return command


@pytest.fixture
def opened(monkeypatch):
    """What `lab` has JupyterLab open."""

    def lab(*words):
        with pytest.raises(SystemExit) as started:
            cli.main(["lab", *words])
        return next(word for word in started.value.code if "default_url" in word).split("/")[-1]

    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(command))
    monkeypatch.setattr(subprocess, "call", sys.exit)
    return lab


def test_the_folder_remembers_its_course_and_gets_a_missing_lesson_afresh(copy):
    LESSON.unlink()
    assert "01-a.ipynb is copied afresh" in copy()
    assert set(held()) == {"01-a.ipynb", "02-b.ipynb", "data/a.csv"}


def test_what_was_only_run_is_updated_and_every_old_one_is_kept(copy):
    old = []
    for n in (2, 3):
        old += [run_and_save(LESSON), f"x\n{n - 1}\n".encode()]
        assert "up to date" not in copy() and LESSON.read_bytes() in old
        publish(n)
        assert "01-a.ipynb is brought up to date" in copy()
        assert LESSON.read_text() == version(n) and held()["data/a.csv"].split()[1] == b"%d" % n
    assert kept() == sorted(old)


@pytest.mark.parametrize("then", [Path.unlink, lambda path: run_and_save(path, "more work")])
def test_an_edited_copy_gets_each_correction_beside_it_once(copy, then):
    work = run_and_save(LESSON, "42")
    assert "beside" not in copy()
    publish(2)
    assert "beside it: 01-a.new.ipynb" in copy() and BESIDE.read_text() == version(2)
    then(BESIDE)
    before = held("*.ipynb")
    assert "beside" not in copy() and held("*.ipynb") == before
    publish(3)
    copy()
    assert sorted(held("*.ipynb").values()) == sorted([*before.values(), version(3).encode()])
    assert LESSON.read_bytes() == work


def test_edited_data_stay(copy):
    (MINE / "data/a.csv").write_text("mine")
    publish(2)
    copy()
    assert held("data/*") == {
        "data/a.csv": b"mine",
        "data/a.new.csv": (OWN / "data/a.csv").read_bytes(),
    }


@pytest.mark.parametrize(
    "change", [{"cell_type": "raw"}, {"attachments": {"a.png": {"image/png": "AA=="}}}]
)
def test_a_cells_kind_and_its_pasted_pictures_are_edits(change):
    book = json.loads(version(1))
    book["cells"][0] |= change
    before, after = version(1).encode(), json.dumps(book).encode()
    assert fingerprint(LESSON.name, before) != fingerprint(LESSON.name, after)


@pytest.mark.parametrize(("was_open", "beside"), [(True, True), (False, False)])
def test_a_correction_that_an_open_notebook_was_saved_over_comes_again(copy, was_open, beside):
    publish(2)
    copy()
    if was_open:
        LESSON.write_text(version(1))
    work = run_and_save(LESSON, "42")
    copy()
    assert LESSON.read_bytes() == work and BESIDE.exists() == beside
    BESIDE.unlink(missing_ok=True)
    assert "beside" not in copy()


def test_the_glossary_goes_with_a_lesson_that_links_to_it(copy):
    course_of(OWN, {"03-c.ipynb": notebook(text("[Terms](glossary.md)"))})
    copy()
    assert held()["glossary.md"] == (Course().folder / "glossary.md").read_bytes()
    course_of(OWN, {"glossary.md": "Ours"})
    copy()
    assert held()["glossary.md"] == b"Ours"


def test_a_pattern_stops_the_copy_until_the_lecturer_lists_its_files(copy, opened):
    course_of(
        OWN, {"03-c.ipynb": notebook("f'more/{n}.csv'"), "more/b.csv": "", "more/成绩.csv": ""}
    )
    before = held()
    with pytest.raises(SystemExit, match="for-students.txt") as stopped:
        copy()
    assert opened(str(MINE)) == LESSON.name and held() == before
    assert opened(str(OWN), "--lessons", str(OWN)) == LESSON.name
    pasted = stopped.value.code.split("\n\n")[1]
    course_of(OWN, {"for-students.txt": pasted.replace("more/成", "# more/成")})
    assert "For students: 01-a.ipynb, 02-b.ipynb, 03-c.ipynb, data/a.csv, more/b.csv\n" in copy()
    assert set(held()) == {*before, "03-c.ipynb", "more/b.csv"}


def test_a_name_that_the_terminal_cannot_show_stops_nothing(copy, monkeypatch):
    course_of(OWN, {"03-岭.ipynb": notebook("3")})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    copy()
    assert "03-岭.ipynb" in held()


def test_a_link_and_an_unreadable_notebook_stay_where_they_are(copy):
    LESSON.rename("elsewhere.ipynb")
    LESSON.symlink_to("../elsewhere.ipynb")
    conflict = notebook("2").replace("\n", "\n<<<<<<< HEAD\n", 1)
    course_of(MINE, {"02-b.ipynb": conflict})
    publish(2)
    said = copy()
    assert "01-a.ipynb is a link" in said and "02-b.ipynb cannot be read" in said
    assert LESSON.is_symlink() and LESSON.read_text() == version(1) and BESIDE.exists()
    assert (MINE / "02-b.ipynb").read_text() == conflict


def test_a_read_only_source_gives_copies_that_can_be_saved(copy):
    (OWN / LESSON.name).chmod(0o444)
    LESSON.unlink()
    copy()
    assert LESSON.stat().st_mode & 0o200


@pytest.mark.parametrize(
    "damage", [None, "", "[]", '{"format": 2}', '{"format": 1, "known": {"01-a.ipynb": 3}}']
)
def test_a_lost_or_damaged_record_costs_no_work(copy, damage):
    work = run_and_save(LESSON, "42")
    (MINE / RECORD).unlink() if damage is None else (MINE / RECORD).write_text(damage)
    publish(2)
    assert ("damaged" in copy("--lessons", str(OWN))) == (damage is not None)
    assert LESSON.read_bytes() == work and BESIDE.read_text() == version(2)


def test_lab_opens_the_first_lesson_even_when_the_course_is_out_of_reach(copy, opened):
    course_of(OWN, {"0 回#.ipynb": notebook("0")})
    assert opened(str(MINE)) == "0%20%E5%9B%9E%23.ipynb"
    before = held()
    OWN.rename("moved")
    assert opened(str(MINE)) == "0%20%E5%9B%9E%23.ipynb" and held() == before
    with pytest.raises(SystemExit, match="own, which is not there.*--lessons"):
        copy()
    with pytest.raises(SystemExit, match="own is not a folder"):
        cli.main(["lab", str(MINE), "--lessons", str(OWN)])


def test_a_lecturer_can_work_in_the_course_itself(copy, opened):
    before = set(OWN.iterdir())
    assert opened(str(OWN), "--lessons", str(OWN.resolve())) == opened(str(OWN)) == LESSON.name
    assert set(OWN.iterdir()) == before | {OWN / RECORD}


@pytest.mark.parametrize("state", ["run", "edited", "cut short", "empty"])
def test_a_folder_from_the_first_release(tmp_path, monkeypatch, state):
    monkeypatch.chdir(tmp_path)
    course = course_of(OWN, {"00-start-here.ipynb": version(2)})
    MINE.mkdir()
    lesson = Path(shutil.copyfile(FIRST_RELEASE, MINE / "00-start-here.ipynb"))
    if state in ("run", "edited"):
        run_and_save(lesson, "42" if state == "edited" else None)
    else:
        os.truncate(lesson, 4096 if state == "cut short" else 0)
    old, new = lesson.read_bytes(), version(2).encode()
    for _ in range(2):
        if state == "edited":
            assert Copy(MINE, course).update() == [lesson] and kept() == []
            assert held("00*") == {lesson.name: old, "00-start-here.new.ipynb": new}
        else:
            assert Copy(MINE, course).update() == [] and kept() == [old]
            assert held("00*") == {lesson.name: new}


def test_the_shipped_fingerprints_are_those_of_the_first_release():
    assert len(RELEASED) == 11
    for name, mark in RELEASED.items():
        command = ["git", "show", f"19457e1:notebooks/{name}"]
        shown = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True)
        if shown.returncode:
            pytest.skip("Needs the repository's history.")
        assert fingerprint(name, shown.stdout) == mark


def test_a_run_stopped_at_any_write_is_mended_by_the_next(copy, monkeypatch):
    only_run, work = run_and_save(LESSON), run_and_save(MINE / "02-b.ipynb", "42")
    publish(2)
    course_of(OWN, {"02-b.ipynb": notebook("corrected"), "03-c.ipynb": notebook("3")})
    shutil.copytree(MINE, "start")
    copy()
    finished, replace = held(), os.replace
    assert {only_run, work} < set(finished.values())
    for stop in count():
        shutil.rmtree(MINE)
        shutil.copytree("start", MINE)

        def stopping(part, path, calls=count(), stop=stop):  # noqa: B008
            if next(calls) == stop:
                raise KeyboardInterrupt
            replace(part, path)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", stopping)
            try:
                copy()
                break
            except SystemExit as stopped:
                assert stopped.code == 130
        copy()
        assert sorted(held().values()) == sorted(finished.values())
        assert not held("**/.regresslib-part*")
    assert stop >= 8


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Needs a limit on the size of files.")
def test_running_out_of_room_leaves_the_old_lesson_and_names_it(copy):
    course_of(OWN, {LESSON.name: notebook("#" * 9000)})
    code = (
        "import resource; from regresslib.course.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)); main(['copy', 'mine'])"
    )
    before = held()
    done = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)
    assert done.stderr.startswith(f"Cannot write to {LESSON}: ") and "Make room" in done.stderr
    assert held() == before and not held(".regresslib-part*")
    copy()
    assert LESSON.read_text() == notebook("#" * 9000)


def test_two_writers_in_one_folder_do_not_mix_and_a_killed_ones_part_is_cleared(tmp_path):
    (tmp_path / ".regresslib-part-999999999-ab").touch()
    first, second = tmp_path / "first", tmp_path / "second"
    with ThreadPoolExecutor(1) as other:
        write_whole(first, b"1", lambda: other.submit(write_whole, second, b"2").result())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "first": b"1",
        "second": b"2",
    }


@pytest.mark.parametrize("answer", [None, "answer = 42"])
def test_a_lesson_that_has_left_moves_away_unless_it_was_edited(copy, answer):
    mine = run_and_save(LESSON, answer)
    (OWN / LESSON.name).rename(OWN / "03-c.ipynb")
    assert "01-a.ipynb is no longer in the course" in copy()
    assert held("01-*") == ({LESSON.name: mine} if answer else {})
    assert kept() == ([] if answer else [mine])
    LESSON.unlink(missing_ok=True)
    assert "01-a" not in copy() and not LESSON.exists()
