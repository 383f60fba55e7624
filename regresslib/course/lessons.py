"""A course: one folder of lessons, the shipped one or a lecturer's own."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from ..shipped import folder

NUMBERED = re.compile(r"\d.*\.ipynb")


def sources(path: Path) -> list[str]:
    """What a person wrote in each cell of a notebook. Running and saving change none of it."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is not a notebook that can be read. Open it in JupyterLab, or remove it."
        ) from None


@dataclass(frozen=True)
class Course:
    folder: Path = folder("notebooks")

    @cached_property
    def _files(self) -> list[Path]:
        """All but the hidden files, with 2 before 10."""
        if not self.folder.is_dir():
            raise ValueError(f"{self.folder} is not a folder. Name the one that holds the lessons.")
        found = (path for path in self.folder.rglob("*") if path.is_file())
        shown = [path for path in found if not re.search(r"(^|/)(\.|__pycache__)", self.name(path))]
        return sorted(shown, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), str(path)))

    def name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    @cached_property
    def lessons(self) -> list[Path]:
        """The notebooks whose names start with a number, in order."""
        top = [path for path in self._files if path.parent == self.folder]
        if lessons := [path for path in top if NUMBERED.fullmatch(path.name)]:
            return lessons
        raise ValueError(f"{self.folder} has no lessons. Name each notebook as in 01-topic.ipynb.")

    @cached_property
    def data(self) -> list[Path]:
        """The other files that a lesson names, imports, or reads from a folder that it names.

        Nothing else goes out to students: the folder may also hold marks, or a built site.
        """
        text = unquote("\n".join(source for path in self.lessons for source in sources(path)))

        def wanted(name: str) -> bool:
            top, _, inside = map(re.escape, name.partition("/")) if "/" in name else ("", "", "")
            ways = [rf"""["'(](\./)?{re.escape(name)}["')#\s]"""]
            if inside:  # f"data/{year}.csv", "data/*.csv", Path("data") / name
                ways += [rf"""["'](\./)?{top}/[^"'\n]*[*{{]""", rf"""Path\(["']{top}/?["']\)"""]
                ways += [rf"""["']{top}/["']|["']{top}["']\s*,\s*["']{inside}["']"""]
            if name.endswith(".py"):
                ways += [rf"\b(import|from) {top or re.escape(name[:-3])}\b"]
            return bool(re.search("|".join(ways), text))

        return [p for p in self._files if p not in self.lessons and wanted(self.name(p))]

    @property
    def left_out(self) -> list[str]:
        """The files and folders at the top that are neither lessons nor hold their data."""
        used = {self.name(path).split("/")[0] for path in [*self.lessons, *self.data]}
        return sorted({self.name(path).split("/")[0] for path in self._files} - used)
