"""Run the lessons, and turn each into a reading page and a deck."""

import re
from dataclasses import dataclass
from importlib.resources import files as package_files
from pathlib import Path
from threading import Event

import jinja2
import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ...exercises import Exercise, exercise
from ...explore.recording import PLAYER
from ...shipped import folder as shipped
from ..build import execute
from ..stopping import workers
from . import download, folder, frames, prose
from .slides import Slide, find_slides

HERE = Path(__file__).parent
REVEAL = ["dist/reveal.css", "dist/reveal.js", "dist/plugin/notes.js", "LICENSE"]
MATHJAX = ["es5/tex-svg-full.js", "LICENSE"]
FRONT = ["index.html", "glossary.html", "run.html"]


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode

    @property
    def title(self) -> str:
        return self.notebook.cells[0].source.partition("\n")[0].lstrip("# ")

    @property
    def minutes(self) -> str:
        found = re.search(r"\d+ minutes", self.notebook.cells[0].source)
        return found[0] if found else ""

    @property
    def slides(self) -> list[Slide]:
        return find_slides(self.notebook)

    def run(self, stop: Event | None = None) -> "Lesson":
        """Execute it in place, with its explorers recorded as frames."""
        setup = f"from {frames.__name__} import install; install()"
        self.notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
        execute(self.notebook, self.path.parent, stop)
        del self.notebook.cells[0]
        return self


def _exercise_in(source: str) -> Exercise | None:
    found = re.search(r'rl\.exercise\("([\w-]+)"\)\.check', source)
    return exercise(found[1]) if found else None


def _fixed_files(lessons: list[Lesson]) -> dict[str, bytes]:
    reveal, mathjax = (
        package_files("pyreveal") / "revealjs",
        package_files("mathjax") / "static/mathjax",
    )
    sources = {
        **{f"assets/reveal/{Path(name).name}": reveal / name for name in REVEAL},
        **{f"assets/mathjax/{Path(name).name}": mathjax / name for name in MATHJAX},
        **{f"assets/{path.name}": path for path in (HERE / "assets").iterdir()},
    }
    paths = [*(lesson.path for lesson in lessons), shipped("notebooks") / "glossary.md"]
    notebooks = {path.name: path.read_bytes() for path in paths}
    return {
        **{name: path.read_bytes() for name, path in sources.items()},
        **{f"notebooks/{name}": content for name, content in notebooks.items()},
        "assets/player.js": PLAYER.encode(),
        "assets/code.css": prose.code_style().encode(),
        f"{download.NAME}.zip": download.course_zip(notebooks),
    }


def build_site(directory: Path) -> None:
    paths = sorted(shipped("notebooks").glob("*.ipynb"))
    lessons = [Lesson(path, nbformat.read(path, 4)) for path in paths]
    files = _fixed_files(lessons)
    pages = {
        lesson.path: {f"{lesson.path.stem}.html": "lesson.html"}
        | ({f"slides/{lesson.path.stem}.html": "deck.html"} if lesson.slides else {})
        for lesson in lessons
    }
    names = [name for templates in pages.values() for name in templates]
    folder.check(directory, [*files, *names, *FRONT])  # before the wait, not after it

    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    jinja.filters.update(markdown=prose.render, highlight=prose.highlight, exercise=_exercise_in)
    jinja.globals.update(lessons=lessons, FRAMES=frames.MIME, ZIP=download.NAME)
    glossary = files["notebooks/glossary.md"].decode()
    files |= {name: jinja.get_template(name).render(text=glossary).encode() for name in FRONT}
    with workers(2) as (pool, stop):
        ready = pool.map(lambda lesson: lesson.run(stop), lessons)
        for i, lesson in enumerate(tqdm(ready, "Building", len(lessons), unit="lesson")):
            for name, template in pages[lesson.path].items():
                files[name] = jinja.get_template(template).render(lesson=lesson, i=i).encode()
    folder.write(directory, files)
    print(f"Done. Open {directory / 'index.html'} in a browser, or put the folder on any web host.")
