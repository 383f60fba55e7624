"""The teaching plan, docs/run-sheets.md, against the lessons and the homework that it names."""

import re
from functools import cache
from pathlib import Path

import jupytext
import pytest

from regresslib.course import contents
from regresslib.course.site.slides import find_slides

DOCS = Path(__file__).parents[2] / "docs"
PLAN = (DOCS / "run-sheets.md").read_text(encoding="utf-8")
LESSONS = {lesson.number: lesson for lesson in contents.read()}

CLASSES = dict(re.findall(r"(?ms)^#+ ((?:Short c|C)lass \d+)[^\n]*\n(.*?)(?=^#|\Z)", PLAN))
TERM = [text for name, text in CLASSES.items() if name.startswith("Class")]
SHORT = [text for name, text in CLASSES.items() if name.startswith("Short")]

ROW = re.compile(r"(?m)^\| (\d+)–(\d+) \| (.*?) \|(?: |$)")
SLIDES = re.compile(r"(\d\d): \*([^*]+)\*(?: → \*([^*]+)\*)?")
EXERCISES = re.compile(r"(\d\d):\sexercises?\s((?:\d\s`[\w-]+`(?:,\s)?)+)")

each_class = pytest.mark.parametrize("text", CLASSES.values(), ids=CLASSES)


@cache
def titles(lesson):
    return [slide.title for slide in find_slides(jupytext.read(LESSONS[lesson].source))]


def exercises(lesson):
    source = LESSONS[lesson].source.read_text(encoding="utf-8")
    section = source.partition("# ## Exercises")[2].partition("# ## Summary")[0]
    return re.findall(r'(?s)# ### (\d)\. .*?exercise\("([\w-]+)"\)', section)


def slides(text):
    """Each slide in the text's ranges, as its lesson and its place in the deck."""
    found = []
    for lesson, first, last in SLIDES.findall(text.replace("\\|", "|")):
        deck = titles(lesson)
        for title in (first, last or first):
            assert deck.count(title) == 1, f"Lesson {lesson} needs one slide called {title!r}."
        start, end = deck.index(first), deck.index(last or first)
        assert start <= end, f"{last!r} comes before {first!r}."
        if start and deck[start - 1] == "Predict":
            start -= 1
        found += [(lesson, place) for place in range(start, end + 1)]
    return found


def rows(text):
    if other := re.search(r"Follow \[class (\d+)\]", text):
        text = CLASSES[f"Class {other[1]}"]
    return [(int(start), int(end), what) for start, end, what in ROW.findall(text)]


def taught(text):
    """A class's lessons in order, with its project last."""
    shown = [what[:2] for *_, what in rows(text) if re.match(r"\d\d: ", what)]
    return list(dict.fromkeys(shown)) + re.findall(r"\*\*Project\.\*\* Lesson (\d\d)", text)


@each_class
def test_the_minutes_run_from_0_to_90(text):
    starts, ends, _ = zip(*rows(text), strict=True)
    assert [*starts, 90] == [0, *ends]
    assert all(start < end for start, end in zip(starts, ends, strict=True))


@each_class
def test_no_slide_gets_under_a_minute_and_a_half(text):
    for start, end, what in rows(text):
        assert end - start >= 1.5 * len(slides(what)), what


@each_class
def test_slides_are_shown_in_the_order_of_their_decks(text):
    shown = [slide for *_, what in rows(text) for slide in slides(what)]
    assert shown
    assert shown == sorted(set(shown), key=lambda slide: (taught(text).index(slide[0]), slide[1]))


@each_class
def test_exercises_have_their_lessons_numbers_and_order(text):
    for part in text.split("**Practice.**"):
        named = {}
        for lesson, listed in EXERCISES.findall(part):
            named.setdefault(lesson, []).extend(re.findall(r"(\d)\s`([\w-]+)`", listed))
        for lesson, pairs in named.items():
            assert pairs == [pair for pair in exercises(lesson) if pair in pairs]


def test_the_term_shows_each_slide_or_leaves_it_to_reading():
    named = sorted((lesson, place) for text in TERM for lesson, place in slides(text))
    assert named == [(n, place) for n in LESSONS for place in range(len(titles(n)))]


def test_every_class_of_the_term_has_questions_misconceptions_and_practice():
    for text in TERM:
        assert re.search(r"\? \| \w", text)
        assert "**Misconceptions.**" in text
        assert EXERCISES.search(text.partition("**Practice.**")[2])


@pytest.mark.parametrize("course", [TERM, SHORT], ids=["term", "short"])
def test_a_lesson_comes_after_those_that_it_needs(course):
    order = [lesson for text in course for lesson in taught(text)]
    assert order
    for place, lesson in enumerate(order):
        assert set(LESSONS[lesson].needs) <= set(order[:place]), lesson


def test_the_overview_lists_every_lesson_in_its_class():
    overview = re.findall(r"(?m)^\| \[\d+\]\S+ \| (.*?) \|.*\|(.*)\|$", PLAN)
    listed = [re.findall(r"\b\d\d\b", lessons + after) for lessons, after in overview]
    assert listed == [taught(text) for text in TERM]
    assert sorted(lesson for lessons in listed for lesson in lessons) == list(LESSONS)


def test_homework_is_set_when_its_page_says_and_after_its_lessons():
    page = (DOCS / "homework.md").read_text(encoding="utf-8")
    table = re.findall(r"(?m)^\| `(hw\d)` \| \d\d \w+ (\d\d) \| (\d+) \|", page)
    assert [name for name, *_ in table] == re.findall(r"Set\s`(hw\d)`", PLAN)
    for name, last_lesson, number in table:
        text = CLASSES[f"Class {number}"]
        assert re.search(rf"Set\s`{name}`", text)
        assert last_lesson in taught(text)
