"""A translation cannot part from the English without a failure."""

import re
import shutil
from functools import cache

import nbformat
import pytest
from fontTools.ttLib import TTFont

from regresslib import lessons, words
from regresslib.course import authoring, catalogues, contents, translating
from regresslib.course.lessons import GLOSSARY
from regresslib.exercises.source import pasteable

from ..lessons.course import LESSONS, each_lesson
from .twins import HAN, NUMBER, badly_set, differences, skeleton

each_language = pytest.mark.parametrize("code", words.languages()[1:])
each_folder = pytest.mark.parametrize("folder", catalogues.folders(), ids=lambda one: one.name)
read = cache(catalogues.read)


def entries(folder, code):
    """Each English text with its translation, and its kind."""
    for message in read(folder, code):
        if message.id:
            english = message.id[1] if message.pluralizable else message.id
            for form in message.string if message.pluralizable else [message.string]:
                yield english, form, message.auto_comments[0]


def twin(lesson, code):
    with words.speaking(code):
        return contents.read()[LESSONS.index(lesson)]


@pytest.mark.slow
@each_language
@each_folder
def test_no_entry_is_missing_or_stale(folder, code):
    wanted, held = catalogues.template(folder), read(folder, code)
    assert {m.id for m in held} == {m.id for m in wanted}, "run: python run.py translate"
    assert [message.id for message in catalogues.gaps(held)] == []


@each_language
@each_folder
def test_each_entry_keeps_the_formulas_numbers_links_and_places(folder, code):
    checks = [differences, badly_set] if code == "zh" else [differences]
    found = [
        f"{fault} in: {entry[1][:60]}"
        for entry in entries(folder, code)
        for check in checks
        for fault in check(*entry)
    ]
    assert not found, "\n".join(found)


@each_language
@each_lesson
def test_the_code_is_the_same(lesson, code):
    cells = translating.english(lesson.source).cells
    (module,) = [m for m in lessons.modules("exercises") if f".{lesson.folder}." in m.__name__]
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    sources += [pasteable(task.answer, "f" if task.inputs else None) for task in module.EXERCISES]
    with words.speaking(code):
        for source in sources:
            translated = words.in_code(source, words.words_of(lesson.source))
            assert skeleton(translated) == skeleton(source), translated


def printed(cell):
    """The numbers in each of a cell's outputs, and whether it is a picture."""
    data = [output.get("data", {"text/plain": output.get("text")}) for output in cell.outputs]
    return [(sorted(NUMBER.findall(one["text/plain"])), "image/png" in one) for one in data]


@each_language
@each_lesson
def test_the_saved_notebook_is_current_and_prints_the_same_numbers(lesson, code):
    with words.speaking(code):
        other = twin(lesson, code)
        saved, source = nbformat.read(other.notebook, 4).cells, authoring.unexecuted(other).cells
    assert [c.source for c in saved] == [c.source for c in source], "run: python run.py build"
    first = next(cell for cell in saved if cell.cell_type == "code")
    assert f'rl.language("{code}")' in first.source
    for cell, english in zip(saved, nbformat.read(lesson.notebook, 4).cells, strict=True):
        if cell.cell_type == "code":
            assert not any(out.get("name") == "stderr" for out in cell.outputs), cell.source
            assert printed(cell) == printed(english), cell.source


@each_language
def test_the_readme_and_the_glossary_are_current(code):
    with words.speaking(code):
        for path, text in authoring.documents().items():
            assert path.read_text(encoding="utf-8") == text, "run: python run.py build"


def glossary_rows(folder):
    text = (folder / GLOSSARY).read_text(encoding="utf-8").rpartition("\n## ")[2]
    return [row.split(" | ") for row in re.findall(r"(?m)^\| (.*) \|$", text)[1:]]


