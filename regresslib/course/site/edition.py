"""The course as it goes out: its lessons and their files, with or without the solutions."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from ..lessons import GLOSSARY, Course, read, sources
from ..writing import write_whole
from . import download
from .lesson import Lesson
from .solutions import strip

RUNS = ".regresslib-runs"  # each file is a JSON list of the outputs of a lesson's code cells


def gather(course: Course, site: Path, solutions: bool) -> tuple[list[Lesson], dict[str, bytes]]:
    """The lessons, each with its own data, and every file that students get."""
    home, site = course.folder.resolve(), site.resolve()
    data = [p for p in course.data if not (home in site.parents and site in p.resolve().parents)]
    files = {course.name(path): read(path) for path in [*course.lessons, *data]}
    if not solutions:
        text = "\n".join(source for path in course.lessons for source in sources(path))
        files = {name: strip(name, content, text) for name, content in files.items()}

    lessons, used = [], set()
    with TemporaryDirectory() as scratch:  # a course of one lesson tells which data are its own
        for name in map(course.name, data):
            write_whole(Path(scratch, name), files[name])
        for path in course.lessons:
            write_whole(Path(scratch, path.name), files[path.name])
            alone = Course(Path(scratch))
            own = {name: files[name] for name in map(alone.name, alone.data)}
            Path(scratch, path.name).unlink()
            lessons.append(Lesson(path, nbformat.v4.reads(files[path.name].decode()), own))
            used |= {path.name, *own}
    return lessons, {name: content for name, content in files.items() if name in used}


@cache
def _library() -> bytes:
    files = sorted(download.library().items())
    return sha256(
        b"".join(c for name, c in files if name.endswith(".py") or name[:5] == "data/")
    ).digest()


def run_name(lesson: Lesson, solutions: bool) -> str:
    """Where the site keeps its outputs. The name changes with all that they depend on."""
    code = [(cell.source, cell.metadata.get("tags", [])) for cell in lesson.code]
    data = {
        name: sha256(content).hexdigest()
        for name, content in (lesson.data or {}).items()
        if name != GLOSSARY
    }
    digest = sha256(_library() + json.dumps([code, data, solutions], sort_keys=True).encode())
    return f"{RUNS}/{digest.hexdigest()[:20]}.json"
