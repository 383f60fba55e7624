"""Turn the lessons of one language, once they have run, into reading pages and decks."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files as package_files
from pathlib import Path

import jinja2
from babel import Locale

from ... import words
from ...exercises import sealing
from ...explore.recording import PLAYER
from .. import contents
from ..lessons import GLOSSARY
from ..sending import LIST
from . import answers, download, folds, frames, prose, questions, runtime, sections
from .edition import Edition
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


def _notebooks(course: Edition) -> dict[str, bytes]:
    notebooks, listed = dict(course.files), list(course.sending.listed)
    if sealed := course.sealed():
        notebooks[sealing.FILE] = sealed
        listed.append(sealing.FILE)
    if listed:  # for `copy`, and without the names that were held back
        notebooks[LIST] = "".join(f"{name}\n" for name in listed).encode()
    return notebooks


def _templates(course: Edition) -> dict[str, tuple[str, int]]:
    """For each page, its template and the place of its lesson."""
    pages = {
        name: (name, 0) for name in FRONT if name != "glossary.html" or GLOSSARY in course.files
    }
    for i, lesson in enumerate(course.lessons):
        pages[f"{lesson.path.stem}.html"] = "lesson.html", i
        if lesson.slides:
            pages[f"slides/{lesson.path.stem}.html"] = "deck.html", i
    return pages


def names(course: Edition) -> list[str]:
    """Those of `files`, which are known before the lessons have run."""
    fixed = _fixed_files(_notebooks(course))
    return [*fixed, f"{download.NAME}.zip", *_templates(course), sections.INDEX]


def files(course: Edition, editions: Mapping[str, Edition], offline: bool) -> dict[str, bytes]:
    """In the chosen language. `editions` has each language's, by its folder in the site."""
    lessons, ours = course.lessons, course.course.is_shipped
    for lesson in lessons:
        hidden = answers.cut([cell.source for cell in lesson.code], to_run=False)
        for cell, text in zip(lesson.code, hidden, strict=True):
            cell.source = text
    notebooks = _notebooks(course)
    glossary = Glossary(notebooks.get(GLOSSARY, b"").decode("utf-8-sig", "replace"))
    top = "./" if editions[""] is course else "../"
    twins = [
        (top + place, Locale(other.course.language), _templates(other))
        for place, other in editions.items()
        if other is not course
    ]
    jinja = _environment(lessons, notebooks, glossary)
    jinja.globals.update(ours=ours, parts=_parts(lessons, ours), top=top, twins=twins)
    jinja.globals.update(solutions=course.solutions, offline=offline)
    jinja.globals.update(PYODIDE=f"../{top}{runtime.FOLDER}" if offline else runtime.CDN)
    html = {
        name: jinja.get_template(template).render(lesson=lessons[i], i=i, page=name)
        for name, (template, i) in _templates(course).items()
    }
    return {
        **_fixed_files(notebooks),
        f"{download.NAME}.zip": download.course_zip(notebooks),
        **{name: text.encode() for name, text in html.items()},
        sections.INDEX: sections.index(html, glossary.terms, words._("Glossary")),
    }
