"""The static course, opened from disk in Chromium with the network blocked."""

import filecmp
import os
import re
import shutil
from functools import cache

import nbformat
import pytest
from matplotlib.text import Text
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from regresslib import explore
from regresslib.course import cli, sending
from regresslib.course.build import tidy
from regresslib.course.lessons import Course
from regresslib.course.site import download, edition, frames, prose
from regresslib.course.site.lesson import Lesson
from regresslib.course.site.pages import FRONT
from regresslib.plots.canvas import WIDTH

from ..browsing import SCREEN
from ..fetch import needs_axe
from ..lessons.course import LESSONS, NOTEBOOKS, WITH_DECKS
from ..pictures import pixels, shows_data
from .groups import each
from .reading import ALL_TEXT, BAD_FORMULAS, CUT_OFF, PHONE, reading, violations

LEAST_SQUARES = [path for path in NOTEBOOKS if path.stem.endswith("-least-squares")]
FIREFOX = os.environ.get("FIREFOX", "")


def build_site(directory, path, run):
    """Run `regresslib site`, with `run` for one lesson.

    The others are cut to their titles, and the download, which tests/course tries, is empty.
    """

    def read_one(file):
        if file == path or file not in NOTEBOOKS:
            return file.read_bytes()
        title = new_markdown_cell(f"# {file.stem}\n[glossary](glossary.md)")
        return nbformat.writes(new_notebook(cells=[title])).encode()

    def run_one(lesson, stop):
        if lesson.path == path:
            run(lesson, stop)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sending, "read", read_one)
        patch.setattr(download, "course_zip", lambda notebooks: b"")
        patch.setattr(edition, "_library", bytes)
        patch.setattr(Lesson, "run", run_one)
        assert cli.main(["site", str(directory)]) == 0


@pytest.fixture(scope="session")
def site_of(lab, tmp_path_factory):
    @cache
    def site_of(path):
        cells = lab.cells(path)

        def take_outputs(lesson, stop):
            lesson.notebook.cells = cells
            for outputs in (cell.get("outputs", []) for cell in cells):
                if outputs and frames.MIME in (data := outputs[-1].get("data", {})):
                    outputs[-1].data = {frames.MIME: data[frames.MIME]}
                    del outputs[-3:-1]  # the live widget, and the note for a saved one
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
    return [f"{lesson.stem}.html"] + [f"slides/{lesson.stem}.html"] * (lesson in WITH_DECKS)


@pytest.fixture(scope="session")
def reader(playwright, browser):
    """The browser that opens the site: Chromium, or the Firefox that FIREFOX names."""
    if path := shutil.which(FIREFOX):
        with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as firefox:
            yield firefox
    else:
        assert not FIREFOX, "FIREFOX names no program"
        yield browser


@pytest.fixture
def visit(browser, reader, site):
    with reading(reader, has_touch=True) as visit:
        yield lambda name: visit(site / name)


OUTSIDE = """() => [...Reveal.getCurrentSlide().querySelectorAll(
    ":not(mjx-assistive-mml, mjx-assistive-mml *, svg *)")].filter((element) => {
    const box = element.getBoundingClientRect();
    const cut = element.matches("p, pre, div") && element.scrollWidth > element.clientWidth + 12;
    return cut || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map((element) => element.tagName)"""
WRAPPED_CODE = """() => [...Reveal.getCurrentSlide().querySelectorAll("pre")].filter((code) => {
    const height = code.offsetHeight;
    code.style.whiteSpace = "pre";
    return code.offsetHeight < height;
}).map((code) => code.textContent)"""
# Each of these does in one call what would take Playwright dozens.
STUCK_SLIDERS = """async (root) => {
    const stuck = [];
    for (const slider of root.querySelectorAll(".explorer input")) {
        const overlay = slider.closest(".explorer").querySelector(".overlay");
        moveSlider(slider, 0);
        for (const position of [slider.max, slider.max - 1]) {
            const before = overlay.src;
            moveSlider(slider, position);
            await overlay.decode();
            if (overlay.src === before || !overlay.naturalWidth) stuck.push(slider.ariaLabel);
        }
    }
    return stuck;
}"""
SLIDES = f"""async () => {{
    const slides = [];
    for (const [number, slide] of Reveal.getSlides().entries()) {{
        Reveal.slide(number, 0, -1);
        const faults = [...({OUTSIDE})(), ...({WRAPPED_CODE})(), ...await ({STUCK_SLIDERS})(slide)];
        if (!slide.querySelector("aside.notes").textContent.trim()) faults.push("no notes");
        if (slide.dataset.tooBig) faults.push("said not to fit");
        const title = slide.querySelector("h1, h2").innerText;
        slides.push({{title, faults, explorer: Boolean(slide.querySelector(".explorer"))}});
    }}
    return slides;
}}"""


