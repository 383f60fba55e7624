"""The shipped course's table of contents, and the text that is made from it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..lessons import SOURCE


@dataclass(frozen=True)
class Entry:
    """One line of `contents.toml`."""

    part: str
    number: str
    folder: str
    title: str
    question: str
    needs: Sequence[str]
    minutes: int
    practice: int

    @property
    def stem(self) -> str:
        return f"{self.number}-{self.folder.replace('_', '-')}"

    @property
    def source(self) -> Path:
        return SOURCE / self.folder / "lesson.py"

    @property
    def notebook(self) -> Path:
        return SOURCE.parent / f"{self.stem}.ipynb"

    def link(self, base: str = "") -> str:
        return f"[{self.number} {self.title}]({base}{self.stem}.ipynb)"


def read() -> list[Entry]:
    parts = tomllib.loads((SOURCE / "contents.toml").read_text(encoding="utf-8"))["part"]
    return [Entry(part["title"], **line) for part in parts for line in part["lessons"]]


def heading(lesson: Entry, course: Sequence[Entry]) -> str:
    time = f"**{lesson.minutes} minutes.**"
    if lesson.practice:
        time = f"**{lesson.minutes} minutes,** and {lesson.practice} more for the exercises."
    if needs := [other.link() for other in course if other.number in lesson.needs]:
        time += f" It builds on {' and '.join(needs)}."
    return f"# {lesson.number} · {lesson.title}\n\n{time}"


def next_link(lesson: Entry, course: Sequence[Entry]) -> str:
    for later in course[course.index(lesson) + 1 :]:
        return f"**Next:** {later.link()}. {later.question}"
    return "That was the last lesson."


def course_map(course: Sequence[Entry], base: str = "") -> str:
    rows, part = ["| Lesson | The question it answers | Needs | Minutes |", "|:--|:--|:--|--:|"], ""
    for lesson in course:
        if lesson.part != part:
            part = lesson.part
            rows.append(f"| **{part}** | | | |")
        needs = ", ".join(lesson.needs)
        rows.append(f"| {lesson.link(base)} | {lesson.question} | {needs} | {lesson.minutes} |")
    return "\n".join(rows)


def fill(text: str, lesson: Entry, course: Sequence[Entry]) -> str:
    """A lesson's text, with the parts that come from the contents in place of their marks."""
    text = text.replace("{{heading}}", heading(lesson, course))
    text = text.replace("{{next}}", next_link(lesson, course))
    return text.replace("{{map}}", course_map(course))
