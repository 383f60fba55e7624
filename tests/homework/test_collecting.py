"""The taking in of submissions, which does not need nbgrader."""

import io
import json
import shutil
import sys
import unicodedata
from pathlib import Path

import pytest

from regresslib.course.homework.collecting import collect, main, owners

from .test_course import contents

ROLES = [{"grade_id": f"hw5-{name}", "solution": True} for name in ["1-answer", "written"]]
WORK = json.dumps({"cells": [{"metadata": {"nbgrader": role}} for role in ROLES]})
FIRST, SECOND = "2026-01-30-15-00-00", "2026-01-31-09-00-00"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture
def course(tmp_path):
    return write(tmp_path / "course", {"release/hw5/hw5.ipynb": WORK})


def submitted(course):
    return {path.parts[0]: text.decode() for path, text in contents(course / "submitted").items()}


@pytest.mark.parametrize(
    "download",
    [
        {
            "Student A_101_assignsubmission_file_/hw1.ipynb": "Student A",
            "week 1/学生甲_102_assignsubmission_file/hw1 (1).ipynb": "学生甲",
            "Студент_103_assignsubmission_file_my_1_2_hw1.ipynb": "Студент",
            unicodedata.normalize("NFD", "Élève_104_assignsubmission_file/a.ipynb"): "Élève",
            "A [B]_105_assignsubmission_file/hw1.ipynb": "A _B_",
            "王伟_106_assignsubmission_file/hw1.ipynb": "王伟_106",
            "王伟_107_assignsubmission_file/hw1.ipynb": "王伟_107",
            "Known_108_assignsubmission_file/hw1.ipynb": "Known_108",
        },
        {
            "studentb_201_9001_hw1-1.ipynb": "studentb_201",
            "studentb_LATE_201_9002_hw1 (1).ipynb": "studentb_201",
            "studentb_201_9003_my_hw1.ipynb": "studentb_201",
            "张三_202_9004_hw1.ipynb": "张三_202",
            "张三_202_9005_张三_hw1.ipynb": "张三_202",
        },
        {
            "计科_1_2021001_张三_hw1.ipynb": "计科_1_2021001_张三",
            "计科_2101_2021002_李四_hw1.ipynb": "计科_2101_2021002_李四",
            "计科_1_2021003_hw1.ipynb": "计科_1_2021003",
            "cs_1_2021004_wang_hw1.ipynb": "cs_1_2021004_wang",
            "طالب_hw1 (2).ipynb": "طالب",
            "hw1 (1).ipynb": "",
            ".._hw1.ipynb": "",
        },
        {
            f"作业1_2021001_尝试_{FIRST}_hw1.ipynb": "2021001",
            f"作业1_2021001_尝试_{SECOND}_hw1.ipynb": "2021001",
        },
        {
            f"HW_1_ann_attempt_{FIRST}_hw1.ipynb": "ann",
            f"HW_1_a_b_attempt_{FIRST}_my_hw1.ipynb": "a_b",
        },
        {f"HW_1_a_b_attempt_{FIRST}_hw1.ipynb": ""},
        {f"HW_1_Known_108_attempt_{FIRST}_hw1.ipynb": "Known_108"},
    ],
)
def test_whose_file_it_is(download):
    found = owners(Path(), [Path(name) for name in download], known={"Known_108"})
    assert found == {Path(name): student for name, student in download.items()}


