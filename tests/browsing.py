"""Drive a real JupyterLab, on loopback, from Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

SCREEN = {"width": 1366, "height": 768}


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


@contextmanager
def jupyterlab(scratch, python=sys.executable):
    """Run `regresslib lab` on scratch/course. Yields a function from notebook name to URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    env = {**os.environ, "JUPYTER_TOKEN": token, **{name: str(scratch / name) for name in private}}
    command = [
        python, "-m", "regresslib", "lab", "course", "--no-browser", "--ip", "127.0.0.1",
        "--port", str(port), "--expose-app-in-browser", "--LabApp.extension_manager=readonly",
    ]  # fmt: skip
    settings = scratch / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    log = scratch / "lab.log"
    with log.open("w") as out:
        server = subprocess.Popen(command, cwd=scratch, env=env, stdout=out, stderr=out)
    try:
        deadline = time.monotonic() + 90
        while "is running at" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?reset&token={token}"
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def notebook(browser, url):
    """A page with the notebook open and its kernel ready."""
    page = browser.new_page(viewport=SCREEN)
    page.set_default_timeout(120_000)
    page.goto(url)
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{session}?.session?.kernel?.connectionStatus === 'connected'")
    page.evaluate(f"{session}.session.kernel.info")
    try:
        yield page
    finally:
        page.evaluate(f"{session}.shutdown()")
        page.close()


def run_all(page):
    """Run every cell, and return the outputs as the notebook would save them."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code), "Run All stopped early"
    return [output for cell in code for output in cell["outputs"]]


def explorers(page):
    """Scroll to each live explorer in turn."""
    places = page.evaluate(
        """jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap((cell, i) =>
            JSON.stringify(cell.outputs ?? []).includes('Explorer: ') ? [i] : [])"""
    )
    for i in places:
        page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({i}, 'center')")
        box = page.locator(f'[data-windowed-list-index="{i}"] .regresslib-explorer')
        box.scroll_into_view_if_needed()
        yield box
