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
# Holds back every message to the kernel, as a distant JupyterHub does, and keeps their order.
DISTANCE = """() => {
    const send = WebSocket.prototype.send;
    let queue = Promise.resolve();
    WebSocket.prototype.send = function (message) {
        const due = new Promise((done) => setTimeout(done, window.distance ?? 0));
        queue = queue.then(() => due).then(() => send.call(this, message)).catch(() => {});
    };
}"""
AWAIT_FRAMES = """
import threading
[thread.join() for thread in threading.enumerate() if thread.name == "explorer"]
"""
CONDITIONS = ["As it is", "With 150 ms added to each trip to the kernel", "While a cell is busy"]
KERNEL = f"{browsing.SESSION}.session.kernel"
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
    overlay, pictures = box.locator(".overlay"), []
    for key in ["End", "Home"]:
        handle.press(key)
        page.wait_for_timeout(150)
        pictures.append(overlay.evaluate(PICTURE))
    start = handle.bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + track["width"] + 2, y, steps=25)
    page.mouse.up()
    page.wait_for_timeout(400)
    assert overlay.evaluate(PICTURE) == pictures[0] != pictures[1]
    return max(page.evaluate("watch.shown - watch.acted"), 0)


def measure(page: Any, peer: Any) -> list[tuple[float, ...]]:
    """For each slider: the peer's time; ours, plain, far and busy; and the wait after a drag."""
    peer_box = peer.locator(".widget-interact")
    rows: list[tuple[float, ...]] = []
    for box in browsing.explorers(page):
        for handle in box.get_by_role("slider").all():
            theirs = np.median(presses(peer, peer_box, peer_box.get_by_role("slider"), 4))
            page.bring_to_front()
            if handle.get_attribute("aria-valuenow") == "0.0":
                handle.press("ArrowRight")
            plain = np.median(presses(page, box, handle, 8))
            page.evaluate("window.distance = 150")
            far = np.median(presses(page, box, handle, 6))
            page.evaluate("window.distance = 0")
            page.evaluate(f"void {KERNEL}.requestExecute({{code: 'while True: pass'}})")
            page.wait_for_function(f"{KERNEL}.status === 'busy'")
            busy = np.median(presses(page, box, handle, 6))
            page.evaluate(f"{KERNEL}.interrupt()")
            page.wait_for_function(f"{KERNEL}.status === 'idle'")
            rows.append((theirs, plain, far, busy, drag(page, box, handle)))
    return rows


def main() -> None:
    if not browsing.find_chromium():
        print("No Chromium found, so the sliders were not timed.")
        return
    print(
        "| Lesson | Run All, s | All frames in, s | Key press, ms, each slider | After a drag, ms |"
    )
    print("|---|--:|--:|---|--:|")
    rows: list[tuple[float, ...]] = []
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
            peer.locator(".widget-interact img").wait_for()
            for lesson in sorted(folder("notebooks").glob("*.ipynb")):
                with browsing.notebook(browser, url_of(lesson.name)) as page:
                    page.evaluate(DISTANCE)
                    start = time.perf_counter()
                    browsing.run_all(page)
                    run_all = time.perf_counter() - start
                    browsing.run_unseen(page, AWAIT_FRAMES)
                    drawn = time.perf_counter() - start
                    page.wait_for_timeout(1000)
                    rows += (own := measure(page, peer))
                times = ", ".join(f"{row[1]:.0f}" for row in own)
                wait = max(row[4] for row in own)
                print(
                    f"| {lesson.stem} | {run_all:.1f} | {drawn:.1f} | {times} | {wait:.0f} |",
                    flush=True,
                )

    peer_time, columns = np.median(rows, axis=0)[0], np.array(rows).T[1:4]
    print(f"\n| {len(rows)} sliders; the peer takes {peer_time:.0f} ms | Median | Lowest |")
    print("|---|--:|--:|")
    for name, ours in zip(CONDITIONS, columns, strict=True):
        print(f"| {name} | {np.median(peer_time / ours):.1f}× | {peer_time / ours.max():.1f}× |")
    print("| Target | 8× | 5× |")
