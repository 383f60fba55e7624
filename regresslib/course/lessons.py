"""A course: one folder of lessons, the shipped one or a lecturer's own."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..shipped import folder
from ..words import languages

GLOSSARY = "glossary.md"
# Not a year, as in 2025-marks; nor JupyterLab's duplicate, or a new version put beside a lesson.
NUMBERED = re.compile(r"(?!.*(-Copy\d+|\.new(-\d+)?)\.ipynb$)\d{1,3}(?!\d).*\.ipynb")


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None


def in_order(name: str | Path) -> tuple[str, str]:
    """A key that sorts 2 before 10."""
    return re.sub(r"\d+", lambda number: f"{int(number[0]):09}", Path(name).stem), str(name)


def entries(directory: Path) -> list[Path]:
    """All but the hidden ones, and Excel's lock files."""
    try:
        shown = [
            p for p in directory.iterdir() if not p.name.startswith((".", "~$", "__pycache__"))
        ]
    except OSError as error:
        raise ValueError(f"Cannot read {directory}: {error.strerror}.") from None
    return sorted(shown, key=in_order)


@dataclass(frozen=True)
class Course:
    folder: Path = folder("notebooks")
    language: str = "en"

    def translated(self, language: str) -> "Course":
        """Its edition in a subfolder named for the language, if it has one; or else itself."""
        edition = self.folder / language
        return Course(edition if edition.is_dir() else self.folder, language)

    def language_called_for(self) -> str:
        """That which the first lesson chooses, as each of a translation's does."""
        first = read(self.lessons[0])
        called = (code for code in languages() if f'rl.language(\\"{code}\\")'.encode() in first)
        return next(called, "en")

    @property
    def is_shipped(self) -> bool:
        return self.folder.resolve() == Course().translated(self.language).folder.resolve()

    @cached_property
    def lessons(self) -> list[Path]:
        """The notebooks whose names start with a number, in order."""
        if not self.folder.is_dir():
            raise ValueError(f"{self.folder} is not a folder. Name the one that holds the lessons.")
        if lessons := [path for path in entries(self.folder) if NUMBERED.fullmatch(path.name)]:
            return lessons
        raise ValueError(f"{self.folder} has no lessons. Name each notebook as in 01-topic.ipynb.")