def tap(element):
    element.click() if FIREFOX else element.tap()  # Playwright cannot emulate touch in Firefox


@each(LEAST_SQUARES)
def test_the_commands_own_run_gives_the_same_pages(site, lesson, tmp_path, users_own_kernels):
    build_site(tmp_path / "site", lesson, Lesson.run)
    for name in pages_of(lesson):
        assert filecmp.cmp(tmp_path / "site" / name, site / name, shallow=False), name


@each(NOTEBOOKS)
def test_the_files_are_small_linked_and_beside_what_was_there(site, lesson):
    assert (site / "mine.txt").read_text() == "mine"
    for name in [*FRONT, *pages_of(lesson)]:
        path = site / name
        assert path.stat().st_size < 3_000_000
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"#]+)', path.read_text("utf-8")):
            assert (path.parent / link).is_file(), (name, link)


@each(NOTEBOOKS)
def test_reading_page(visit, lesson):
    page = visit(f"{lesson.stem}.html")
    saved = lesson.read_text(encoding="utf-8")
    assert page.locator(".explorer").count() == saved.count('"Explorer: ')
    assert page.locator("details.solution:not([open])").count() == saved.count('\\").check(')
    assert not re.search(
        r"Run All|Shift\+Enter|new cell|[Rr]un the cell|\.hint\(|\?\?", page.evaluate(ALL_TEXT)
    )
    stills = page.locator("img.still").evaluate_all("images => images.map(image => image.src)")
    assert len(stills) == saved.count('"image/png": {') - saved.count('"Explorer: ')
    assert all(shows_data(pixels(still.partition(",")[2])) for still in stills)
    assert page.locator("main").evaluate(STUCK_SLIDERS) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate(CUT_OFF, "html, .math.block") == []
    assert all("Swipe" in cue for _, cue in page.evaluate(CUT_OFF, ".wide, pre"))


@each(WITH_DECKS)
def test_deck(visit, lesson):
    page = visit(f"slides/{lesson.stem}.html")
    thread = lesson.read_text(encoding="utf-8").partition('"## Going further')[0]
    assert page.locator(".explorer").count() == thread.count('"Explorer: ')
    slides, present = page.evaluate(SLIDES), page.locator("section.present")
    assert [slide for slide in slides if slide["faults"]] == []
    for number in (i for i, slide in enumerate(slides) if slide["explorer"]):
        assert slides[number - 1]["title"] == "Predict"
        page.evaluate(f"Reveal.slide({number}, 0, -1)")
        slider = present.locator("input").first
        slider.press("Home")
        slider.press("ArrowRight")
        assert slider.input_value() == "1" and page.evaluate("Reveal.getIndices().h") == number
        assert present.locator(".fragment.visible").count() == 0
        page.keyboard.press("PageDown")
        expect(present.locator(".fragment.visible")).to_have_count(1)


@needs_axe
@each(NOTEBOOKS[:1])
@pytest.mark.parametrize(("size", "theme"), [(SCREEN, "dark"), (PHONE, "light")])
def test_the_front_page_shows_the_parts_and_axe_finds_nothing(visit, lesson, size, theme):
    page = visit("index.html")
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    expect(page.locator("main h2")).to_have_text(list({one.part: 0 for one in LESSONS}))
    expect(page.locator(".cards p")).to_have_count(len(Course().lessons))
    expect(page.locator(".explorer input")).to_be_in_viewport()
    assert violations(page) == []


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
    (page.mouse.click if FIREFOX else page.touchscreen.tap)(
        box["x"] + box["width"] - 3, box["y"] + box["height"] / 2
    )
    expect(figure.locator(".readout")).to_have_text(explore.line_by_hand().frame(0, 20).text)


