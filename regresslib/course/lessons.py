"""A course: one folder of lessons, the shipped one or a lecturer's own."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..shipped import folder
from .mentions import Mentions

GLOSSARY = "glossary.md"
# Not a year, as in 2025-marks; nor JupyterLab's duplicate, or a new version put beside a lesson.
NUMBERED = re.compile(r"(?!.*(-Copy\d+|\.new(-\d+)?)\.ipynb$)\d{1,3}(?!\d).*\.ipynb")


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None


def sources(path: Path) -> list[str]:
    """What a person wrote in each cell of a notebook. Running and saving change none of it."""
    content = read(path)
    try:
        return ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is not a notebook that can be read. Open it in JupyterLab, or remove it."
        ) from None


def in_order(name: str | Path) -> tuple[str, str]:
    """A key that sorts 2 before 10."""
    return re.sub(r"\d+", lambda number: f"{int(number[0]):09}", Path(name).stem), str(name)


def _entries(directory: Path) -> list[Path]:
    """All but the hidden ones, and Excel's lock files."""
    try:
        shown = [
            p for p in directory.iterdir() if not p.name.startswith((".", "~$", "__pycache__"))
        ]
    except OSError as error:
        raise ValueError(f"Cannot read {directory}: {error.strerror}.") from None
    return sorted(shown, key=in_order)


def _text(path: Path) -> str:
    """The part of a file that can lead to other files."""
    if path.suffix == ".ipynb":
        return "\n".join(sources(path))
    return read(path).decode(errors="replace") if path.suffix == ".py" else ""


@dataclass(frozen=True)
class Course:
    folder: Path = folder("notebooks")

    def name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    @cached_property
    def lessons(self) -> list[Path]:
        """The notebooks whose names start with a number, in order."""
        if not self.folder.is_dir():
            raise ValueError(f"{self.folder} is not a folder. Name the one that holds the lessons.")
        if lessons := [path for path in _entries(self.folder) if NUMBERED.fullmatch(path.name)]:
            return lessons
        raise ValueError(f"{self.folder} has no lessons. Name each notebook as in 01-topic.ipynb.")

    @cached_property
    def data(self) -> list[Path]:
        """The glossary, and the files that a lesson uses, itself or through a module of its own.

        Nothing else goes out to students: the folder may also hold marks, or a built site.
        """
        found: list[Path] = []
        while True:
            mentions = Mentions("\n".join(map(_text, [*self.lessons, *found])))
            used = [
                path
                for path in self._files(self.folder, mentions)
                if path not in self.lessons
                and (self.name(path) == GLOSSARY or mentions.file(self.name(path)))
            ]
            if len(used) <= len(found):
                return found
            found = used

    def _files(self, directory: Path, mentions: Mentions) -> Iterator[Path]:
        for path in _entries(directory):
            if path.is_file():
                yield path
            elif path.is_dir() and mentions.folder(self.name(path)):
                above = [self.folder / parent for parent in path.relative_to(self.folder).parents]
                if not any(map(path.samefile, above)):  # a link may lead in a circle
                    yield from self._files(path, mentions)

    @property
    def left_out(self) -> list[str]:
        """The files and folders at the top that are neither lessons nor hold their data."""
        used = {self.name(path).split("/")[0] for path in [*self.lessons, *self.data]}
        return sorted(path.name for path in _entries(self.folder) if path.name not in used)
