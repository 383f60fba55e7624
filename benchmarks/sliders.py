"""Key press to new picture in a real JupyterLab, against `interact` redrawing a pyplot figure."""

import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
import numpy as np

from regresslib.shipped import folder
from tests import browsing

PEER = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

import regresslib as rl

data, lams = rl.datasets.load("abalone"), np.logspace(-1, 6, 50)
W = rl.ridge_path(data.X, data.y, lams, standardize=True).standardized

@interact(i=(0, 49))
def draw(i=20):
    _, (left, right) = plt.subplots(1, 2, figsize=(9.6, 3.7))
    left.plot(np.log10(lams), W)
    left.axvline(np.log10(lams[i]))
    right.barh(data.features, W[i])
    plt.show()
"""
# Times, inside the page, from the last key press or mouse release to the first animation frame
# after the last picture loaded.
WATCH = """box => {
    const watch = (window.watch = {});
    for (const name of ["keydown", "mouseup"])
        window.addEventListener(name, (event) => (watch.acted = event.timeStamp), true);
    box.addEventListener("load", () => requestAnimationFrame(() => {
        watch.shown = performance.now();
        watch.notify?.();
    }), true);
}"""
SHOWN = """() => new Promise((done) => {
    watch.notify = () => watch.shown > watch.acted && done(watch.shown - watch.acted);
    watch.notify();
})"""
PICTURE = "image => fetch(image.src).then((response) => response.text())"


def presses(page: Any, box: Any, handle: Any, count: int) -> list[float]:
    page.bring_to_front()
    box.evaluate(WATCH)
    handle.focus()
    times = []
    for key in ["ArrowLeft", "ArrowRight"] * (count // 2):
        page.wait_for_timeout(60)
        page.keyboard.press(key)
        times.append(page.evaluate(SHOWN))
    return times


def drag(page: Any, box: Any, handle: Any) -> float:
    """Drag from end to end as fast as the mouse goes. Returns the wait for the right picture."""
    overlay, pictures = box.locator(".regresslib-overlay"), []
    for key in ["End", "Home"]:
        handle.press(key)
        page.wait_for_timeout(300)
        pictures.append(overlay.evaluate(PICTURE))
    start = handle.bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + track["width"] + 2, y, steps=25)
    page.mouse.up()
    page.wait_for_timeout(800)
    assert overlay.evaluate(PICTURE) == pictures[0] != pictures[1]
    return max(page.evaluate("watch.shown - watch.acted"), 0)


def main() -> None:
    if not browsing.find_chromium():
        print("No Chromium found, so the sliders were not timed.")
        return
    ratios, peer_times = [], []
    print("| Lesson | Run All, s | Key press, ms, each slider | Lowest ratio | After a drag, ms |")
    print("|---|--:|---|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        browsing.chromium() as browser,
        browsing.jupyterlab(Path(scratch)) as url_of,
    ):
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(PEER)])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(book, Path(scratch) / "course/peer.ipynb")
        with browsing.notebook(browser, url_of("peer.ipynb")) as peer:
            browsing.run_all(peer)
            peer_box = peer.locator(".widget-interact")
            peer_box.locator("img").wait_for()
            for lesson in sorted(folder("notebooks").glob("*.ipynb")):
                with browsing.notebook(browser, url_of(lesson.name)) as page:
                    start = time.perf_counter()
                    browsing.run_all(page)
                    run_all, ours, theirs, drags = time.perf_counter() - start, [], [], []
                    page.wait_for_timeout(1000)
                    for box in browsing.explorers(page):
                        for handle in box.get_by_role("slider").all():
                            theirs += presses(peer, peer_box, peer_box.get_by_role("slider"), 4)
                            ours.append(np.median(presses(page, box, handle, 12)))
                            drags.append(drag(page, box, handle))
                peer_times += theirs
                ratios += [np.median(theirs) / ms for ms in ours]
                print(
                    f"| {lesson.stem} | {run_all:.1f} | {', '.join(f'{ms:.0f}' for ms in ours)} "
                    f"| {np.median(theirs) / max(ours):.1f}× | {max(drags):.0f} |",
                    flush=True,
                )
    print(
        f"\nOver {len(ratios)} sliders: median {np.median(ratios):.1f}× (target 3.5×), lowest "
        f"{min(ratios):.1f}× (target 2×). The peer's median is {np.median(peer_times):.0f} ms."
    )