@each(LEAST_SQUARES)
def test_on_a_phone_a_tap_enlarges_a_figure_and_a_button_moves_one_stop(visit, lesson):
    page = visit(f"{lesson.stem}.html")
    page.set_viewport_size(PHONE)
    figure, explorer = page.locator(".explorer").first, explore.line_by_hand()
    smallest = min(text.get_fontsize() for text in explorer.figure.findobj(Text) if text.get_text())
    for picture in [figure.locator(".picture"), page.locator(".still").first]:
        tap(picture)
        assert picture.bounding_box()["width"] * smallest / (72 * WIDTH) >= 11
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    tap(figure.get_by_label("slope: one stop on"))
    slope, intercept = explorer.start
    expect(figure.locator(".readout")).to_have_text(explorer.frame(slope + 1, intercept).text)


@each(LEAST_SQUARES)
def test_formulas_have_their_right_sizes(visit, lesson):
    page = visit(f"{lesson.stem}.html")
    heights = {
        r"\left( b^2 + \sum_j w_j^2 \right)": (6, 9),
        r"\Vert w \Vert": (2, 3),
        r"\left\Vert \hat{w} \right\Vert^2": (2, 3.5),
        r"a < b": (1, 2.5),
    }
    html = prose.render("\n\n".join(f"$${tex}$$" for tex in [*heights, r"\nonsense"]))
    page.evaluate("html => { document.body.innerHTML = html; MathJax.typeset(['.math']) }", html)
    for svg, (low, high) in zip(
        page.locator("mjx-container > svg").all(), heights.values(), strict=False
    ):
        assert low < float(svg.get_attribute("height").removesuffix("ex")) < high
    assert len(page.evaluate(BAD_FORMULAS)) == 1


def explorer_slide(visit, lesson):
    page = visit(f"slides/{lesson.stem}.html")
    page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('.explorer')))")
    return page, page.locator("section.present input").first


@each(LEAST_SQUARES)
def test_a_remote_alone_shows_each_slider_and_reaches_the_end(visit, lesson):
    page, slider = explorer_slide(visit, lesson)
    opening = slider.input_value()
    page.keyboard.press("F5")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("PageDown")
    page.wait_for_function("slider => slider.value === slider.max", arg=slider.element_handle())
    page.keyboard.press("PageDown")
    assert slider.input_value() == opening
    for _ in range(page.locator("section, .fragment").count()):
        page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.isLastSlide() && Boolean(document.fullscreenElement)")


@each(LEAST_SQUARES)
def test_page_keys_and_space_belong_to_the_deck_and_hidden_slides_take_no_focus(visit, lesson):
    page, slider = explorer_slide(visit, lesson)
    here, handle = page.evaluate("Reveal.getIndices().h"), slider.element_handle()
    for control in [handle, page.locator("section.present button").first.element_handle()]:
        for key, step in [("Space", 1), ("PageDown", 1), ("PageUp", -1)]:
            page.evaluate(f"Reveal.slide({here}, 0, {99 * step}); stopPlaying()")
            before = handle.input_value()
            control.press(key)
            assert page.evaluate("Reveal.getIndices().h") == here + step
            assert handle.input_value() == before
    for _ in range(6):
        page.keyboard.press("Tab")
        assert page.evaluate("!document.activeElement.closest('section:not(.present)')")


@each(LEAST_SQUARES)
def test_the_speakers_window_and_the_rooms_move_together(visit, lesson):
    room, slider = explorer_slide(visit, lesson)
    slider.press("Home")
    with room.expect_popup() as opened:
        room.keyboard.press("s")
    speaker = opened.value.frame_locator("#current-slide iframe").locator("section.present")
    expect(speaker.locator("input").first).to_have_value("0", timeout=30_000)
    speaker.locator("input").first.press("End")
    expect(slider).to_have_value("13")
    slider.press("ArrowLeft")
    expect(speaker.locator("input").first).to_have_value("12")
    expect(speaker.locator(".readout")).to_have_text(explore.line_by_hand().frame(12, 18).text)
    speaker.locator("input").first.press("PageUp")
    expect(room.locator("section.present h2")).to_have_text("Predict")
