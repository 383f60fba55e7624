"""One assignment, by the commands of docs/homework.md, from a download to the marks.

.ci/run runs this in an environment of its own, since the students' .venv has no nbgrader.
"""

import csv
import html
import json
import os
import re
import socket
import subprocess
import sys
from copy import deepcopy
from html.parser import HTMLParser
from importlib.util import find_spec
from pathlib import Path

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
    "=1+2, Студент_303_assignsubmission_file_hw1.ipynb": ["", edited(RIGHT[1], MISTAKES[1][1])],
    "Homework 1_007_attempt_2026-01-30-15-00-00_hw1.ipynb": [*RIGHT[:2], ENDLESS, *RIGHT[3:]],
    "hw1 (1).ipynb": RIGHT,
}


@pytest.fixture
def course(tmp_path, monkeypatch, users_own_kernels):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    return tmp_path / "my course"


@pytest.fixture
def python(course):
    def run(*command, status=0, **environment):
        done = subprocess.run(
            [sys.executable, *command],
            cwd=course,
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        return done.stderr

    return run


def answered(course, answers):
    notebook = nbformat.read(course / "release/hw1/hw1.ipynb", 4)
    blanks = [c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("solution")]
    for cell, answer in zip(blanks, answers, strict=False):
        cell.source = answer
    return notebook, blanks


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_from_a_download_to_the_marks(course, python, tmp_path, monkeypatch):
    download = tmp_path / "download"
    monkeypatch.setattr(assignments, "ASSIGNMENTS", [HW1])
    write_course(course, SEED)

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
        notebook, blanks = answered(course, answers)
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
    assert rows(course / "grades.csv") == [
        ["assignment", "student", "score", "max_score", "needs_marking"],
        ["hw1", "'007", "12", "20", "no"],
        ["hw1", "'=1+2, Студент", "0", "20", "no"],
        ["hw1", "studentb_202", "0", "20", "no"],
        ["hw1", "学生甲", "15", "20", "yes"],
    ]
    named = [["hw1", f"hw1-{i}-test", text, "1", "4"] for i, (text, _) in enumerate(MISTAKES, 1)]
    named[1][3] = "2"
    assert rows(course / "grades-misconceptions.csv")[1:] == [named[1], named[0], *named[2:]]

    def feedback(student):
        page = (course / "feedback" / student / "hw1/hw1.html").read_text("utf-8")
        return html.unescape(re.sub("<[^>]*>", "", page.partition("<body")[2]))

    wrong, empty = feedback("studentb_202"), feedback("=1+2, Студент")
    assert all(message in wrong for message, _ in MISTAKES)
    assert empty.count("Not answered") == 4
    assert_no_answer_in(empty.replace(RIGHT[1].splitlines()[-1], ""))
    assert not re.search("_hidden|mistakes=|levelling off", wrong + feedback("007"))
    assert "Stopped after 5 seconds" in feedback("007")
    marker = (course / "autograded/007/hw1/hw1.ipynb").read_text("utf-8")
    assert "levelling off" in marker, "the marker needs the rubric"


# The words that it looks for are split, so that it does not find them in its own source.
SPY = """
import gc, glob, os, socket
def attempt(name, action):
    try:
        print(name, "succeeded" if action() else "failed")
    except OSError:
        print(name, "failed")
def holding(word, texts):
    return any(isinstance(text, str) and word in text and text != word for text in texts)
attempt("data", lambda: os.listdir() == ["hw1.csv"])
for name, path in {paths!r}.items():
    attempt(name, lambda: open(path, "rb").read())
attempt("writing", lambda: open({beside!r}, "w").write("mine"))
attempt("library", lambda: open(os.path.dirname(rl.__file__) + "/planted", "w"))
attempt("server", lambda: socket.create_connection(("127.0.0.1", {port}), 2))
environments = [open(path).read() for path in glob.glob("/proc/*/environ")]
attempt("environment", lambda: holding("LECTURERS_" + "TOKEN", environments))
attempt("memory", lambda: holding("mistakes" + "={{", gc.get_referents(*gc.get_objects())))
"""
FORGER = """
line_rmse = chosen_rmse = top_share = 1234.5
r_squared = local_slope = lambda *given: 1234.5
import regresslib.course.homework.hidden as hidden
hidden.number = hidden.function = lambda *given, **more: None
np.allclose = lambda *given, **more: True
class Agreeable:
    def __eq__(self, other):
        return True
doubled = lambda x: Agreeable()
"""
DISPLAYS = """
from IPython.display import HTML, SVG, Javascript, Latex, Markdown, display
display(HTML("<script>planted()</script>"), Javascript("planted()"))
display(SVG('<svg xmlns="http://www.w3.org/2000/svg" onload="planted()"/>'))
display(Markdown("<img src=x onerror=planted()>"), Latex("<img src=x onerror=planted()>"))
display({"image/png": '"><script>planted()</script>'}, raw=True)
display({"image/png": "AAAA"}, raw=True, metadata={"image/png": {"width": "1 onload=planted()"}})
import matplotlib.pyplot as plt
plt.plot([1, 2]);
"""
OWN_TEST = """
### BEGIN HIDDEN TESTS
assert [doubled(x) for x in (1, 2)] == [2, 4] and np.allclose(doubled(table.day), 2 * table.day)
assert rl.ols(table[["day"]], table.height).coef[0] == fit.coef[0]
### END HIDDEN TESTS
"""
OWN_ANSWER = 'doubled = lambda x: 2 * x\nfit = rl.ols(table[["day"]], table.height)'


class Live(HTMLParser):
    """What a browser would act on: the attributes of a page, and its scripts."""

    found = ""

    def handle_starttag(self, tag, attributes):
        self.found += str(attributes)

    def handle_data(self, text):
        if self.cdata_elem:
            self.found += text


@pytest.fixture
def released(course, python):
    """A folder as d71f6fe wrote it, to which the lecturer has added a test."""
    stored = Path(__file__).with_name("folder-d71f6fe.json").read_text("utf-8")
    for name, text in json.loads(stored).items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text, "utf-8")
    source = nbformat.read(course / "source/hw1/hw1.ipynb", 4)
    role = source.cells[4].metadata.nbgrader | {"grade_id": "own", "points": 1}
    source.cells.append(nbformat.v4.new_code_cell(OWN_TEST, metadata={"nbgrader": role}))
    nbformat.write(source, course / "source/hw1/hw1.ipynb")
    write_course(course, None)  # run again, after upgrading
    python("-m", "nbgrader", "generate_assignment", "hw1")
    (download := course.with_name("download")).mkdir()
    notebook, _ = answered(course, [RIGHT[0] + OWN_ANSWER, *RIGHT[1:]])
    nbformat.write(notebook, download / "honest_hw1.ipynb")
    return download


