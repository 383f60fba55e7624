"""Exercises that are answered on their page, in Chromium with the real Pyodide."""

import json
import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from regresslib import lessons
from regresslib.course.authoring import unexecuted
from regresslib.course.site import runtime
from regresslib.exercises import Exercise

from ..fetch import needs_pyodide
from ..lessons.claims import CHECK
from ..lessons.course import LESSONS, WITH_DECKS, run
from .answering import answer, as_on_a_page, form, mistake_as_code, served, site_of_cells, verdict

pytestmark = [needs_pyodide, pytest.mark.xdist_group("exercises")]
PAGE = "01-practice.html"
RIGHT = "def double(x):\n    return 2 * x"
MARKUP = "</textarea></script><img src=x onerror='window.ran = 1'>"


def double(x):
    return 2 * x


TASKS = [
    Exercise("page-code", double, "Twice.", "", [(np.array([1.0, 3.0]),), (np.ones(3),)]),
    Exercise("page-number", 0.12345, "A.", "", mistakes={"Upside down.": 8.1}, tolerance=1e-4),
    Exercise("page-choice", "B", "B.", "", choices=["A", "B", "<i>"], mistakes={"Not A.": "A"}),
    Exercise("page-parts", {"n": 143, "best": "LWLR", "sure": True}, "C.", ""),
]
CELLS = ['def double(x):\n    return ...\n\n\nrl.exercise("page-code").check(double)']
CELLS += [f'answer = ...\nrl.exercise("{task.name}").check(answer)' for task in TASKS[1:]]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("host")
    site_of_cells(home, "offline", CELLS)
    site_of_cells(home, "online", CELLS, offline=False)
    return home


@pytest.fixture(scope="module")
def host(home):
    with served(home) as address:
        yield address


@pytest.fixture(scope="module")
def reader(browser, host):
    """Makes a reader's browser. It reaches only our host, and a stand-in for the CDN."""
    contexts = []

    def reader(**options):
        context = browser.new_context(**options)
        context.asked, context.online = [], True

        def cdn(route):
            context.asked.append(url := route.request.url)
            if not (context.online and url.startswith(runtime.CDN)):
                return route.abort()
            kind = "text/javascript" if url.endswith(".mjs") else "application/octet-stream"
            path = runtime.CACHE / url.removeprefix(runtime.CDN)
            route.fulfill(
                path=path, content_type=kind, headers={"Access-Control-Allow-Origin": "*"}
            )

        context.route(re.compile(rf"^(?!{re.escape(host)})https?:"), cdn)
        context.set_default_timeout(60_000)
        contexts.append(context)
        return context

    yield reader
    for context in contexts:
        context.close()


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    return page


@pytest.fixture(scope="module")
def page(reader, host):
    """One page whose Python stays loaded."""
    return visit(reader(), f"{host}offline/{PAGE}")


def test_every_answer_and_a_mistake_of_each_exercise_get_the_notebooks_verdict(reader, home, host):
    cells, in_thread = [], set()
    for lesson in LESSONS:
        further = lesson.folder in ("your_data", "whole_analysis")
        for cell in unexecuted(lesson).cells:
            further = further or "## Going further" in cell.source
            if cell.cell_type == "code" and (found := CHECK.search(cell.source)):
                cells.append(nbformat.v4.new_code_cell(cell.source, metadata=cell.metadata))
                in_thread |= set() if further else {found[1]}
    site_of_cells(home, "all", cells)
    page, tried = visit(reader(), f"{host}all/{PAGE}"), 0
    page.add_style_tag(content="details { display: none }")
    for module in lessons.modules("exercises"):
        for task in module.EXERCISES:
            box = form(page, task.name)
            if "needs the notebook" in box.text_content():
                assert task.name not in in_thread
            if box.get_by_role("button", name="Check", exact=True).count():
                tried += 1
                trials = as_code(task, module, box) if task.inputs else as_values(task)
                for (typed, expected), passes in zip(trials, [True, False], strict=True):
                    assert expected.passed is passes, (task.name, expected)
                    assert passes or any(text in expected.message for text in task.mistakes)
                    got = answer(page, task.name, *typed)
                    assert without_results(got) == without_results(as_on_a_page(expected.message))
    assert tried > len(in_thread) > 4 * len(WITH_DECKS)
    assert page.context.asked == []


