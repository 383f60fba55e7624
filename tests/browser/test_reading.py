"""What a site gives its reader, on a small course that needs no kernel."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from regresslib.course.lessons import Course
from regresslib.course.site import building, download, edition, folds, frames
from regresslib.course.site.lesson import Lesson
from regresslib.exercises import Verdict
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import panels

from ..browsing import SCREEN
from ..fetch import needs_axe
from .reading import CUT_OFF, PHONE, reading, violations

pytestmark = pytest.mark.xdist_group("reading")
CODE = 'def half(x):  # <b>\n    return "a" * 2\n\n\nbars()'
SUM = " + ".join(f"w_{j} x_{j}" for j in range(9))
ITEMS = "* An item\n" * 20
FIRST = rf"""# One

**40 minutes.** A curve **overfits**, and **岭回归** helps. See the [glossary](glossary.md).

## Wide

$$y = {SUM} , \qquad z = 1$$

$$\frac{{{SUM[:69]}}}{{2}}$$

$$\frac{{{SUM} + {SUM}}}{{2}}$$

> **Try.** Call `np.linalg.solve`. Text stays text: `<img src=x onerror=oops()>`.

<details><summary>The answer</summary>Folded away.</details>

<!-- slide: Choose $\lambda$ for x<y
@output
Notes: Say $z$ once.
-->
<!-- slide: Too long
{ITEMS}
-->
{"".join(f"<!-- slide: {i} -->" for i in range(6))}"""
SECOND = "# 第二课\n\n**45 分钟。**\n\n## 收缩\n\n岭回归的系数会变小。\n\n## 收缩\n\nAgain."
GLOSSARY = """# Words

