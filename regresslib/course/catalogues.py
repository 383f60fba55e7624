"""`python run.py translate`: bring the catalogues into line with the English, and list the gaps."""

import argparse
import re
import sys
import tokenize
from collections.abc import Iterator
from importlib import import_module
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_file

from ..exercises.source import pasteable
from ..lessons import SOURCE
from ..words import LOCALE, languages, speaking
from . import contents, translating
from .writing import write_whole

KEYWORDS: Any = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
NO_WORDS = re.compile(r"\{\{\w+\}\}|</?details[^>]*>|\$\$(?:(?!\\text\b)[^$])*\$\$")
NAMED = re.compile(r'(?:exercise|load)\("[\w-]+"\)')
WORD = re.compile(r"(?<![\\\w])[A-Za-z]{2}")


def _marked(paths: list[Path]) -> Iterator[tuple[Any, str]]:
    for path in paths:
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        for found in extract_from_file(method, path, KEYWORDS, options={"silent": "false"}):
            yield found[1], "label"


def _lines(code: str, strings: bool = True) -> Iterator[tuple[str, str]]:
    """The lines that have words in a comment or, with `strings`, in a string."""
    lines = NAMED.sub("name", code).splitlines()
    kinds = ["COMMENT", "STRING", "FSTRING_MIDDLE"] if strings else ["COMMENT"]
    rows = set[int]()
    for token in tokenize.generate_tokens(StringIO("\n".join(lines)).readline):
        words = re.sub(r"\{[^{}]*\}", "", token.string)
        if tokenize.tok_name[token.type] in kinds and WORD.search(words):
            rows.update(range(token.start[0] - 1, token.end[0]))
    return ((code.splitlines()[row].strip(), "code") for row in sorted(rows) if lines[row].strip())


def _of_lesson(folder: Path) -> Iterator[tuple[Any, str]]:
    for cell in translating.english(folder / "lesson.py").cells:
        if cell.cell_type == "code":
            yield from _lines(cell.source)
            continue
        for block in translating.BLOCK.findall(cell.source):
            if WORD.search(NO_WORDS.sub("", block)):
                yield block, "prose"
    yield from _marked([*folder.glob("explorers.py"), *folder.glob("figures.py")])
    for task in import_module(f"regresslib.lessons.{folder.name}.exercises").EXERCISES:
        yield from ((text, "help") for text in [*task.hints, task.reasoning])
        yield from ((text, "verdict") for text in [*task.mistakes, *task.forbidden.values()])
        yield from _lines(pasteable(task.answer, "name" if task.inputs else None), strings=False)


def _of_course() -> Iterator[tuple[str, str]]:
    for lesson in contents.read():
        yield from ((text, "prose") for text in [lesson.part, lesson.title, lesson.question])
    yield from ((line, "prose") for line in translating.glossary().split("\n") if WORD.search(line))


def folders() -> list[Path]:
    """Each has a catalogue: the library's, that of the contents and glossary, and the lessons'."""
    return [LOCALE, SOURCE, *(lesson.source.parent for lesson in contents.read())]


@speaking("en")
def template(folder: Path) -> Catalog:
    """The English that a folder's catalogue must translate. A comment says what kind each is."""
    if folder == LOCALE:
        found = _marked(sorted([*LOCALE.parent.rglob("*.py"), *LOCALE.parent.rglob("*.html")]))
    else:
        found = _of_course() if folder == SOURCE else _of_lesson(folder)
    catalogue = Catalog()
    for text, kind in found:
        catalogue.add(text, auto_comments=[kind])
    return catalogue


def read(folder: Path, code: str) -> Catalog:
    path = folder / f"{code}.po"
    return pofile.read_po(BytesIO(path.read_bytes() if path.exists() else b""), code)


def updated(folder: Path, code: str) -> Catalog:
    """An entry whose English was edited keeps its old translation, and is marked fuzzy."""
    catalogue = read(folder, code)
    catalogue.update(template(folder))
    return catalogue


def gaps(catalogue: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        forms: Any = message.string if message.pluralizable else [message.string]
        return all(forms) and not message.fuzzy

    return [message for message in catalogue if message.id and not is_done(message)]


def save(folder: Path, code: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "43% of" for a format
    text = BytesIO()
    text.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
    pofile.write_po(
        text, catalogue, 0, omit_header=True, ignore_obsolete=True, include_previous=True
    )
    write_whole(folder / f"{code}.po", text.getvalue())


def cut_font(source: Path, code: str) -> None:
    """Keep the characters that the catalogues use, under a name that hides no installed font."""
    from fontTools import subset, ttLib

    font, cutter = ttLib.TTFont(source, recalcTimestamp=False), subset.Subsetter()
    cutter.options.set(name_IDs=["*"], layout_features=[], hinting=False, desubroutinize=True)
    cutter.populate(text="".join((one / f"{code}.po").read_text("utf-8") for one in folders()))
    cutter.subset(font)
    for name in font["name"].names:
        if name.nameID in (1, 3, 4, 6, 16):
            name.string = f"regresslib-{code}" if name.nameID == 6 else f"regresslib {code}"
    font.save(LOCALE / f"{code}.otf")


def main() -> int:
    parser = argparse.ArgumentParser(prog="run.py translate", description=__doc__)
    parser.add_argument("codes", metavar="CODE", nargs="*", help="a new code begins a translation")
    parser.add_argument("--font", type=Path, help="cut the figures' font from this one")
    arguments, count = parser.parse_args(), 0
    for code in arguments.codes or languages()[1:]:
        for folder in folders():
            save(folder, code, catalogue := updated(folder, code))
            for message in gaps(catalogue):
                count += 1
                state = "outdated" if message.fuzzy else "missing"
                path = (folder / f"{code}.po").relative_to(SOURCE.parents[1])
                print(f"{path}: {state}: {message.id!r:.90}")
        if arguments.font:
            cut_font(arguments.font, code)
    print(f"{count} to translate. Then delete any `#, fuzzy` line." if count else "Up to date.")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main())
