"""An explorer through a student's visits: never an error, and never a wrong picture."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from regresslib.course.build import METADATA, tidy
from regresslib.explore.explorer import HOW

from .. import browsing
from ..browsing import SESSION
from ..pictures import pixels, shows_data

pytestmark = pytest.mark.xdist_group("life")

OWN = """
import threading, time
from regresslib import explore, plots

def own(controls, ready=lambda *at: None):
    figure, (ax,) = plots.panels()
    ax.set(xlim=(0, 1), ylim=(-1, 10))
    (line,) = ax.plot([], [])

    def update(*at):
        ready(*at)
        line.set_data([0, 1], [at[0], 5])
        return f"At {at}; <b>{1 / (at[0] - 7):.2f}</b>"

    return explore.Explorer(figure, controls, [line], update, "A line.")

a, b = (explore.Control(name, range(10), 0, play=name == "a") for name in "ab")
"""


@pytest.fixture(scope="module", autouse=True)
def patience():
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)


def write(lab, name, cell):
    """A notebook whose second cell cannot run without its first."""
    notebook = new_notebook(cells=[new_code_cell(OWN), cell], metadata=METADATA)
    tidy(notebook)
    nbformat.write(notebook, lab.folder / name)


def command(page, name):
    page.evaluate(f"jupyterapp.commands.execute('{name}').then(() => null)")


def run_cell(page, index, source=None):
    notebook = "jupyterapp.shell.currentWidget.content"
    page.evaluate(f"{notebook}.activeCellIndex = {index}")
    if source:
        page.evaluate(f"text => {notebook}.activeCell.model.sharedModel.setSource(text)", source)
    command(page, "notebook:run-cell")


def live(page):
    return page.locator(".regresslib-explorer:visible")


def assert_all_drawn(page, count=10):
    expect(live(page).locator(".regresslib-screen")).to_have_attribute("data-frames", str(count))


def assert_shown_once(page):
    expect(live(page).locator(".readout")).to_contain_text("At (0,")
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(2)  # still and moving parts


def obey(page, notice):
    """Click what the notice names, and nothing else."""
    menu, item = re.search(r"choose (.+) ▸ ([^.]+)\.?$", notice).groups()
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def obey_the_saved_picture(page):
    picture = page.locator(".jp-OutputArea img:visible")
    expect(picture).to_have_count(1)
    assert shows_data(pixels(picture.get_attribute("src").partition(",")[2]))
    assert not re.search("Error|Loading widget", page.locator(".jp-Notebook:visible").inner_text())
    obey(page, HOW)
    assert_shown_once(page)


def test_the_saved_picture_says_what_works_on_each_visit(lab):
    page, name, scope = lab.page, "visits.ipynb", {}
    exec(OWN, scope)
    data, metadata = scope["own"]([scope["a"]])._repr_mimebundle_()
    as_shipped = new_output("display_data", data, metadata=metadata)
    write(lab, name, new_code_cell("own([a])", outputs=[as_shipped]))
    trusted = "jupyterapp.shell.currentWidget.model.cells.get(1).trusted"

    with browsing.tab(page, name):  # never run; each visit has a new kernel
        obey_the_saved_picture(page)
        command(page, "docmanager:save")
    saved = nbformat.read(lab.folder / name, 4)
    assert "widget-view" in str(saved)

    with browsing.tab(page, name):
        assert page.evaluate(trusted)
        page.wait_for_function("document.body.textContent.includes('model not found')")
        obey_the_saved_picture(page)

    saved.cells[0].source += "# Changed elsewhere, or run only in part."
    nbformat.write(saved, lab.folder / name)
    with browsing.tab(page, name):
        assert not page.evaluate(trusted)
        obey_the_saved_picture(page)


def test_without_its_kernel_a_slider_is_right_or_says_what_to_do(lab):
    page, box = lab.page, live(lab.page)
    write(lab, "stopped.ipynb", new_code_cell(NEVER_THE_CORNER))
    with browsing.tab(page, "stopped.ipynb"):
        browsing.run_all(page)
        for end in ["restartKernel()", "shutdown()"]:
            assert_shown_once(page)
            (first, second), overlay = box.get_by_role("slider").all(), box.locator(".overlay")
            first.press("End")
            expect(box.locator(".readout")).to_have_text("At (9, 0); <b>0.50</b>")
            first.press("Home")
            page.evaluate(f"{SESSION}.{end}")
            first.press("End")
            expect(box.locator(".readout")).to_contain_text("At (9, 0)")
            assert overlay.bounding_box() == box.locator(".background").bounding_box()
            assert not box.evaluate(BROKEN_LINKS)
            second.press("End")
            expect(box.locator(".readout")).to_contain_text("has not been drawn")
            expect(overlay).to_be_hidden()
            obey(page, box.locator(".readout").inner_text())
            if end == "restartKernel()":  # only a kernel that is there has variables to lose
                page.get_by_role("button", name="Confirm Kernel Restart").click()
        assert_shown_once(page)


# The sleep keeps the corner out of the first batch, which the cell itself draws.
NEVER_THE_CORNER = "own([a, b], lambda *at: time.sleep(600 if at == (9, 9) else 0.003))"
BROKEN_LINKS = """box => [box, ...box.querySelectorAll(".jupyter-widgets-disconnected")].some(
    (part) => { const sign = getComputedStyle(part, "::before");
                return sign.display !== "none" && sign.content !== "none"; })"""


class TestOnOneKernel:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(lab):
        write(lab, "shared.ipynb", new_code_cell("pass"))
        with browsing.tab(lab.page, "shared.ipynb"):
            browsing.run_all(lab.page)
            yield lab.page

    def test_frames_arrive_and_play_while_another_cell_is_busy(self, page):
        run_cell(page, 1, HELD_BACK)
        box, kernel = live(page), f"{SESSION}.session.kernel"
        readout, slider = box.locator(".readout"), box.get_by_role("slider")
        assert_shown_once(page)
        page.evaluate(f"code => void (window.busy = {kernel}.requestExecute({{code}}))", BUSY)
        assert_all_drawn(page)
        box.locator(".widget-play button").first.click()
        expect(readout).to_contain_text("At (9,)")
        expect(box.locator(".widget-readout")).to_have_text("9")
        for _ in range(2):
            slider.press("ArrowLeft")
        expect(readout).to_contain_text("cannot be drawn. ZeroDivisionError")
        expect(box.locator(".overlay")).to_be_hidden()
        assert page.evaluate("busy.isDisposed") is False
        page.evaluate(f"{kernel}.interrupt().then(() => busy.done).then(() => null)")

    def test_a_hand_on_the_slider_stops_the_playing(self, page):
        run_cell(page, 1, "own([explore.Control('a', range(200), 100, play=True)])")
        box = live(page)
        box.locator(".widget-play button").first.click()
        expect(box.locator(".widget-readout")).not_to_have_text("100")
        box.get_by_role("slider").press("Home")
        page.wait_for_timeout(1000)
        assert box.locator(".widget-readout").inner_text() == "0"

    def test_the_kernel_hears_only_of_a_missing_frame_and_of_the_end_of_a_sweep(self, page):
        run_cell(page, 1, "own([a])")
        assert_all_drawn(page)
        page.evaluate(LISTEN)
        live(page).get_by_role("slider").evaluate(SWEEP)
        expect(live(page).locator(".readout")).to_contain_text("At (9,)")
        page.wait_for_function("moves.some((move) => move[2] === 9)")
        browsing.run_unseen(page, "pass")  # an echo of the moves would come before this reply
        assert page.evaluate("moves") == [["send", "index", at] for at in [7, 9]]  # 7 fails

    def test_a_typed_value_moves_the_slider_and_the_label_matches_the_picture(self, page):
        controls = "Control('k', [0.001, 0.003, 0.02], 0.02), explore.Control('by', 'xY', 'x')"
        run_cell(page, 1, f"own([explore.{controls}])")
        assert_all_drawn(page, 6)
        box = live(page)
        labels = box.locator(".widget-readout")
        for which, typed, key, k, by in [
            (0, "0.003", "Enter", "0.003", "x"),
            (0, "5", "Tab", "0.02", "x"),
            (0, "0.019", "Enter", "0.02", "x"),
            (0, "small", "Enter", "0.02", "x"),
            (0, " ", "Enter", "0.02", "x"),
            (1, "y", "Enter", "0.02", "Y"),
        ]:
            labels.nth(which).click()
            page.keyboard.type(typed)
            expect(box.get_by_text("Press Enter")).to_be_visible()
            page.keyboard.press(key)
            expect(labels).to_have_text([k, by])
            expect(box.locator(".readout:visible")).to_contain_text(f"At ({k}, '{by}')")

    def test_it_shows_once_without_jupyterlabs_classes(self, page):
        run_cell(page, 1, "own([a])")
        assert_shown_once(page)
        assert page.evaluate(IMAGES_IN_A_PLAIN_HOST) == ["background", "overlay"]

    def test_it_shows_once_inside_an_output_widget(self, page):
        run_cell(page, 1, NESTED)
        assert_shown_once(page)

    def test_every_frame_arrives_without_threads(self, page):
        run_cell(page, 1, NO_THREADS)
        try:
            assert_all_drawn(page)
            live(page).get_by_role("slider").press("End")
            expect(live(page).locator(".readout")).to_contain_text("At (9,)")
        finally:
            browsing.run_unseen(page, "no_threads.stop()")

    def test_running_a_cell_again_frees_its_widgets(self, page):
        browsing.run_unseen(page, "counts = []")
        for _ in range(3):
            run_cell(page, 1, "own([a])")
            assert_all_drawn(page)
            browsing.run_unseen(page, COUNT)
        browsing.run_unseen(page, "assert counts == [[counts[0][0], 1]] * 3, counts")


HELD_BACK = """
go = threading.Event()
own([a], lambda at: threading.current_thread().name == "explorer" and go.wait() or time.sleep(0.03))
"""
BUSY = "go.set(); time.sleep(600)"
NESTED = """
from ipywidgets import Output
display(out := Output())
with out:
    display(own([a]))