| Word | Elsewhere | What it is |
|---|---|---|
| overfitting | 过拟合 | Following the noise in the training rows, so that new rows are missed |
| 岭回归（RR） | ridge_regression_in_one_long_unbroken_word | 在残差平方和上加系数平方和的惩罚 |
"""


def two_bars():
    figure, (ax,) = panels()
    bars = ax.barh(["meat", "shell"], [0, 0])
    ax.set_xlim(-4, 4)

    def update(size):
        for bar, width in zip(bars, [size, -size / 2], strict=True):
            bar.set_width(width)
        return f"The sum is {size / 2}."

    return Explorer(figure, [Control("size", [1, 3], 1)], list(bars), update, "Two bars.")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    def run(lesson, stop):
        recorded = [{frames.MIME: frames.record(two_bars())}] if lesson.code else []
        recorded.append(folds.record(Verdict(False, "", False, "choose-a-curve")))
        for cell, data in zip(lesson.code, recorded, strict=False):
            cell.outputs = [new_output("display_data", data)]

    home = tmp_path_factory.mktemp("reading")
    exercise = new_code_cell('answer = ...\nrl.exercise("choose-a-curve").check(answer)')
    first = [new_markdown_cell(FIRST), new_code_cell(CODE), exercise]
    nbformat.write(new_notebook(cells=first), home / "1.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell(SECOND)]), home / "2.ipynb")
    (home / "glossary.md").write_text(GLOSSARY, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lesson, "run", run)
        patch.setattr(download, "library", dict)
        patch.setattr(edition, "_library", bytes)
        building.build_site(home / "site", Course(home))
    return home / "site"


@pytest.fixture
def visit(browser, site):
    with reading(browser) as visit:
        yield lambda name: visit(site / name)


@pytest.fixture(scope="module")
def opened(browser, site):
    with reading(browser, has_touch=True, permissions=["clipboard-read"]) as visit:
        yield visit(site / "1.html")


@pytest.fixture
def page(opened):
    """The first lesson, loaded once."""
    opened.set_viewport_size(SCREEN)
    opened.emulate_media(color_scheme="light")
    return opened


def test_the_front_page_has_a_live_slider_and_what_is_done(page):
    page.get_by_role("radio", name="C").check()
    page.get_by_role("button", name="Check").click()
    with page.context.new_page() as front:
        front.goto(page.url.replace("1.html", "index.html"))
        front.locator(".explorer[data-ready] input").press("End")
        expect(front.locator(".readout")).to_have_text("The sum is 1.5.")
        expect(front.locator(".cards div")).to_have_text(
            ["40 minutes Slides 1 of 1 done", "45 分钟"], use_inner_text=True
        )


def test_an_explorers_description_follows_its_slider(page):
    for key, said in [
        ("End", "size = 3\nThe sum is 1.5.\nThe bars are meat: 3, shell: -1.5."),
        ("Home", "size = 1\nThe sum is 0.5.\nThe bars are meat: 1, shell: -0.5."),
    ]:
        page.locator(".explorer input").press(key)
        expect(page.locator(".picture img").first).to_have_attribute("alt", f"Two bars.\n{said}")


def test_the_contents_stand_beside_the_text_and_on_a_phone_behind_a_button(visit):
    page = visit("2.html")
    own, course = page.get_by_label("On this page"), page.get_by_label("The course", exact=True)
    expect(course.locator("[aria-current=page]")).to_have_text("第二课")
    expect(own).to_be_visible()
    page.set_viewport_size(PHONE)
    expect(course).to_be_hidden()
    page.get_by_role("button", name="Contents").press("Enter")
    own.get_by_role("link").last.click()
    expect(page.locator(":target + p")).to_have_text("Again.")
    expect(course).to_be_hidden()


def test_search_works_from_disk_in_both_languages(visit):
    page = visit("run.html")
    page.keyboard.press("/")
    box, found = page.get_by_role("searchbox"), page.locator("#search li strong")
    for query, headings in [
        ("LINALG call", ["Wide"]),
        ("folded", []),
        ("onerror=oops(", ["Wide"]),
        ("overfit", ["overfitting", "One"]),
        ("岭回归系数", ["岭回归（RR）", "收缩"]),
        ("系数会", ["收缩"]),
    ]:
        box.fill(query)
        expect(found).to_have_text(headings)
        expect(page.locator("#search p")).to_contain_text("found")
    box.press("Enter")
    expect(page.locator(":target + p")).to_have_text("岭回归的系数会变小。")


def test_the_theme_follows_the_system_until_the_reader_chooses(visit):
    page = visit("run.html")
    light, dark = "rgb(255, 255, 255)", "rgb(21, 25, 30)"
    body, switch = page.locator("body"), page.get_by_role("button", name="Dark theme")
    expect(body).to_have_css("background-color", light)
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    switch.click()
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "false")
    expect(body).to_have_css("background-color", light)
    switch.click()
    page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", light)


def test_a_button_copies_the_code_alone(page):
    page.get_by_role("button", name="Copy").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == CODE


def test_a_term_shows_its_meaning_at_a_tap_and_by_keyboard(page):
    page.set_viewport_size(PHONE)
    meaning, terms = page.get_by_role("dialog"), page.locator(".term")
    expect(terms).to_have_text(["overfits", "岭回归"])
    terms.last.tap()
    expect(meaning).to_contain_text("系数平方和的惩罚")
    expect(meaning).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(200, 700)
    expect(meaning).to_be_hidden()
    terms.first.press("Enter")
    expect(meaning).to_contain_text("Following the noise")
    page.keyboard.press("Escape")
    expect(terms.first).to_be_focused()


def test_on_a_phone_a_formula_breaks_or_shrinks_and_only_then_scrolls(page):
    long = page.locator(".math.block").first
    height = long.bounding_box()["height"]
    page.set_viewport_size(PHONE)
    ((text, cue),) = page.evaluate(CUT_OFF, ".math.block")
    assert text.count("+") == 17 and "Swipe" in cue
    assert long.bounding_box()["height"] > 1.5 * height


def test_on_a_phone_the_glossary_is_whole(visit):
    page = visit("glossary.html")
    page.set_viewport_size(PHONE)
    assert page.evaluate(CUT_OFF, "html, .wide, td") == []
    expect(page.get_by_text("Following the noise")).to_be_in_viewport(ratio=1)


@needs_axe
@pytest.mark.parametrize(("size", "theme"), [(SCREEN, "light"), (PHONE, "dark")])
def test_axe_finds_nothing_in_a_lesson_or_its_dialogs(page, size, theme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    page.evaluate(CUT_OFF, "html")
    assert violations(page) == []
    page.locator(".term").first.click()
    assert violations(page) == []
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("overfit")
    expect(page.locator("#search li")).to_have_count(2)
    assert violations(page) == []
    page.keyboard.press("Escape")


def test_a_deck_names_the_slide_that_overflows_and_sets_its_maths(visit):
    page = visit("slides/1.html")
    expect(page.get_by_role("alert")).to_contain_text("do not fit the screen: 3.")
    expect(page.locator("section[data-too-big] h2")).to_have_text("Too long")
    slide = page.locator("section").nth(1)
    expect(slide.locator("h2")).to_contain_text("for x<y")
    assert slide.locator("h2 svg").count() == slide.locator(".notes svg").count() == 1
    assert slide.locator(".notes").text_content().split() == ["Say", "once."]


def test_a_speakers_window_that_lags_does_not_take_the_room_back(visit):
    room = visit("slides/1.html")
    with room.expect_popup() as opened:
        room.keyboard.press("s")
    speaker = opened.value
    copy = speaker.frame_locator("#current-slide iframe")
    expect(copy.locator("body[data-measured]")).to_be_attached(timeout=30_000)
    room.evaluate("Reveal.slide(8)")
    expect(copy.locator("section.present h2")).to_have_text("5")
    room.evaluate("seen = []; Reveal.on('slidechanged', ({indexh}) => seen.push(indexh))")
    # The copy hears late of a slide that the room has left. Then the speaker moves on from there.
    speaker.evaluate("""document.querySelector("#current-slide iframe").contentWindow.postMessage(
        JSON.stringify({method: "setState", args: [{indexh: 4, indexv: 0}]}), "*")""")
    expect(copy.locator("section.present h2")).to_have_text("1")
    speaker.keyboard.press("PageDown")
    expect(room.locator("section.present h2")).to_have_text("2")
    assert room.evaluate("seen") == [5]
