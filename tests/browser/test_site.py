"""The static course, opened from disk in Chromium with the network blocked."""

import base64
import gzip
import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from regresslib import explore
from regresslib.course import cli
from regresslib.course.site import folder, frames
from regresslib.course.site.slides import find_slides

from ..browsing import SCREEN
from ..lessons.test_notebooks import NOTEBOOKS

PAGES = [f"{path.stem}.html" for path in NOTEBOOKS]
DECKS = [f"slides/{name}" for name in PAGES[1:10]]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    (directory / "mine.txt").write_text("mine")
    assert cli.main(["site", str(directory)]) == 0
    return directory


@pytest.fixture
def visit(browser, site):
    context, faults = browser.new_context(viewport=SCREEN, has_touch=True, offline=True), []
    context.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    context.on("requestfailed", lambda request: faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error))

    def visit(name):
        page = context.new_page()
        page.goto((site / name).as_uri())
        expect(page.locator(".explorer:not([data-ready])")).to_have_count(0)
        assert not re.search(r"\$|\\[a-zA-Z]{2}|@pause|<!--", page.evaluate(ALL_TEXT)), "raw marks"
        return page

    yield visit
    context.close()
    assert faults == []


ALL_TEXT = """() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("pre, script").forEach((element) => element.remove());
    return body.textContent;
}"""
OUTSIDE = """() => [...Reveal.getCurrentSlide().querySelectorAll("*")].filter((element) => {
    const box = element.getBoundingClientRect();
    const cut = element.matches("p, pre, div") && element.scrollWidth > element.clientWidth + 12;
    return cut || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map((element) => element.tagName)"""


def assert_sliders_move(figure):
    overlay = figure.locator(".overlay")
    for slider in figure.locator("input").all():
        slider.press("Home")
        for key in ["End", "ArrowLeft"]:
            before = overlay.get_attribute("src")
            slider.press(key)
            assert overlay.get_attribute("src") != before
            assert overlay.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_the_files_are_small_linked_and_beside_what_was_there(site):
    assert (site / "mine.txt").read_text() == "mine"
    for name in ["index.html", *PAGES, *DECKS]:
        path = site / name
        assert path.stat().st_size < 3_000_000
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"]+)"', path.read_text("utf-8")):
            assert (path.parent / link).is_file(), (name, link)


@pytest.mark.parametrize("name", PAGES)
def test_reading_page(visit, name):
    page = visit(name)
    saved = NOTEBOOKS[PAGES.index(name)].read_text(encoding="utf-8")
    assert page.locator(".explorer").count() == saved.count('"Explorer: ')
    assert page.locator("details.help:not([open])").count() == 2 * saved.count('\\").check(')
    for figure in page.locator(".explorer").all():
        assert_sliders_move(figure)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("name", DECKS)
def test_deck(visit, name):
    page = visit(name)
    page.wait_for_function("Reveal.isReady()")
    saved = NOTEBOOKS[DECKS.index(name) + 1].read_text(encoding="utf-8")
    assert page.locator(".explorer").count() == saved.count('"Explorer: ')
    slide, previous = page.locator("section.present"), ""
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number}, 0, -1)")
        title = slide.locator("h1, h2").inner_text()
        assert page.evaluate(OUTSIDE) == [], title
        assert slide.locator("aside.notes").text_content().strip(), title
        if slide.locator(".explorer").count():
            assert previous == "Predict"
            assert_sliders_move(slide.locator(".explorer"))
            assert page.evaluate("Reveal.getIndices().h") == number
            assert slide.locator(".fragment.visible").count() == 0
            page.keyboard.press("Escape")
            page.keyboard.press("ArrowRight")
            expect(slide.locator(".fragment.visible")).to_have_count(1)
        previous = title


@pytest.mark.parametrize("name", [PAGES[1], DECKS[0] + "#/3"])
def test_mouse_and_touch_reach_the_frame_of_the_live_widget(visit, name):
    path, _, place = name.partition("#/")
    page = visit(path)
    if place:
        page.evaluate(f"Reveal.slide({place})")
    figure = page.locator(".explorer").first
    slope, intercept = figure.locator("input").all()
    slope.click(position={"x": 2, "y": 15})
    box = intercept.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] - 3, box["y"] + box["height"] / 2)
    expect(figure.locator(".readout")).to_have_text(explore.line_by_hand().frame(0, 20).text)


def test_a_heavy_explorer_loses_positions_of_its_second_control():
    explorer = explore.line_by_hand()
    recorded = frames.record(explorer, budget=25_000)
    slope, intercept = recorded["controls"]
    assert len(slope["labels"]) == 14 and 3 <= len(intercept["labels"]) < 21
    assert [intercept["labels"][i] for i in (0, intercept["start"], -1)] == ["2.5", "3.4", "3.5"]
    unpacked = json.loads(gzip.decompress(base64.b64decode(recorded["frames"])))
    assert unpacked[-1][1] == explorer.frame(13, 20).text


def test_only_our_own_unchanged_files_are_replaced(tmp_path):
    folder.write(tmp_path, {"a/page.html": b"first", "old.html": b"old"})
    folder.write(tmp_path, {"a/page.html": b"second"})
    assert (tmp_path / "a/page.html").read_bytes() == b"second" and (tmp_path / "old.html").exists()
    for name in ["a/page.html", "theirs.html"]:
        (tmp_path / name).write_bytes(b"edited")
        with pytest.raises(ValueError, match=f"{name}. Nothing was written"):
            folder.write(tmp_path, {"new.html": b"", name: b"third"})
        assert (tmp_path / name).read_bytes() == b"edited" and not (tmp_path / "new.html").exists()


def test_a_slide_that_needs_a_cell_says_so():
    cell = nbformat.v4.new_markdown_cell("<!-- slide: Lost\n@output\n-->")
    with pytest.raises(ValueError, match="'Lost' needs a code cell"):
        find_slides(nbformat.v4.new_notebook(cells=[cell]))
