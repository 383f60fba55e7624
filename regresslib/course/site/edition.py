"""The course as it goes out: its lessons and their files, with or without the solutions."""

import json
import re
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions

import nbformat

from ..lessons import GLOSSARY, Course
from ..sending import Sending
from . import download
from .lesson import Lesson
from .questions import recorded_in
from .solutions import Cutter

RUNS = ".regresslib-runs"  # each file is a JSON list of the outputs of a lesson's code cells
WITH_SOLUTIONS = "-solutions.json"
IMPORTED = re.compile(r"import +\([^)]*|import .*|\.\w+")


class Edition:
    def __init__(self, course: Course, solutions: bool) -> None:
        self.course, self.solutions = course, solutions
        self.cuts: dict[str, dict[str, list[int]]] = {}
        self.imported = ""
        self.sending = self.whole = Sending(course)
        if not solutions:
            self.sending = Sending(course, self._strip)
            books = [_notebook(self.sending, name) for name in self.whole.lessons]
            code = "\n".join(c.source for one in books for c in one.cells if c.cell_type == "code")
            self.imported = code if "import *" in code else " ".join(IMPORTED.findall(code))
        self.files = self.sending.files
        self.lessons = [self._lesson(self.sending, name) for name in self.whole.lessons]

    def _strip(self, name: str, content: bytes) -> bytes:
        cutter = Cutter(self.course.folder, self.imported)
        self.cuts[name] = cutter.cuts
        return cutter.strip(name, content)

    def report(self) -> str:
        lines = [
            "Cut: the notebooks' saved outputs, and the Solution under each exercise. The library "
            "in the download checks its own exercises, so it has their answers."
        ]
        for name, cuts in self.cuts.items():
            lines += [f"Cut from {name}:"] if cuts else []
            for what, cells in cuts.items():
                where = f" (cell {', '.join(map(str, dict.fromkeys(cells)))})" if any(cells) else ""
                lines.append(f"  {what}{where}")
        return "\n".join(lines)

    def _lesson(self, sending: Sending, name: str) -> Lesson:
        data = {other: sending.content(other) for other in sending.used_by([name])[1:]}
        return Lesson(
            self.course.folder / name, _notebook(sending, name), data, self.course.language
        )

    def uncut(self, lesson: Lesson) -> Lesson | None:
        """The lesson as written, if it has the lecturer's exercises: only that can check them."""
        other = self._lesson(self.whole, lesson.path.name)
        code = [cell.source.encode() for cell in other.code]
        code += [content for name, content in other.data.items() if name.endswith(".py")]
        return other if any(re.search(rb"\bExercise(\(| as )", text) for text in code) else None

    def run_name(self, lesson: Lesson) -> str:
        """Without solutions, its own exercises are sealed from the lesson as written."""
        return run_name((None if self.solutions else self.uncut(lesson)) or lesson, self.solutions)

    def sealed(self) -> bytes:
        """What the notebooks need to check the lecturer's exercises, once the lessons have run."""
        recorded = [one for lesson in self.lessons for c in lesson.code for one in recorded_in(c)]
        own = {one["sealed"] for one in recorded if one.get("own") and one["sealed"]}
        stored = {"format": 1, "exercises": [json.loads(one) for one in sorted(own)]}
        return json.dumps(stored).encode() if own else b""


def _notebook(sending: Sending, name: str) -> nbformat.NotebookNode:
    return nbformat.v4.reads(sending.content(name).decode("utf-8-sig"))


@cache
def _library() -> bytes:
    """A digest of the library, the lessons' modules, and the versions of all that is installed."""
    versions = sorted(f"{package.name} {package.version}".encode() for package in distributions())
    files = download.library()
    return sha256(b"".join([*versions, *(files[name] for name in sorted(files))])).digest()


def run_name(lesson: Lesson, solutions: bool) -> str:
    """Where the site keeps its outputs. The name changes with all that they depend on."""
    code = [(cell.source, cell.metadata.get("tags", [])) for cell in lesson.code]
    data = {name: sha256(lesson.data[name]).hexdigest() for name in set(lesson.data) - {GLOSSARY}}
    digest = sha256(_library() + json.dumps([code, data, lesson.language], sort_keys=True).encode())
    return f"{RUNS}/{digest.hexdigest()[:20]}{WITH_SOLUTIONS if solutions else '.json'}"