def test_blackboards_receipt_says_where_the_title_ends(course, tmp_path):
    stem = f"作业_1_s_301_尝试_{FIRST}"
    files = {f"{stem}_hw5.ipynb": WORK, f"{stem}.txt": "名称: 张三 (s_301)\n作业: 作业_1"}
    assert collect(course, "hw5", write(tmp_path / "download", files)) == []
    assert submitted(course) == {"s_301": WORK}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (f"W_a_attempt_{FIRST}_hw5.ipynb", f"W_a_attempt_{SECOND}_hw5.ipynb"),
        (f"W_a_attempt_{FIRST}_hw5.ipynb", f"W_a_attempt_{SECOND}_hw5.pdf"),
        ("a_201_7_hw5.ipynb", "a_201_8_hw5-1.ipynb"),
    ],
)
def test_a_damaged_attempt_is_not_replaced_by_an_older_one_unasked(course, tmp_path, older, newer):
    download = write(tmp_path / "download", {older: WORK, newer: WORK[:50]})
    (problem,) = collect(course, "hw5", download)
    assert problem.startswith(newer) and "remove it" in problem and not submitted(course)
    (download / newer).unlink()
    assert collect(course, "hw5", download) == [] and list(submitted(course).values()) == [WORK]


def test_a_namesake_who_comes_late_leaves_no_third_student(course, tmp_path):
    download = write(tmp_path / "download", {"Li_1_assignsubmission_file/hw5.ipynb": WORK})
    assert collect(course, "hw5", download) == []
    write(download, {"Li_2_assignsubmission_file/hw5.ipynb": WORK + " "})
    assert "two students have this name" in collect(course, "hw5", download)[0]
    shutil.rmtree(course / "submitted/Li/hw5")
    assert collect(course, "hw5", download) == []
    assert submitted(course) == {"Li_1": WORK, "Li_2": WORK + " "}


def test_a_name_that_a_pipe_cannot_spell_does_not_stop_the_run(course, tmp_path, monkeypatch):
    download = write(tmp_path / "download", {"张三_hw5.ipynb": WORK, "李四_hw5.ipynb": WORK})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "argv", ["collect.py", "hw5", str(download)])
    main(course)
    assert set(submitted(course)) == {"张三", "李四"}


def test_every_file_is_collected_or_reported_and_none_is_overwritten(course, tmp_path, capsys):
    download = tmp_path / "download"
    with pytest.raises(ValueError, match="generate_assignment hw4"):
        collect(course, "hw4", download)
    with pytest.raises(ValueError, match="Unzip"):
        collect(course, "hw5", download)
    work, cut = WORK, json.dumps({"cells": json.loads(WORK)["cells"][:-1]})
    good = {
        "Week 5_a_attempt_2026-01-30-15-00-00_hw5.ipynb": work + " ",
        "Week 5_a_attempt_2026-01-31-09-00-00_hw5 (1).ipynb": work,
        "Week 5_a_attempt_2026-01-31-09-00-00.txt": "a receipt",
        "b_1_assignsubmission_file/hw5.ipynb": work,
        "b_1_assignsubmission_file/hw5 (1).ipynb": work,
        "b_1_assignsubmission_file/hw5.csv": "1,2",
        "b_1_assignsubmission_file/.ipynb_checkpoints/hw5.ipynb": work + " ",
    }
    bad = {
        "hw5 (1).ipynb": (work, "whose is it"),
        "c_2_7_hw5.pdf": ("%PDF", "not the notebook"),
        "d_3_7_hw5.ipynb": (work[:50], "not the notebook"),
        "e_4_7_hw5.ipynb": (work.replace("hw5", "hw4"), "not the notebook"),
        "f_5_7_hw5.ipynb": (work, "one of several"),
        "f_5_8_hw5-1.ipynb": (work + " ", "one of several"),
        "g_6_7_hw5.ipynb": (cut, "collected, but it lacks hw5-written"),
    }
    write(download, good | {name: text for name, (text, _) in bad.items()})

    problems = collect(course, "hw5", download)
    assert len(problems) == len(bad)
    for name, (_, why) in bad.items():
        assert any(problem.startswith(f"{name}: {why}") for problem in problems)
    assert capsys.readouterr().out.count("not used") == 3
    assert submitted(course) == (taken := {"a": work, "b": work, "g_6": cut})

    assert collect(course, "hw5", download) == problems
    (download / "Week 5_a_attempt_2026-02-01-09-00-00_hw5.ipynb").write_text(work + "  ", "utf-8")
    assert any("which was kept" in problem for problem in collect(course, "hw5", download))
    assert submitted(course) == taken
