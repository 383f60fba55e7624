"""Run the lessons that need it, and turn each into a reading page and a deck."""

import json
from concurrent.futures import as_completed
from functools import partial
from importlib.resources import files as package_files
from pathlib import Path
from threading import Event

import jinja2
import nbformat
from tqdm import tqdm

from ... import words
from ...exercises import sealing
from ...explore.recording import PLAYER
from .. import contents
from ..lessons import GLOSSARY, Course
from ..sending import LIST
from ..stopping import workers
from . import answers, download, folder, folds, frames, prose, questions, runtime, salvage, sections
from .edition import RUNS, WITH_SOLUTIONS, Edition
from .glossary import Glossary
from .lesson import Lesson
from .solutions import is_tagged

HERE = Path(__file__).parent
REVEAL = ["dist/reveal.css", "dist/reveal.js", "dist/plugin/notes.js", "LICENSE"]
MATHJAX = ["es5/tex-svg-full.js", "LICENSE"]
FRONT = ["index.html", "glossary.html", "run.html"]


def _fixed_files(notebooks: dict[str, bytes]) -> dict[str, bytes]:
    reveal, mathjax = (
        package_files("pyreveal") / "revealjs",
        package_files("mathjax") / "static/mathjax",
    )
    sources = {
        **{f"assets/reveal/{Path(name).name}": reveal / name for name in REVEAL},
        **{f"assets/mathjax/{Path(name).name}": mathjax / name for name in MATHJAX},
        **{f"assets/{path.name}": path for path in (HERE / "assets").iterdir()},
    }
    return {
        **{name: path.read_bytes() for name, path in sources.items()},
        **{f"notebooks/{name}": content for name, content in notebooks.items()},
        "assets/player.js": PLAYER.encode(),
        "assets/checker.js": runtime.script(),
    }


