"""What goes to students: the lessons, the files that they ask for, and those that are listed."""

import json
import os
import posixpath
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from glob import glob
from pathlib import Path
from unicodedata import normalize

from .lessons import GLOSSARY, Course, entries, in_order, read
from .mentions import Code, links

LIST = "for-students.txt"
SITE_RECORD = ".regresslib-site.json"
MODULES = ("explorers.py", "exercises.py", "figures.py")  # of a lesson's folder in source/


class Sending:
    """A course's files by name, with `/`. `edit` comes first, so what it cuts asks for nothing."""

    def __init__(self, course: Course, edit: Callable[[str, bytes], bytes] | None = None) -> None:
        self.folder, self.lessons = course.folder, [path.name for path in course.lessons]
        self.course, self.edit = course, edit
        self.content, self._asks = cache(self._content), cache(self._parse)

    def _path(self, name: str) -> Path:
        borrowed = name == GLOSSARY and not (self.folder / name).exists()
        return (
            Course().translated(self.course.language) if borrowed else self.course
        ).folder / name

    def _content(self, name: str) -> bytes:
        content = read(self._path(name))
        if name.lower().endswith(".ipynb"):
            self._cells(name, content)
        return self.edit(name, content) if self.edit else content

    def _cells(self, name: str, content: bytes) -> list[tuple[str, str]]:
        try:
            return [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{self._path(name)} is not a notebook that can be read. Open it in JupyterLab, "
                "or remove it."
            ) from None

    def _parse(self, name: str) -> tuple[list[str], list[str]]:
        """The files that one file names, and the patterns that it reads by."""
        suffix, here, cells = Path(name).suffix.lower(), posixpath.dirname(name), []
        if suffix == ".ipynb":
            cells = self._cells(name, self.content(name))
        elif kind := {".py": "code", ".md": "markdown"}.get(suffix):
            cells = [(kind, self.content(name).decode("utf-8-sig", "replace"))]
        code = Code(name, [text for kind, text in cells if kind == "code"])
        names = code.names.union(*(links(text) for kind, text in cells if kind == "markdown"))
        base = "" if suffix == ".py" else here  # a module runs where its lesson does
        return (
            list(filter(None, (self._find(posixpath.join(base, name)) for name in names))),
            sorted(posixpath.normpath(posixpath.join(base, one)) for one in code.patterns),
        )

    def _find(self, name: str) -> str | None:
        """The name as the disk spells it, if it is of a file that may ever go out."""
        name = posixpath.normpath(name.replace("\\", "/"))
        parts = name.split("/")
        if Path(name).anchor or any(part.startswith((".", "~$", "__pycache__")) for part in parts):
            return None
        # In a site that lies among the lessons, or in the source of the shipped ones.
        signs = [parent / SITE_RECORD for parent in Path(name).parents[:-1]]
        if parts[0] == "source":
            signs += [Path(*parts[:2], module) for module in ("lesson.py", *MODULES)]
        if name in (LIST, "source/contents.toml") or any(
            os.path.exists(self.folder / sign) for sign in signs
        ):
            return None
        spellings = (name, normalize("NFC", name), normalize("NFD", name))  # macOS splits é in two
        return next((one for one in spellings if os.path.isfile(self._path(one))), None)

    @cached_property
    def _lines(self) -> list[str]:
        content = read(self.folder / LIST) if (self.folder / LIST).exists() else b""
        return [line.strip() for line in content.decode("utf-8-sig", "replace").splitlines()]

    @cached_property
    def listed(self) -> list[str]:
        found = {line: self._find(line) for line in self._lines if line and line[0] != "#"}
        if wrong := [line for line, name in found.items() if not name]:
            raise ValueError(
                f"{self.folder / LIST} lists {wrong[0]!r}, which is not a file that can be sent. "
                "Save it as UTF-8, with one file's name on each line, as in data/rents.csv."
            )
        return list(filter(None, found.values()))

    def used_by(self, lessons: Iterable[str]) -> list[str]:
        """Those lessons, the listed files, and all that they ask for in turn, but other lessons."""
        found = list(dict.fromkeys([*lessons, *self.listed]))
        for name in found:
            found += sorted(set(self._asks(name)[0]) - {*found, *self.lessons})
        return found

    @cached_property
    def files(self) -> dict[str, bytes]:
        """A pattern sends nothing. It needs the list to have decided on a file that it matches."""
        names = self.used_by(self.lessons)
        decided = {*self.listed, *(self._find(line.lstrip("# ")) for line in self._lines)}
        reasons, offered = [], set()
        for name in names:
            for pattern in self._asks(name)[1]:
                matches = self._matches(pattern)
                if matches - set(names) and not matches & decided:
                    reasons.append(f"{name} reads files by a pattern: {pattern}")
                    offered |= matches - set(names)
        if reasons:
            advice = (
                "Nothing was sent, since a pattern can match private files too. Paste these lines "
                f"into {self.folder / LIST}, put # before any that students must not get, and run "
                "this command again:\n"
            )
            raise ValueError("\n".join([*reasons, advice, *sorted(offered)]))
        return {name: self.content(name) for name in names}

    def _matches(self, pattern: str) -> set[str]:
        if Path(pattern).anchor or ".." in pattern.split("/"):
            return set()
        found = sorted(glob(pattern, root_dir=self.folder, recursive=True), key=len, reverse=True)
        once = {os.path.realpath(self.folder / name): name for name in found}  # links may circle
        return set(filter(None, map(self._find, once.values())))

    def report(self, site: Path | None = None) -> str:
        """All that goes, and of a lecturer's folder what stays."""
        data = sorted(set(self.files) - set(self.lessons), key=in_order)
        if self.course.is_shipped:
            return f"For students: {', '.join([f'the {len(self.lessons)} lessons', *data])}"
        going = {path for name in self.files for path in [Path(name), *Path(name).parents]}
        left = [
            path.relative_to(self.folder)
            for folder in going
            if (self.folder / folder).is_dir()
            for path in entries(self.folder / folder)
            if path.name != LIST and not (site and site.resolve().is_relative_to(path.resolve()))
        ]
        lines = [f"For students: {', '.join([*self.lessons, *data])}"]
        if stays := sorted(path.as_posix() for path in left if path not in going):
            lines.append(f"Left out, as no lesson uses it nor {LIST} lists it: {', '.join(stays)}")
        return "\n".join(lines)