"""
NO_THREADS = """
from unittest.mock import patch
no_threads = patch("regresslib.explore.drawing.Thread")
no_threads.start().return_value.start.side_effect = RuntimeError("can't start new thread")
own([a], lambda at: time.sleep(0.06))  # so that it takes several batches
"""
COUNT = """
import gc, ipywidgets
[thread.join() for thread in threading.enumerate() if thread.name == "explorer"]
gc.collect()
counts.append([len(ipywidgets.widgets.widget._instances),
               sum(type(thing).__name__ == "Screen" for thing in gc.get_objects())])
"""
# As in VS Code, the outputs stand in one document with none of JupyterLab's classes or styles.
IMAGES_IN_A_PLAIN_HOST = """() => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    const host = frame.contentDocument.body;
    for (const output of document.querySelectorAll(".jp-OutputArea-output"))
        host.appendChild(document.createElement("div")).innerHTML = output.innerHTML;
    const images = [...host.querySelectorAll("img")];
    const shown = images.filter((image) => image.checkVisibility()).map((image) => image.className);
    frame.remove();
    return images.length === 3 && shown;
}"""
LISTEN = f"""() => {{
    window.moves = [];
    {SESSION}.session.kernel.anyMessage.connect((_, {{ direction, msg }}) => {{
        for (const entry of Object.entries(msg.content.data?.state ?? {{}}))
            if (["index", "value"].includes(entry[0])) moves.push([direction, ...entry]);
    }});
}}"""
SWEEP = """handle => {
    for (let i = 0; i < 9; i++)
        handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
}"""


def test_no_offer_of_news_covers_the_lesson(lab):
    settings = (
        "jupyterapp.serviceManager.settings.fetch('@jupyterlab/apputils-extension:notification')"
    )
    assert lab.page.evaluate(settings)["schema"]["properties"]["fetchNews"]["default"] == "false"
    assert lab.page.get_by_text("Jupyter news").count() == 0
