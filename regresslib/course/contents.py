"""The shipped course's table of contents, and the text that is made from it."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..lessons import SOURCE
from ..words import _, chosen, words_of

CONTENTS = SOURCE / "contents.toml"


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
        return edition() / f"{self.stem}.ipynb"

    def link(self, base: str = "") -> str:
        return f"[{self.number} {self.title}]({base}{self.stem}.ipynb)"


def edition() -> Path:
    """Where the chosen language's notebooks are."""
    return SOURCE.parent if chosen() == "en" else SOURCE.parent / chosen()


def read() -> list[Entry]:
    """The lessons, in the chosen language."""
    words, entries = words_of(CONTENTS), []
    for part in tomllib.loads(CONTENTS.read_text(encoding="utf-8"))["part"]:
        for line in part["lessons"]:
            line |= {"title": words(line["title"]), "question": words(line["question"])}
            entries.append(Entry(words(part["title"]), **line))
    return entries


def _one_stop(text: str) -> str:
    """No full stop after a link to a lesson whose title is a question."""
    return re.sub(r"([?？]\]\([^)]*\))[.。]", r"\1", text)


def heading(lesson: Entry, course: Sequence[Entry]) -> str:
    text = _("**{minutes} minutes.**")
    if lesson.practice:
        text = _("**{minutes} minutes,** and {practice} more for the exercises.")
    time = text.format(minutes=lesson.minutes, practice=lesson.practice)
    if needs := [other.link() for other in course if other.number in lesson.needs]:
        time = _("{time} It builds on {needs}.").format(time=time, needs=_(" and ").join(needs))
    return f"# {lesson.number} · {lesson.title}\n\n{_one_stop(time)}"


def next_link(lesson: Entry, course: Sequence[Entry]) -> str:
    for later in course[course.index(lesson) + 1 :]:
        text = _("**Next:** {link}. {question}").format(link=later.link(), question=later.question)
        return _one_stop(text)
    return _("That was the last lesson.")


def course_map(course: Sequence[Entry], base: str = "") -> str:
    head = _("| Lesson | The question it answers | Needs | Minutes |")
    rows, part = [head, "|:--|:--|:--|--:|"], ""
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
