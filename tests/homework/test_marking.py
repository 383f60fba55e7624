"""One assignment, by the commands of docs/homework.md, from a download to the marks.

.ci/run runs this in an environment of its own, since the students' .venv has no nbgrader.
"""

import csv
import html
import os
import re
import subprocess
import sys
from copy import deepcopy
from importlib.util import find_spec

import nbformat
import pytest

from homework import assignments
from homework.course import write_course
from regresslib.course.homework.hidden import edited

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not find_spec("nbgrader") and not os.environ.get("REGRESSLIB_NEEDS_NBGRADER"),
        reason="Needs the homework extra.",
    ),
]
SEED, HW1 = 8675309, assignments.ASSIGNMENTS[0]
RIGHT = [question.solution for question in HW1.questions]
MISTAKES = [next(iter(question.mistakes.items())) for question in HW1.questions]
WARNS = "import sys\n" + RIGHT[1].replace("    return", "    print(1, file=sys.stderr); return")
# It prints without end, and no interrupt can stop it.
ENDLESS = """
def local_slope(x, y, query, k):
    while True:
        try:
            while True:
                print("still here")
        except:
            pass
"""
SUBMISSIONS = {
    "学生甲_101_assignsubmission_file/hw1 (1).ipynb": [RIGHT[0], WARNS, *RIGHT[2:], "My reply."],
    "studentb_LATE_202_9001_hw1-1.ipynb": [
        edited(solution, edit) for solution, (_, edit) in zip(RIGHT, MISTAKES, strict=True)
    ],
    "=1+2, Студент_303_assignsubmission_file_hw1.ipynb": [],
    "Homework 1_007_attempt_2026-01-30-15-00-00_hw1.ipynb": [*RIGHT[:2], ENDLESS, *RIGHT[3:]],
    "hw1 (1).ipynb": RIGHT,
}


def test_from_a_download_to_the_marks(tmp_path, monkeypatch):
    course, download = tmp_path / "my course", tmp_path / "download"
    monkeypatch.setattr(assignments, "ASSIGNMENTS", [HW1])
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    write_course(course, SEED)

    def python(*command, status=0):
        done = subprocess.run(
            [sys.executable, *command], cwd=course, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        return done.stderr

    def assert_no_answer_in(text):
        source = (course / "source/hw1/hw1.ipynb").read_text("utf-8")
        numbers = re.findall(r'right=\[\\n",\s*"\s*([\d.]+)', source)
        assert len(numbers) == 3
        secrets = [str(SEED), "_hidden", "HIDDEN", "mistakes=", "MARK SCHEME", "levelling off"]
        assert [secret for secret in [*secrets, *numbers] if secret in text] == []
        assert [solution for solution in RIGHT if solution.splitlines()[-1] in text] == []

    python("-m", "nbgrader", "generate_assignment", "hw1")
    release = course / "release/hw1"
    assert sorted(os.listdir(release)) == ["hw1.csv", "hw1.ipynb"]
    assert_no_answer_in((release / "hw1.ipynb").read_text("utf-8"))

    for name, answers in SUBMISSIONS.items():
        notebook = nbformat.read(release / "hw1.ipynb", 4)
        blanks = [c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("solution")]
        for cell, answer in zip(blanks, answers, strict=False):
            cell.source = answer
        if "LATE" in name:  # this student copied a cell, brought one from elsewhere, and quits
            notebook.cells += [deepcopy(blanks[0]), deepcopy(blanks[0])]
            notebook.cells[-2].id, notebook.cells[-1].id = "copied", "brought"
            notebook.cells[-1].metadata.nbgrader.grade_id = "hw2-1-answer"
            notebook.cells.insert(0, nbformat.v4.new_code_cell("exit()"))
        (download / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, download / name)
    assert "hw1 (1).ipynb: whose is it?" in python("collect.py", "hw1", download, status=1)

    python("-m", "nbgrader", "autograde", "hw1", "--Execute.timeout=5")
    python("-m", "nbgrader", "generate_feedback", "hw1")
    assert "1 of them still need marking" in python("-m", "nbgrader", "export")
    with open(course / "grades.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["assignment", "student", "score", "max_score", "needs_marking"],
            ["hw1", "'007", "12", "20", "no"],
            ["hw1", "'=1+2, Студент_303", "0", "20", "no"],
            ["hw1", "studentb_202", "0", "20", "no"],
            ["hw1", "学生甲_101", "15", "20", "yes"],
        ]

    def feedback(student):
        page = (course / "feedback" / student / "hw1/hw1.html").read_text("utf-8")
        return html.unescape(re.sub("<[^>]*>", "", page.partition("<body")[2]))

    wrong, empty = feedback("studentb_202"), feedback("=1+2, Студент_303")
    assert all(message in wrong for message, _ in MISTAKES)
    assert empty.count("Not answered") == 5
    assert_no_answer_in(empty)
    assert not re.search("_hidden|mistakes=|levelling off", wrong + feedback("007"))
    assert "Stopped after 5 seconds" in feedback("007")
    marker = (course / "autograded/007/hw1/hw1.ipynb").read_text("utf-8")
    assert "levelling off" in marker, "the marker needs the rubric"
