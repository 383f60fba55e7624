"""`python run.py build`: turn each lesson's `lesson.py` into its executed notebook."""

import re
import sys
from pathlib import Path
from threading import Event

import nbformat
from nbformat import NotebookNode

from ..lessons import SOURCE
from . import contents
from .build import METADATA, execute
from .contents import Entry
from .stopping import without_traceback, workers
from .writing import write_whole

README = SOURCE.parents[1] / "README.md"
MAP = re.compile(r"(?m)^\| Lesson \|.*(\n\|.*)*")


def unexecuted(lesson: Entry) -> NotebookNode:
    import jupytext  # here, as nbval alone can test the notebooks without it

    notebook, course = jupytext.read(lesson.source, fmt="py:percent"), contents.read()
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # fixed, so that a rebuild without changes makes no diff
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
        if cell.cell_type == "markdown":
            cell.source = contents.fill(cell.source, lesson, course)
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def build(lesson: Entry, target: Path, stop: Event | None = None) -> None:
    notebook = unexecuted(lesson)
    execute(notebook, target.parent, stop)
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())


def readme() -> str:
    table = contents.course_map(contents.read(), "notebooks/")
    return MAP.sub(lambda _: table, README.read_text(encoding="utf-8"))


def main(numbers: list[str]) -> None:
    """Build the lessons whose names start with one of these, or all of them."""
    chosen = [one for one in contents.read() if one.stem.startswith(tuple(numbers or [""]))]
    if not chosen:
        sys.exit(f"No lesson starts with {numbers}. Give a lesson's number, such as 03.")
    write_whole(README, readme().encode())
    with without_traceback(), workers(1) as (pool, stop):
        for lesson in chosen:
            print(f"Building {lesson.stem}", flush=True)
            pool.submit(build, lesson, lesson.notebook, stop).result()


if __name__ == "__main__":
    main(sys.argv[1:])
