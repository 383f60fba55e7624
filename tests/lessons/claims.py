"""Tie a lesson's text to what is computed, so that it cannot be made false without a failure.

A claim's test quotes its sentence. Any other decimal or percentage must be in an output nearby.
"""

import re
from importlib import import_module

import nbformat
import pytest

from regresslib import exercise

# @claim("cuts the RMSE by about a third", "A third less") marks the test of those words.
claim = pytest.mark.claim

CHECK = re.compile(r'rl\.exercise\("(.+)"\)\.check\((\w+)\)$')
NUMBER = re.compile(
    r"(?P<sign>(?<![\w)}\]])[-−])?(?<![\d.])"
    r"(?P<digits>\d{1,3}(?:(?:,|\{,\})\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?)(?!\.?\d)"
    r"(?P<power>e[-+]?\d+)?(?P<percent>\\?%)?"
)
NEAR = (2, 1)  # how many code cells before a text, and after it, count as nearby


def plain(text):
    return " ".join(re.sub(r"(?m)^> ?", "", text).split())


def value(number):
    size = float(re.sub("[,{}]", "", number["digits"]) + (number["power"] or ""))
    return (-size if number["sign"] else size) / (100 if number["percent"] else 1)


def figures(text):
    """The decimals and percentages of a text. Addresses have none."""
    text = re.sub(r"\]\([^)]*\)|https?://\S+", lambda address: " " * len(address[0]), text)
    return [n for n in NUMBER.finditer(text) if "." in n["digits"] or n["percent"]]


def rounds_to(number, measured):
    """Whether the written number is the measured one. With no sign, it may be its size."""
    places = len(number["digits"].partition(".")[2]) + 2 * bool(number["percent"])
    half = 0.5 * 10.0**-places * float("1" + (number["power"] or ""))
    return abs(value(number) - (measured if number["sign"] else abs(measured))) <= half * 1.000001


def assert_says(quote, *measured):
    """The quote's decimals and percentages, in order, are these values at their rounding."""
    written = figures(quote)
    assert len(written) == len(measured), f"{quote!r} has {len(written)} figures"
    for number, truth in zip(written, measured, strict=True):
        assert rounds_to(number, truth), f"{quote!r} says {number[0]}, but it is {truth}"


def quotes(lesson):
    tests = vars(import_module(f"tests.lessons.test_{lesson.folder}")).values()
    marks = [mark for test in tests for mark in getattr(test, "pytestmark", [])]
    return [plain(quote) for mark in marks if mark.name == "claim" for quote in mark.args]


def shown(cell):
    """The numbers that a reader sees in a code cell and under it."""
    texts = [re.sub("#.*", "", cell.source)]
    texts += [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return [value(number) for number in NUMBER.finditer("\n".join(texts))]


def answers(task):
    """The right and the mistaken values of an exercise that is answered by a value."""
    given = [] if task.inputs else [task.answer(), *task.mistakes.values()]
    flat = [v for one in given for v in (one.values() if isinstance(one, dict) else [one])]
    return [float(v) for v in flat if isinstance(v, int | float)]


def passages(lesson):
    """Each piece of prose, slide, fold, comment and exercise's help, with the numbers near it."""
    cells = nbformat.read(lesson.notebook, 4).cells
    code = [shown(cell) for cell in cells if cell.cell_type == "code"]
    done = 0
    for cell in cells:
        near = sum(code[max(done - NEAR[0], 0) : done + NEAR[1]], [])
        if cell.cell_type == "markdown":
            yield plain(cell.source), near
            continue
        done += 1
        yield plain(" ".join(re.findall(r"(?:^|\s)# (.*)", cell.source))), near
        if found := CHECK.search(cell.source):
            task = exercise(found[1])
            words = " ".join([*task.hints, task.reasoning, *task.mistakes])
            yield plain(words), near + answers(task)


def untied(text, near, quoted):
    """The figures of a text that are neither near it nor inside a quote."""
    spans = [found.span() for quote in quoted for found in re.finditer(re.escape(quote), text)]
    return [
        f"{number[0]} in: …{text[max(number.start() - 40, 0) : number.end() + 30]}…"
        for number in figures(text)
        if not any(start <= number.start("digits") and number.end() <= end for start, end in spans)
        and not any(rounds_to(number, seen) for seen in near)
    ]


def faults(texts, quoted):
    gone = [quote for quote in quoted if not any(quote in text for text, _ in texts)]
    loose = [number for text, near in texts for number in untied(text, near, quoted)]
    return [f"a claim's quote is gone: {quote}" for quote in gone] + loose
