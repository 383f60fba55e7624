"""Bring a student's folder up to date with a course, and lose nothing of theirs."""

import os
import re
import shutil
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import count
from pathlib import Path

from .lessons import NUMBERED, Course, in_order
from .record import RECORD, RELEASED, Record, cell_marks, fingerprint
from .sending import Sending
from .writing import write_whole

EARLIER = "earlier-versions"


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _is_cut_short(notebook: Path, content: bytes) -> bool:
    """As a full disk leaves it. Jupyter itself mends one whose saving left a `.~` file."""
    return (
        content[:1] in (b"", b"{")
        and not content.rstrip().endswith(b"\n}")
        and not notebook.with_name(f".~{notebook.name}").exists()
    )


class Copy:
    """A student's folder. It follows `course` and `language`, or else those it was last given."""

    def __init__(self, directory: Path, course: Course | None, language: str | None = None) -> None:
        self.directory = directory
        self.record = Record.read(directory) or Record.assumed(directory)
        self.remembered = course is None and self.record.lessons is not None
        if course is None and self.record.lessons is not None:
            course = Course(directory / self.record.lessons)
        self.home, self.is_first = course or Course(), not self.record.known
        self.course = self.home.translated(language or self.record.language)

    def update(self) -> list[Path]:
        """Returns the lessons that still differ from the course's."""
        record, source = self.record, self.course.folder
        if self.remembered and not source.is_dir():
            raise ValueError(
                f"{self.directory} gets its lessons from {source}, which is not there, so nothing "
                "was copied. Say where they are now, with --lessons FOLDER."
            )
        lessons = [path.name for path in self.course.lessons]
        shipped, record.language = self.course.is_shipped, self.course.language
        if self.directory.exists() and source.samefile(self.directory):
            print(f"{self.directory} is the course itself, so nothing is copied into it.")
            if not shipped:
                record.lessons = "."
                record.save(self.directory)
            return []

        sending = Sending(self.course)
        files = sending.files
        self.directory.mkdir(parents=True, exist_ok=True)
        if (self.directory / RECORD).exists() and not Record.read(self.directory):
            print(f"{RECORD} was damaged, and is begun again. Repeat --lessons if you used it.")
        if self.remembered:
            print(f"This folder follows the course in {source} (see {RECORD}).")
        if self.course.language not in ("en", source.name, self.course.language_called_for()):
            print(f"{source} has no folder {self.course.language}, so its lessons go as they are.")
        print(sending.report(self.directory))
        # First, so that whatever an interrupted run has written is recognised by the next.
        record.lessons = None if shipped else os.path.abspath(self.home.folder)
        marks = {name: fingerprint(name, content) for name, content in files.items()}
        for name, mark in marks.items():
            record.known[name] = sorted({*record.known.get(name, []), mark})
        record.save(self.directory)

        different = []
        for name, mark in marks.items():
            if not self._bring(name, files[name], mark) and name in lessons:
                different.append(self.directory / name)
            if record.given.get(name) != mark:
                record.given[name] = mark
                record.save(self.directory)
        for name in record.given:
            if name not in files and (self.directory / name).exists():
                self._retire(name)
        record.given = marks
        record.save(self.directory)
        if "_earlier" in vars(self):
            print(f"What was replaced is kept in {self._earlier}.")
            print("If one is open in JupyterLab, choose File > Reload Notebook from Disk.")
        return different

    def first_lesson(self) -> str | None:
        """The course's first, of those that are here, even if the course is out of reach."""
        try:
            names = [path.name for path in self.course.lessons]
        except ValueError:
            names = sorted(filter(NUMBERED.fullmatch, self.record.given), key=in_order)
        return next((name for name in names if (self.directory / name).is_file()), None)

    def _bring(self, name: str, new: bytes, mark: str) -> bool:
        """Deal with one file. Returns whether the student's is now the same as the course's."""
        path, record = self.directory / name, self.record
        if not os.path.lexists(path):
            self._put(path, new)
            record.replaced.pop(name, None)
            if not self.is_first:
                print(f"{name} is {'copied afresh' if name in record.given else 'new'}.")
            return True
        old = _content(path)
        if old is not None and fingerprint(name, old) == mark:
            return True

        is_notebook = name.endswith(".ipynb")
        cells = cell_marks(old) if is_notebook and old is not None else None
        linked = os.path.realpath(path) != str(self.directory.resolve() / name)
        if old is not None and not linked:
            if fingerprint(name, old) in [*record.known[name], RELEASED.get(name)]:
                if cells:
                    record.replaced[name] = cells
                    record.save(self.directory)
                self._put(path, new)
                print(f"{name} is brought up to date.")
                return True
            if is_notebook and cells is None and _is_cut_short(path, old):
                self._put(path, new)
                print(f"{name} was cut short, and is copied afresh.")
                return True

        unreadable = old is None or (is_notebook and cells is None)
        why = "is a link" if linked else "cannot be read" if unreadable else "has your edits"
        if record.given.get(name) != mark or self._was_saved_over(name, cells, new):
            beside = self._put_beside(path, new).name
            record.replaced.pop(name, None)
            print(f"{name} {why}, and is left as it is. The new version is beside it: {beside}")
        elif unreadable:
            print(f"{name} {why}, and is left as it is.")
        return False

    def _retire(self, name: str) -> None:
        """An unedited lesson leaves with the course's. Data stay: an edited one may need them."""
        path = self.directory / name
        mark = fingerprint(name, _content(path) or b"")
        unedited = mark in [*self.record.known.get(name, []), RELEASED.get(name)]
        if NUMBERED.fullmatch(name) and unedited and not path.is_symlink():
            with suppress(FileNotFoundError):  # another run has just moved it
                shutil.move(path, self._earlier / name)
            print(f"{name} is no longer in the course, and you had not edited it.")
        else:
            print(f"{name} is no longer in the course. Your copy stays.")

    def _was_saved_over(self, name: str, cells: list[str] | None, new: bytes) -> bool:
        """A notebook that was open during its update may be saved from the old text."""
        if cells is None or name not in self.record.replaced:
            return False
        then, now = self.record.replaced[name], cell_marks(new) or []
        return len(set(cells) ^ set(then)) < len(set(cells) ^ set(now))

    def _put_beside(self, path: Path, new: bytes) -> Path:
        """As name.new.ipynb, then name.new-2.ipynb, unless an interrupted run has done it."""
        pattern, last = rf"{re.escape(path.stem)}\.new(?:-(\d+))?{re.escape(path.suffix)}", 0
        for other in path.parent.iterdir():
            if found := re.fullmatch(pattern, other.name):
                if fingerprint(path.name, _content(other) or b"") == fingerprint(path.name, new):
                    return other
                last = max(last, int(found[1] or 1))
        beside = path.with_name(f"{path.stem}.new{f'-{last + 1}' if last else ''}{path.suffix}")
        self._put(beside, new)
        return beside

    def _put(self, path: Path, content: bytes) -> None:
        """Whatever is there at the last moment is moved away, so even a late save is kept."""

        def keep() -> None:
            if os.path.lexists(path) and _content(path) != content:
                kept = self._earlier / path.relative_to(self.directory)
                kept.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileNotFoundError):  # another run has just moved it
                    shutil.move(path, kept)

        write_whole(path, content, keep)

    @cached_property
    def _earlier(self) -> Path:
        """A folder that no other run has used."""
        (self.directory / EARLIER).mkdir(exist_ok=True)
        numbers = count(1)
        while True:
            with suppress(FileExistsError):
                folder = self.directory / EARLIER / f"{date.today()}-{next(numbers)}"
                folder.mkdir()
                return folder
