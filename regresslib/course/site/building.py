"""`regresslib site`: run the lessons that need it, and write each language's pages."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from threading import Event

import nbformat
from tqdm import tqdm

from ...words import speaking
from ..lessons import Course
from ..stopping import workers
from . import folder, pages, runtime, salvage
from .edition import RUNS, WITH_SOLUTIONS, Edition
from .lesson import Lesson


def _run(directory: Path, course: Edition, runs: list[str]) -> dict[str, bytes]:
    """Give each lesson its outputs, from the site's earlier run if it can. Returns the new runs."""
    solutions = course.solutions

    def run(lesson: Lesson, stop: Event) -> bytes:
        lesson.run(stop)
        if not solutions:
            uncut = course.uncut(lesson)
            lesson.withhold(uncut.run(stop) if uncut else lesson)
        return json.dumps([cell.outputs for cell in lesson.code]).encode()

    todo, new = [], {}
    for name, lesson in zip(runs, course.lessons, strict=True):
        if (directory / name).exists():
            saved = json.loads((directory / name).read_bytes())
            for cell, outputs in zip(lesson.code, saved, strict=True):
                cell.outputs = nbformat.from_dict(outputs)
        else:
            todo.append((name, lesson))
    # A build that is stopped must not leave solutions in a published site that had none.
    had_none = (directory / pages.FRONT[0]).exists() and not any(
        (directory / RUNS).glob(f"*{WITH_SOLUTIONS}")
    )
    with workers(2) as (pool, stop):
        jobs = {pool.submit(run, lesson, stop): name for name, lesson in todo}
        for job in tqdm(as_completed(jobs), "Running", len(jobs), unit="lesson") if jobs else ():
            new[jobs[job]] = job.result()
            if not (solutions and had_none):
                folder.write(directory, {jobs[job]: job.result()})
    _say("Ran", [lesson.path.name for _, lesson in todo])
    print(f"Ran {len(todo)} of {len(runs)} lessons.")
    return new


def _say(what: str, names: list[str]) -> None:
    if names := [name for name in names if not name.startswith(RUNS)]:
        print(f"{what}: {', '.join(names)}")


def build_site(
    directory: Path,
    course: Course,
    solutions: bool = True,
    offline: bool = False,
    languages: Sequence[str] = (),
) -> None:
    """The first language is at the top of the site, and each other in a folder of its name."""
    home, site = course.folder.resolve(), directory.resolve()
    if home.is_relative_to(site / "notebooks" if course.is_shipped else site) or home == site:
        raise ValueError(
            f"The lessons are in {directory}, so they would be published with all that lies "
            f"beside them. Name another folder for the site, such as {directory / 'site'}."
        )
    editions: dict[str, Edition] = {}
    for code in languages or [course.language_called_for()]:
        with speaking(code):
            editions[f"{code}/" if editions else ""] = Edition(course.translated(code), solutions)
    with folder.alone_in(directory):
        _write(directory, editions, offline)
    print(f"Done. Open {directory / 'index.html'} in a browser, or put the folder on any web host.")


def _write(directory: Path, editions: Mapping[str, Edition], offline: bool) -> None:
    files = runtime.files() if offline else {}
    runs = {place: list(map(one.run_name, one.lessons)) for place, one in editions.items()}
    kept = [name for names in runs.values() for name in names]
    names = [place + name for place, one in editions.items() for name in pages.names(one)]
    salvage.set_aside(directory)
    folder.check(directory, [*files, *names, *kept])  # before the wait, not after it

    new: dict[str, bytes] = {}
    for place, course in editions.items():
        print(course.sending.report(directory))
        if not course.solutions:
            print(course.report())
        try:
            new |= _run(directory, course, runs[place])
        except ValueError as error:
            how = "It ran without its solutions. Any that the site had are still there. "
            how = "" if course.solutions else how
            raise ValueError(f"{error}\n{how}No page was changed.") from None
        with speaking(course.course.language):
            for name, content in pages.files(course, editions, offline).items():
                files[place + name] = content

    folder.check(directory, files)
    _say("Removed, as no longer part of the site", folder.remove_others(directory, [*files, *kept]))
    print(f"Wrote {len(folder.write(directory, files))} of {len(files)} files.")
    folder.write(directory, new)
