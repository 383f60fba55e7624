"""`python run.py build`: turn each lesson's `lesson.py` into its executed notebook."""

import re
import sys
from pathlib import Path
from threading import Event

import nbformat
from nbformat import NotebookNode

from ..lessons import SOURCE
from ..words import chosen, languages, speaking
from . import contents, translating
from .build import METADATA, execute
from .contents import Entry
from .lessons import GLOSSARY
from .stopping import without_traceback, workers
from .writing import write_whole

MAP = re.compile(r"(?m)^\|.*\n\|:--\|:--\|:--\|--:\|(\n\|.*)*")


def unexecuted(lesson: Entry) -> NotebookNode:
    """The lesson in the chosen language."""
    notebook, course = translating.translated(lesson.source), contents.read()
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # fixed, so that a rebuild without changes makes no diff
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
        if cell.cell_type == "markdown":
            cell.source = contents.fill(cell.source, lesson, course)
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def build(lesson: Entry, target: Path, stop: Event | None = None) -> None:
    notebook = unexecuted(lesson)
    target.parent.mkdir(exist_ok=True)
    execute(notebook, target.parent, stop)
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())


def documents() -> dict[Path, str]:
    """The README with its map, and a translated glossary, in the chosen language."""
    readme = SOURCE.parents[1] / ("README.md" if chosen() == "en" else f"README.{chosen()}.md")
    base = contents.edition().relative_to(readme.parent).as_posix()
    table = contents.course_map(contents.read(), f"{base}/")
    texts = {contents.edition() / GLOSSARY: translating.glossary()}
    if readme.exists():
        texts[readme] = MAP.sub(lambda old: table, readme.read_text(encoding="utf-8"))
    return texts


def main(words: list[str]) -> None:
    """Build the lessons of these numbers, in these languages. Naming none means all."""
    codes = [word for word in words if word in languages()] or languages()
    numbers = tuple(word for word in words if word not in codes) or ("",)
    if not any(lesson.stem.startswith(numbers) for lesson in contents.read()):
        sys.exit(f"No lesson starts with {numbers[0]}. Give a lesson's number, such as 03.")
    for code in codes:
        with speaking(code), without_traceback(), workers(1) as (pool, stop):
            for path, text in documents().items():
                write_whole(path, text.encode())
            for lesson in contents.read():
                if lesson.stem.startswith(numbers):
                    print(f"Building {lesson.stem} ({code})", flush=True)
                    pool.submit(build, lesson, lesson.notebook, stop).result()


if __name__ == "__main__":
    main(sys.argv[1:])