def _run(directory: Path, course: Edition, runs: list[str], solutions: bool) -> dict[str, bytes]:
    """Give each lesson its outputs, from the site's earlier run if it can. Returns the new runs."""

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
    had_none = (directory / FRONT[0]).exists() and not any(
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


def _parts(lessons: list[Lesson], ours: bool) -> dict[str, list[tuple[int, str]]]:
    """For each part's title, its lessons' places and questions. A lecturer's have neither."""
    entries = {entry.stem: entry for entry in contents.read()} if ours else {}
    parts: dict[str, list[tuple[int, str]]] = {}
    for i, lesson in enumerate(lessons):
        entry = entries.get(lesson.path.stem)
        parts.setdefault(entry.part if entry else "", []).append(
            (i, entry.question if entry else "")
        )
    return parts


def _environment(
    lessons: list[Lesson], notebooks: dict[str, bytes], glossary: Glossary
) -> jinja2.Environment:
    places = {name: f"notebooks/{name}" for name in notebooks}
    places |= {lesson.path.name: f"{lesson.path.stem}.html" for lesson in lessons}
    places |= {GLOSSARY: "glossary.html"} if GLOSSARY in notebooks else {}
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    jinja.globals.update(gettext=words._, ngettext=words.ngettext, language=words.chosen())
    jinja.filters.update(
        markdown=prose.render,
        highlight=prose.highlight,
        plain=prose.plain,
        corners=prose.corners,
        title=prose.title,
        terms=glossary.mark,
        anchored=sections.anchored,
        headings=sections.headings,
        linked=partial(prose.linked, places=places),
    )
    outputs = [output for lesson in lessons for cell in lesson.code for output in cell.outputs]
    first = [output.get("data", {}) for cell in lessons[0].code for output in cell.outputs]
    jinja.globals.update(
        lessons=lessons,
        questions=questions.of_course([(one.path.stem, one.notebook.cells) for one in lessons]),
        glossary=glossary.html,
        opening=next((data[frames.MIME] for data in first if frames.MIME in data), None),
        shown={kind for output in outputs for kind in output.get("data", {})},
        FRAMES=frames.MIME,
        HELP=folds.MIME,
        ZIP=download.NAME,
        is_tagged=is_tagged,
        recorded_in=questions.recorded_in,
    )
    return jinja


def _say(what: str, names: list[str]) -> None:
    if names := [name for name in names if not name.startswith(RUNS)]:
        print(f"{what}: {', '.join(names)}")


def build_site(
    directory: Path, course: Course, solutions: bool = True, offline: bool = False
) -> None:
    ours, home, site = course == Course(), course.folder.resolve(), directory.resolve()
    if home.is_relative_to(site / "notebooks" if ours else site) or home == site:
        raise ValueError(
            f"The lessons are in {directory}, so they would be published with all that lies "
            f"beside them. Name another folder for the site, such as {directory / 'site'}."
        )
    going = Edition(course, solutions)
    with folder.alone_in(directory):
        _write(directory, going, ours, solutions, offline)
    print(f"Done. Open {directory / 'index.html'} in a browser, or put the folder on any web host.")


def _notebooks(course: Edition) -> dict[str, bytes]:
    notebooks, listed = dict(course.files), list(course.sending.listed)
    if sealed := course.sealed():
        notebooks[sealing.FILE] = sealed
        listed.append(sealing.FILE)
    if listed:  # for `copy`, and without the names that were held back
        notebooks[LIST] = "".join(f"{name}\n" for name in listed).encode()
    return notebooks


def _write(directory: Path, course: Edition, ours: bool, solutions: bool, offline: bool) -> None:
    lessons, notebooks = course.lessons, _notebooks(course)
    python = runtime.files() if offline else {}
    runs = [course.run_name(lesson) for lesson in lessons]
    pages = {name: (name, 0) for name in FRONT if name != "glossary.html" or GLOSSARY in notebooks}
    for i, lesson in enumerate(lessons):
        pages[f"{lesson.path.stem}.html"] = "lesson.html", i
        if lesson.slides:
            pages[f"slides/{lesson.path.stem}.html"] = "deck.html", i
    names = [*_fixed_files(notebooks), f"{download.NAME}.zip", *python, *pages, *runs]
    names.append(sections.INDEX)
    salvage.set_aside(directory)
    folder.check(directory, names)  # before the wait, not after it
    print(course.sending.report(directory))
    if not solutions:
        print(course.report())

    try:
        new = _run(directory, course, runs, solutions)
    except ValueError as error:
        how = (
            ""
            if solutions
            else "It ran without its solutions. Any that the site had are still there. "
        )
        raise ValueError(f"{error}\n{how}No page was changed.") from None
    for lesson in lessons:
        hidden = answers.cut([cell.source for cell in lesson.code], to_run=False)
        for cell, text in zip(lesson.code, hidden, strict=True):
            cell.source = text
    notebooks = _notebooks(course)
    files = _fixed_files(notebooks) | python
    files[f"{download.NAME}.zip"] = download.course_zip(notebooks)
    glossary = Glossary(notebooks.get(GLOSSARY, b"").decode("utf-8-sig", "replace"))
    jinja = _environment(lessons, notebooks, glossary)
    jinja.globals.update(
        ours=ours, parts=_parts(lessons, ours), solutions=solutions, offline=offline
    )
    jinja.globals.update(PYODIDE=f"../{runtime.FOLDER}" if offline else runtime.CDN)
    html = {
        name: jinja.get_template(template).render(lesson=lessons[i], i=i, page=name)
        for name, (template, i) in pages.items()
    }
    files |= {name: text.encode() for name, text in html.items()}
    files[sections.INDEX] = sections.index(html, glossary.terms, words._("Glossary"))

    folder.check(directory, files)
    _say("Removed, as no longer part of the site", folder.remove_others(directory, [*files, *runs]))
    print(f"Wrote {len(folder.write(directory, files))} of {len(files)} files.")
    folder.write(directory, new)