def test_the_two_glossaries_give_the_same_terms():
    english, chinese = (glossary_rows(lessons.SOURCE.parent / part) for part in ["", "zh"])
    assert len(english) > 100
    assert [(row[1], row[0], row[3]) for row in chinese] == [(r[0], r[1], r[3]) for r in english]


@each_lesson
def test_a_new_term_is_the_glossarys_and_has_its_english(lesson):
    terms = {row[0].lower(): row for row in glossary_rows(lessons.SOURCE.parent)}
    found = []
    for english, chinese, kind in entries(lesson.source.parent, "zh"):
        bold = re.findall(r"\*\*(.+?)\*\*", " ".join(english.lower().split()))
        for term in bold if kind == "prose" and "<!-- slide" not in english else []:
            row = terms.pop(term, None) or terms.pop(term.removesuffix("s"), None)
            if not row or lesson.number not in row[3]:
                continue
            if f"**{row[1]}**" not in chinese or row[0].lower() not in chinese.lower():
                found.append(f"**{row[1]}**（{row[0]}） in: {chinese[:40]}")
    assert not found, "\n".join(found)


@each_folder
def test_the_shipped_font_has_every_character_that_may_be_drawn(folder):
    drawn = "".join(text for _, text, kind in entries(folder, "zh") if kind in ("label", "code"))
    known = TTFont(words.LOCALE / "zh.otf").getBestCmap()
    wide = set(re.findall(f"[{HAN}\u3000-\u303f\uff00-\uffef]", drawn))
    assert {c for c in wide if ord(c) not in known} == set(), "run: python run.py translate --font"


ENGLISH = "**Note.** In [03](03-ridge.ipynb), $w_j$ has fallen by 43% to −2.5: see `fit.coef`."
CHINESE = "**注意**：在[第 03 课](03-ridge.ipynb)中，$w_j$ 下降 43%，变为 −2.5，见 `fit.coef`。"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("43%", "34%", "numbers"),
        ("−2.5", "2.5", "numbers"),
        ("w_j", "w_i", "formulas"),
        ("03-ridge", "03-lasso", "links"),
        ("fit.coef", "fit.intercept", "code"),
        ("**注意**：", "**注意。**", "unrendered marks"),
        ("**注意**", "# **注意**", "marks"),
        ("变为", "变为{size}", "placeholders"),
    ],
)
def test_each_kind_of_drift_is_seen(old, new, fault):
    assert differences(ENGLISH, CHINESE, "prose") == badly_set(ENGLISH, CHINESE, "prose") == []
    (found,) = differences(ENGLISH, CHINESE.replace(old, new), "prose")
    assert found.startswith(fault)


def test_changed_code_and_half_width_punctuation_are_seen():
    line = 'print(f"error {e:.2f}", 3)  # why'
    assert skeleton(line) == skeleton('print(f"误差为 {e:.2f}。", 3)  # 原因')
    for old, new in [(".2f", ".3f"), ("{e", "{f"), ("3)", "4)"), ("print", "show")]:
        assert skeleton(line) != skeleton(line.replace(old, new))
    assert badly_set(ENGLISH, CHINESE.replace("中，", "中,"), "prose") == ["中,"]
    assert badly_set(ENGLISH, ENGLISH, "prose") == ["no Chinese"]


def test_an_edit_of_the_english_is_listed_and_keeps_the_old_translation(tmp_path):
    folder = shutil.copytree(lessons.SOURCE / "start_here", tmp_path / "start_here")
    text = (folder / "lesson.py").read_text(encoding="utf-8")
    text = text.replace("# ## The map", "# ## The maps") + "#\n# Quite new words.\n"
    (folder / "lesson.py").write_text(text, encoding="utf-8")
    found = {m.id: (m.fuzzy, m.string) for m in catalogues.gaps(catalogues.updated(folder, "zh"))}
    before = read(lessons.SOURCE / "start_here", "zh")["## The map"].string
    assert found == {"## The maps": (True, before), "Quite new words.": (False, None)}
