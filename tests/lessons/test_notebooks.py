"""The saved notebooks are their sources, were run, and read well without a kernel."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from regresslib import explore, lessons, plots
from regresslib.course import authoring
from regresslib.course.build import WIDGET
from regresslib.exercises import of_the_course

from ..pictures import blank_pictures
from .claims import CHECK
from .course import LESSONS, NOTEBOOKS, cells, each_lesson


def test_a_lesson_is_a_line_a_folder_a_notebook_and_a_test_file():
    assert sorted(lessons.SOURCE.parent.glob("*.ipynb")) == NOTEBOOKS
    assert set(lessons.SOURCE.glob("*/lesson.py")) == {lesson.source for lesson in LESSONS}
    assert all(Path(__file__).with_name(f"test_{one.folder}.py").exists() for one in LESSONS)


@each_lesson
def test_needs_only_earlier_lessons_and_takes_its_place_from_the_contents(lesson):
    assert set(lesson.needs) <= {earlier.number for earlier in LESSONS[: LESSONS.index(lesson)]}
    text = lesson.source.read_text(encoding="utf-8")
    assert text.count("{{heading}}") == text.count("{{next}}") == 1


def test_the_readme_has_the_contents():
    for path, text in authoring.documents().items():
        assert path.read_text(encoding="utf-8") == text, "run: python run.py build"
    readme = (lessons.SOURCE.parents[1] / "README.md").read_text(encoding="utf-8")
    assert all(lesson.link("notebooks/") in readme for lesson in LESSONS)


@pytest.mark.parametrize("kind", ["explorers", "figures"])
def test_no_two_lessons_give_one_name_to_a_function(kind):
    texts = [path.read_text(encoding="utf-8") for path in lessons.SOURCE.glob(f"*/{kind}.py")]
    names = Counter(re.findall(r"(?m)^def ([a-z]\w*)\(", "".join(texts)))
    names.update((explore if kind == "explorers" else plots).__all__)
    assert [name for name, count in names.items() if count > 1] == []


def test_no_two_lessons_give_one_name_to_an_exercise():
    assert len(of_the_course()) == sum(len(one.EXERCISES) for one in lessons.modules("exercises"))


@each_lesson
def test_sets_all_its_exercises_and_they_climb(lesson):
    own = import_module(f"regresslib.lessons.{lesson.folder}.exercises").EXERCISES
    asked = [found[1] for found in map(CHECK.search, cells(lesson.folder)) if found]
    assert sorted(asked) == sorted(task.name for task in own)
    if lesson.practice:
        rungs = re.findall(r"(?m)^### \d\. (\w+)", "\n".join(cells(lesson.folder, "markdown")))
        assert rungs == ["Recall", "Build", "Derive", "Judge"]


@each_lesson
def test_cells_match_the_source(lesson):
    saved, source = nbformat.read(lesson.notebook, 4), authoring.unexecuted(lesson)
    assert [(c.cell_type, c.source) for c in saved.cells] == [
        (c.cell_type, c.source) for c in source.cells
    ], "run: python run.py build"


@each_lesson
def test_was_run_from_top_to_bottom_without_complaint(lesson):
    code = [cell for cell in nbformat.read(lesson.notebook, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        data = output.get("data", {})
        assert not re.search(r"-0\.0*(?![\d.])", output.get("text", data.get("text/plain")))
        assert "image/png" not in data or output.metadata["image/png"]["alt"]


@each_lesson
def test_no_saved_picture_is_blank(lesson):
    assert blank_pictures(nbformat.read(lesson.notebook, 4).cells) == []


@each_lesson
def test_is_small_and_needs_no_kernel(lesson):
    assert lesson.notebook.stat().st_size < 600_000
    assert WIDGET not in lesson.notebook.read_text(encoding="utf-8")
    assert set(nbformat.read(lesson.notebook, 4).metadata) == {"kernelspec", "language_info"}


@each_lesson
def test_links_between_lessons_lead_somewhere(lesson):
    links = re.findall(r"\]\(([^):]+)\)", lesson.source.read_text(encoding="utf-8"))
    assert [link for link in links if not (lesson.notebook.parent / link).exists()] == []


@pytest.mark.slow
def test_a_rebuild_makes_no_diff(tmp_path):
    for name in ["first", "second"]:
        authoring.build(LESSONS[0], tmp_path / name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