def without_results(message):
    """The last digits of a result may differ between processors."""
    return re.sub(r"(?m)^ +(got|at \[.*?\]): .*", "", message)


def as_code(task, module, box):
    asked = json.loads(box.locator("script").text_content())["asked"]
    solution = re.search(r"```python\n(.*)```", task.solution(), re.DOTALL)[1]
    for code in [solution, f"{mistake_as_code(task, module.__name__)}\n{asked} = mistake"]:
        yield [code], task.check(run(f"{code}\n{asked}", {"np": np}))


def as_values(task):
    right, wrong = task.answer(), next(iter(task.mistakes.values()))
    for value in [right, right | wrong if isinstance(right, dict) else wrong]:
        parts = value.values() if isinstance(value, dict) else [value]
        yield [str(np.asarray(part).tolist()) for part in parts], task.check(value)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("page-number", [" ０.１２３４５ "], 0.12345),
        ("page-number", ["2469/20000"], 0.12345),
        ("page-number", ["0.12"], 0.12),
        ("page-number", ["7"], 7),
        ("page-number", ["8.1"], 8.1),
        ("page-choice", ["<i>"], "<i>"),
        ("page-parts", ["143", '"lwlr"', "true"], {"n": 143, "best": "lwlr", "sure": True}),
        ("page-parts", ["147", "ridge", ""], {"n": 147, "best": "ridge", "sure": ...}),
        ("page-parts", ["", "", "False"], {"n": ..., "best": ..., "sure": False}),
    ],
)
def test_a_value_gets_the_checkers_words(page, name, typed, value):
    (task,) = (task for task in TASKS if task.name == name)
    assert answer(page, name, *typed) == as_on_a_page(task.check(value).message)


def test_what_is_no_number_is_called_so(page):
    for typed in ["0,12345", "12%", MARKUP]:
        assert "should be one number" in answer(page, "page-number", typed)
    assert "Not attempted" in answer(page, "page-number", "")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def double(x):\n    return ...", "Not attempted yet.*check again"),
        ("def double(x)\n    return x", "cannot read line 1"),
        ("import scipy\n" + RIGHT, "No module named 'scipy'.*has NumPy"),
        ("def double(x):\n    return rl.ols(x, x)", "NameError.*has NumPy"),
        ("def twice(x):\n    return 2 * x", "should define double"),
        ("def double(x):\n    return double(x)", "RecursionError"),
        ("input()", "EOFError"),
        ("def double(x):\n    while True:\n        x = x + 0", "not finished after 5 seconds"),
        ("import os\nos._exit(1)", "made Python crash"),
    ],
)
def test_a_fault_gets_a_clear_message_and_the_next_try_works(page, code, said):
    assert re.search(said, answer(page, "page-code", code), re.DOTALL)
    assert answer(page, "page-code", RIGHT) == "Right, on all 2 inputs."


def test_a_whole_cell_can_be_pasted_and_what_it_prints_stays_text(page):
    code = f'import regresslib as rl\nprint("{MARKUP}")\n' + CELLS[0].replace("...", "x + x")
    assert answer(page, "page-code", code).startswith("Right")
    expect(form(page, "page-code").locator(".printed")).to_have_text(MARKUP)
    assert not page.evaluate("window.ran")


def test_a_lost_network_and_a_call_that_never_returns_leave_the_next_try_working(reader, home):
    context = reader()
    context.clock.install()
    page = visit(context, (home / "online" / PAGE).as_uri())
    assert answer(page, "page-choice", "B") == "Right." and context.asked == []
    context.online = False
    assert "Check your network" in answer(page, "page-code", RIGHT)
    context.online, box = True, form(page, "page-code")
    box.locator("textarea").fill("import itertools\nsum(itertools.count())")
    box.locator("textarea").press("Shift+Enter")
    expect(box.get_by_role("status")).to_have_text("Checking…", timeout=90_000)
    context.clock.fast_forward(15_000)
    assert "was stopped" in verdict(box)
    assert answer(page, "page-code", RIGHT).startswith("Right")
    assert all(url.startswith(runtime.CDN) for url in context.asked)