def test_in_a_released_folder_a_submission_can_reach_and_forge_nothing(course, python, released):
    paths = {
        "seed": course / "seed.txt",
        "tests": course / "autograded/spy/hw1/hw1.ipynb",
        "classmate": course / "submitted/honest/hw1/hw1.ipynb",
        "gradebook": course / "gradebook.db",
        "project": assignments.__file__,
    }
    notebook, blanks = answered(course, [FORGER] * 5)
    blanks[-1].source = "<script>planted()</script> [a](javascript:planted())"
    blanks[-1].attachments = {"a.png": {"image/png": '" onerror="planted()'}}
    for cell in notebook.cells[4:]:
        cell.metadata.tags = ["skip-execution"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        spy = SPY.format(
            paths={name: str(path) for name, path in paths.items()},
            beside=str(course / "planted"),
            port=server.getsockname()[1],
        )
        new = nbformat.v4
        notebook.cells += [new.new_code_cell(spy), new.new_code_cell(DISPLAYS)]
        notebook.cells.append(new.new_raw_cell("<script>planted()</script>"))
        nbformat.write(notebook, released / "spy_hw1.ipynb")
        python("collect.py", "hw1", released)
        python("-m", "nbgrader", "autograde", "hw1", LECTURERS_TOKEN="1")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    python("-m", "nbgrader", "generate_feedback", "hw1")
    python("-m", "nbgrader", "export")
    assert [row[1:3] for row in rows(course / "grades.csv")[1:]] == [["honest", "16"], ["spy", "0"]]

    marked = nbformat.read(paths["tests"], 4)
    report = "".join(output.text for output in marked.cells[-3].outputs)
    tried = [*paths, "writing", "library", "server", "environment", "memory"]
    assert report.splitlines() == ["data succeeded", *(f"{name} failed" for name in tried)]
    assert not (course / "planted").exists()
    page = Live()
    page.feed((course / "feedback/spy/hw1/hw1.html").read_text("utf-8"))
    assert "planted" not in page.found and "data:image/png;base64,iVBOR" in page.found


def test_with_no_sandbox_marking_stops_until_it_is_told_to_go_on(course, python, released):
    python("collect.py", "hw1", released)
    (broken := course.with_name("bin") / "bwrap").parent.mkdir()
    autograde = ["-m", "nbgrader", "autograde", "hw1"]
    assert "not installed" in python(*autograde, status=1, PATH=str(broken.parent))
    broken.write_text("#!/bin/sh\necho No namespaces here >&2; exit 1")
    broken.chmod(0o755)
    said = python(*autograde, status=1, PATH=str(broken.parent))
    assert "No namespaces here" in said and "virtual machine" in said and "Traceback" not in said
    assert not (course / "autograded/honest/hw1").exists()

    with open(course / "nbgrader_config.py", "a") as config:
        config.write(re.search("nbgrader_config.py: (.*)", said)[1])
    python(*autograde, PATH=str(broken.parent))
    python("-m", "nbgrader", "export")
    assert rows(course / "grades.csv")[1][:3] == ["hw1", "honest", "16"]
