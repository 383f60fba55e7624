"""The static course, opened from disk in Chromium with the network blocked."""

import filecmp
import re
from functools import cache

import pytest
from playwright.sync_api import expect

from regresslib import explore
from regresslib.course import cli
from regresslib.course.build import tidy
from regresslib.course.site import frames
from regresslib.course.site.pages import Lesson

from ..browsing import SCREEN
from ..lessons.test_notebooks import NOTEBOOKS, TAUGHT
from ..pictures import pixels, shows_data
from .groups import each

LEAST_SQUARES = [path for path in NOTEBOOKS if path.stem.endswith("-least-squares")]
PHONE = {"width": 360, "height": 740}


def build_site(directory, path, run):
    """Run `regresslib site`, with `run` for one lesson and the others cut to their first cell."""

    def run_one(lesson, stop):
        if lesson.path == path:
            run(lesson)
        else:
            del lesson.notebook.cells[1:]
        return lesson

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lesson, "run", run_one)
        assert cli.main(["site", str(directory)]) == 0


@pytest.fixture(scope="session")
def site_of(lab, tmp_path_factory):
    @cache
    def site_of(path):
        cells = lab.cells(path)

        def take_outputs(lesson):
            lesson.notebook.cells = cells
            for output in (output for cell in cells for output in cell.get("outputs", [])):
                if frames.MIME in output.get("data", {}):
                    output.data = {frames.MIME: output.data[frames.MIME]}
            tidy(lesson.notebook)

        directory = tmp_path_factory.mktemp("site")
        (directory / "mine.txt").write_text("mine")
        build_site(directory, path, take_outputs)
        return directory

    return site_of


@pytest.fixture
def site(site_of, lesson):
    return site_of(lesson)


def pages_of(lesson):
    return [f"{lesson.stem}.html"] + [f"slides/{lesson.stem}.html"] * (lesson in TAUGHT)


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


@each(LEAST_SQUARES)
def test_the_commands_own_run_gives_the_same_pages(site, lesson, tmp_path, users_own_kernels):
    build_site(tmp_path / "site", lesson, Lesson.run)
    for name in pages_of(lesson):
        assert filecmp.cmp(tmp_path / "site" / name, site / name, shallow=False), name


@each(NOTEBOOKS)
def test_the_files_are_small_linked_and_beside_what_was_there(site, lesson):
    assert (site / "mine.txt").read_text() == "mine"
    for name in ["index.html", *pages_of(lesson)]:
        path = site / name
        assert path.stat().st_size < 3_000_000
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"]+)"', path.read_text("utf-8")):
            assert (path.parent / link).is_file(), (name, link)


@each(NOTEBOOKS)
def test_reading_page(visit, lesson):
    page = visit(f"{lesson.stem}.html")
    saved = lesson.read_text(encoding="utf-8")
    assert page.locator(".explorer").count() == saved.count('"Explorer: ')
    assert page.locator("details.help:not([open])").count() == 2 * saved.count('\\").check(')
    stills = page.locator("img.still").evaluate_all("images => images.map(image => image.src)")
    assert len(stills) == saved.count('"image/png": {') - saved.count('"Explorer: ')
    assert all(shows_data(pixels(still.partition(",")[2])) for still in stills)
    for figure in page.locator(".explorer").all():
        assert_sliders_move(figure)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@each(TAUGHT)
def test_deck(visit, lesson):
    page = visit(f"slides/{lesson.stem}.html")
    page.wait_for_function("Reveal.isReady()")
    saved = lesson.read_text(encoding="utf-8")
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


@each(LEAST_SQUARES)
@pytest.mark.parametrize("folder", [".", "slides"])
def test_mouse_and_touch_reach_the_frame_of_the_live_widget(visit, lesson, folder):
    page = visit(f"{folder}/{lesson.stem}.html")
    if folder == "slides":
        page.evaluate("Reveal.slide(3)")
    figure = page.locator(".explorer").first
    slope, intercept = figure.locator("input").all()
    slope.click(position={"x": 2, "y": 15})
    box = intercept.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] - 3, box["y"] + box["height"] / 2)
    expect(figure.locator(".readout")).to_have_text(explore.line_by_hand().frame(0, 20).text)
