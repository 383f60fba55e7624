"""An explorer through a student's visits: never an error, and never a wrong picture."""

import re
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from regresslib.course.build import METADATA
from regresslib.explore.explorer import HOW

from .. import browsing
from ..browsing import SESSION
from ..lessons.test_notebooks import NOTEBOOKS
from ..pictures import pixels, shows_data

pytestmark = pytest.mark.xdist_group("life")

OWN = """
import time
from regresslib import explore, plots

def own(controls, delay=0):
    figure, (ax,) = plots.panels()
    ax.set(xlim=(0, 1), ylim=(-1, 45))
    (line,) = ax.plot([], [])

    def update(*at):
        time.sleep(delay)
        line.set_data([0, 1], [at[0], at[-1]])
        return f"At {at}; <b>{1 / (at[0] - 7):.2f}</b>"

    return explore.Explorer(figure, controls, [line], update, "A line.")

a, b = (explore.Control(name, range(40), 0, play=name == "a") for name in "ab")
"""


@contextmanager
def own_notebook(lab, name, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in [OWN, *sources]]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), lab.folder / name)
    with browsing.tab(lab.page, name):
        browsing.run_all(lab.page)
        yield lab.page.locator(".regresslib-explorer:visible")


def command(page, name):
    page.evaluate(f"jupyterapp.commands.execute('{name}').then(() => null)")


def run_cell(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    command(page, "notebook:run-cell")


def assert_saved_picture(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({index}, 'center')")
    cell = page.locator(f'[data-windowed-list-index="{index}"]:visible')
    expect(cell.get_by_text(HOW)).to_be_visible()
    expect(cell.locator("img:visible")).to_have_count(1)
    assert shows_data(pixels(cell.locator("img").get_attribute("src").partition(",")[2]))
    assert not re.search("Error|Loading widget", cell.inner_text())


@pytest.mark.parametrize("wholly", [True, False], ids=["wholly", "in part"])
def test_run_save_restart_reopen(lab, wholly):
    page, name = lab.page, f"second-visit-{wholly}.ipynb"
    (lab.folder / name).write_bytes(NOTEBOOKS[0].read_bytes())
    with browsing.tab(page, name):
        browsing.run_all(page) if wholly else run_cell(page, 1)
        (box,) = browsing.explorers(page)
        expect(box.locator(".readout")).to_contain_text("About right")
        expect(page.get_by_text(HOW)).to_be_hidden()
        expect(page.locator('[data-windowed-list-index="1"] img:visible')).to_have_count(2)
        command(page, "docmanager:save")
    assert "widget-view" in (lab.folder / name).read_text(encoding="utf-8")

    with browsing.tab(page, name):  # with a new kernel, which has none of the widgets
        assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(1).trusted") == wholly
        if wholly:
            page.wait_for_function("document.body.textContent.includes('model not found')")
        assert_saved_picture(page, 1)
        run_cell(page, 1)
        expect(page.locator(".regresslib-explorer:visible .readout")).to_contain_text("About right")
        expect(page.get_by_text(HOW)).to_be_hidden()


@pytest.mark.parametrize("end", ["shutdown()", "restartKernel()"])
def test_without_its_kernel_a_slider_is_right_or_says_that_it_cannot_be(lab, end):
    page = lab.page
    with own_notebook(lab, f"{end[:7]}.ipynb", "own([a, b], delay=0.03)") as box:
        (first, second), overlay = box.get_by_role("slider").all(), box.locator(".overlay")
        first.press("End")
        expect(box.locator(".readout")).to_have_text("At (39, 0); <b>0.03</b>")
        first.press("Home")
        page.wait_for_timeout(300)  # or the kernel might yet draw around the far end
        page.evaluate(f"{SESSION}.{end}")
        first.press("End")
        expect(box.locator(".readout")).to_contain_text("At (39, 0)")
        assert overlay.bounding_box() == box.locator(".background").bounding_box()
        assert not box.evaluate(BROKEN_LINKS)
        second.press("End")
        expect(box.locator(".readout")).to_contain_text("has not been drawn")
        expect(overlay).to_be_hidden()


BROKEN_LINKS = """box => [box, ...box.querySelectorAll(".jupyter-widgets-disconnected")].some(
    (part) => { const sign = getComputedStyle(part, "::before");
                return sign.display !== "none" && sign.content !== "none"; })"""


def test_frames_arrive_and_play_while_another_cell_is_busy(lab):
    page = lab.page
    with own_notebook(lab, "busy.ipynb", "own([a], delay=0.03)") as box:
        page.evaluate(f"void {SESSION}.session.kernel.requestExecute({{code: 'time.sleep(600)'}})")
        readout, slider = box.locator(".readout"), box.get_by_role("slider")
        expect(box.locator(".regresslib-screen")).to_have_attribute(
            "data-frames", "40", timeout=30_000
        )
        box.locator(".widget-play button").first.click()
        expect(readout).to_contain_text("At (2,)")
        box.locator(".widget-play button").first.click()
        slider.press("Home")
        for _ in range(7):
            slider.press("ArrowRight")
        expect(readout).to_contain_text("cannot be drawn. ZeroDivisionError")
        expect(box.locator(".overlay")).to_be_hidden()
        assert page.evaluate(f"{SESSION}.session.kernel.status") == "busy"
        page.evaluate(f"{SESSION}.session.kernel.interrupt()")


def test_the_kernel_hears_only_of_a_missing_frame_and_of_the_end_of_a_sweep(lab):
    page = lab.page
    with own_notebook(lab, "sweep.ipynb", "own([a])") as box:
        expect(box.locator(".regresslib-screen")).to_have_attribute("data-frames", "40")
        page.evaluate(LISTEN)
        box.get_by_role("slider").evaluate(SWEEP)
        expect(box.locator(".readout")).to_contain_text("At (20,)")
        page.wait_for_function("moves.filter((move) => move[2] === 20).length >= 3")
        browsing.run_unseen(page, "pass")  # an echo of the moves would come before this reply
        assert sorted(page.evaluate("moves")) == [  # 7 cannot be drawn
            ["send", name, at] for name in ["first", "index", "value"] for at in [7, 20]
        ]


LISTEN = f"""() => {{
    window.moves = [];
    {SESSION}.session.kernel.anyMessage.connect((_, {{ direction, msg }}) => {{
        for (const entry of Object.entries(msg.content.data?.state ?? {{}}))
            if (["first", "index", "value"].includes(entry[0])) moves.push([direction, ...entry]);
    }});
}}"""
SWEEP = """handle => {
    for (let i = 0; i < 20; i++)
        handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
}"""


def test_running_a_cell_again_frees_its_widgets(lab):
    count = """
import gc, ipywidgets
gc.collect()
counts.append([len(ipywidgets.widgets.widget._instances),
               sum(type(thing).__name__ == "Screen" for thing in gc.get_objects())])
"""
    with own_notebook(lab, "again.ipynb", "own([a])", "counts = []") as box:
        for _ in range(3):
            run_cell(lab.page, 1)
            expect(box.locator(".regresslib-screen")).to_have_attribute("data-frames", "40")
            browsing.run_unseen(lab.page, count)
        browsing.run_unseen(lab.page, "assert counts == [[counts[0][0], 1]] * 3, counts")


def test_no_offer_of_news_covers_the_lesson(lab):
    settings = (
        "jupyterapp.serviceManager.settings.fetch('@jupyterlab/apputils-extension:notification')"
    )
    assert lab.page.evaluate(settings)["schema"]["properties"]["fetchNews"]["default"] == "false"
    assert lab.page.get_by_text("Jupyter news").count() == 0