def test_from_disk_an_offline_site_says_what_to_do(reader, home):
    page = visit(reader(), (home / "offline" / PAGE).as_uri())
    assert "python -m http.server" in answer(page, "page-code", RIGHT)
    assert answer(page, "page-choice", "A") == "Not yet. Not A." and page.context.asked == []


def test_the_editor_indents_and_works_by_keyboard_alone(page):
    box = form(page, "page-code")
    editor = box.locator("textarea")
    editor.focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def double(x):\nif True:\ny = x\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return y + x")
    for key in ["Shift+Tab", "Tab"]:
        page.keyboard.press(key)
    expect(editor).to_have_value("def double(x):\n    if True:\n        y = x\n    return y + x")
    for key in ["Escape", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert verdict(box).startswith("Right")


def test_on_a_phone_buttons_indent_and_nothing_is_wider_than_the_screen(reader, host):
    context = reader(viewport={"width": 390, "height": 740}, has_touch=True, is_mobile=True)
    context.online = False
    page = visit(context, f"{host}online/{PAGE}")
    box = form(page, "page-code")
    box.locator("textarea").fill("x = " + "1 + " * 40)
    for name in ["Indent more", "Indent more", "Indent less"]:
        box.get_by_label(name).tap()
    assert box.locator("textarea").input_value().startswith("    x = 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_answers_outlive_a_reload_a_second_tab_and_a_correction(reader, home, host):
    site_of_cells(home, "mended", CELLS, offline=False)
    context, address = reader(), f"{host}mended/{PAGE}"
    context.online = False
    first, second = visit(context, address), visit(context, address)
    form(first, "page-code").locator("textarea").fill(MARKUP)
    answer(second, "page-choice", "B")
    expect(form(second, "page-code").locator("textarea")).to_have_value(MARKUP)
    site_of_cells(home, "mended", [CELLS[2], CELLS[0].replace("...", "...  # new")], offline=False)
    first.reload()
    expect(form(first, "page-code").locator("textarea")).to_have_value(MARKUP)
    expect(form(first, "page-choice").get_by_label("B")).to_be_checked()
    form(first, "page-code").get_by_text("Start again").click()
    expect(form(first, "page-code").locator("textarea")).to_have_value(re.compile("# new"))
    expect(form(first, "page-code").locator(".earlier pre")).to_have_text(MARKUP)
    assert not first.evaluate("window.ran")

    second.goto(f"{host}mended/")
    expect(second.locator("main [data-progress]").last).to_have_text("1 of 2 done")
    second.goto(f"{host}online/")  # another course on the same host
    expect(second.locator("main [data-progress]").last).to_have_text("0 of 4 done")


def test_a_file_takes_answers_to_another_browser_and_replaces_none(reader, host, tmp_path):
    here, there = (visit(reader(), f"{host}online/{PAGE}") for _ in range(2))
    answer(here, "page-number", "0.12345")
    answer(there, "page-number", "7")
    answer(there, "page-choice", "B")
    with here.expect_download() as saved:
        here.get_by_text("Save my answers").click()
    (tmp_path / "other.json").write_text('{"format": 1, "answers": {"page-number": 5}}')
    for path, said in [
        (tmp_path / "other.json", "nothing was changed"),
        (saved.value.path(), ": 1"),
    ]:
        there.locator("[type=file]").set_input_files(path)
        expect(there.locator(".answers-file p")).to_contain_text(said)
    expect(form(there, "page-number").locator("input")).to_have_value("0.12345")
    expect(form(there, "page-number").locator(".earlier pre")).to_have_text("7")
    expect(form(there, "page-choice").get_by_label("B")).to_be_checked()


def test_a_browser_that_stores_nothing_says_so_and_can_still_save(reader, host):
    context = reader()
    context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page = visit(context, f"{host}online/{PAGE}")
    assert answer(page, "page-choice", "B") == "Right."
    expect(form(page, "page-choice").get_by_role("alert")).to_contain_text("not keeping")
    with page.expect_download() as saved:
        page.get_by_text("Save my answers").click()
    assert json.loads(saved.value.path().read_bytes())["answers"]["page-choice"]["typed"] == ["B"]
