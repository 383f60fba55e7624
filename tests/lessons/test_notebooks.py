"""The saved notebooks are their sources, were run, and read well without a kernel."""

import re

import jupytext
import nbformat
import pytest

from regresslib.course.build import WIDGET, build
from regresslib.shipped import folder

from ..pictures import blank_pictures

NOTEBOOKS = sorted(folder("notebooks").glob("*.ipynb"))
# All but the tour and the template teach a topic, and so have slides and exercises of their own.
TAUGHT = [path for path in NOTEBOOKS if not path.stem.endswith(("start-here", "your-data"))]
each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def source_of(path):
    return path.parent / "source" / f"{path.stem}.py"


def code_cells(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_every_source_has_its_notebook():
    assert NOTEBOOKS
    assert sorted(folder("notebooks").glob("source/*.py")) == list(map(source_of, NOTEBOOKS))


@each_lesson
def test_cells_match_the_source(path):
    saved, source = nbformat.read(path, 4), jupytext.read(source_of(path), fmt="py:percent")
    assert [(c.cell_type, c.source) for c in saved.cells] == [
        (c.cell_type, c.source) for c in source.cells
    ], "run: python run.py build"


@each_lesson
def test_was_run_from_top_to_bottom_without_complaint(path):
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        data = output.get("data", {})
        assert not re.search(r"-0\.0*(?![\d.])", output.get("text", data.get("text/plain")))
        assert "image/png" not in data or output.metadata["image/png"]["alt"]


@each_lesson
def test_no_saved_picture_is_blank(path):
    assert blank_pictures(nbformat.read(path, 4).cells) == []


@each_lesson
def test_is_small_and_needs_no_kernel(path):
    assert path.stat().st_size < 600_000
    assert WIDGET not in path.read_text(encoding="utf-8")
    assert set(nbformat.read(path, 4).metadata) == {"kernelspec", "language_info"}


@each_lesson
def test_links_between_lessons_lead_somewhere(path):
    links = re.findall(r"\]\(([^):]+)\)", source_of(path).read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.slow
def test_a_rebuild_makes_no_diff(tmp_path):
    for name in ["first", "second"]:
        build(source_of(NOTEBOOKS[0]), tmp_path / name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_the_map_gives_every_lesson_with_its_own_minutes():
    tour, *others = (source_of(path).read_text(encoding="utf-8") for path in NOTEBOOKS)
    assert re.findall(r"(?m)\((\S+\.ipynb)\).* (\d+) \|$", tour) == [
        (path.name, re.search(r"(\d+) minutes", text)[1])
        for path, text in zip(NOTEBOOKS[1:], others, strict=True)
    ]
