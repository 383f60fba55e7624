"""Drive a real JupyterLab, on loopback, from Chromium."""

import json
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
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def serving(log, port):
    """JupyterLab says that it is running a moment before it listens."""
    with socket.socket() as probe:
        return "is running at" in log and probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def jupyterlab(scratch, python=sys.executable):
    """Run `regresslib lab` on scratch/course. Yields a function from notebook name to URL."""
    port, token = free_port(), secrets.token_hex(16)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    env = {**os.environ, "JUPYTER_TOKEN": token, **{name: str(scratch / name) for name in private}}
    env["TQDM_DISABLE"] = "1"
    command = [
        python, "-m", "regresslib", "lab", "course", "--no-browser", "--ip", "127.0.0.1",
        "--port", str(port), "--expose-app-in-browser", "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",
    ]  # fmt: skip
    log = scratch / "lab.log"
    with log.open("w") as out:
        server = subprocess.Popen(command, cwd=scratch, env=env, stdout=out, stderr=out)
    try:
        deadline = time.monotonic() + 90
        while not serving(log.read_text(), port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?reset&token={token}"
    finally:
        server.terminate()
        try:
            server.wait(30)
        finally:
            server.kill()


def wait_for_kernel(page):
    page.wait_for_function(f"{SESSION}?.session?.kernel?.connectionStatus === 'connected'")
    page.evaluate(f"{SESSION}.session.kernel.info")


@contextmanager
def notebook(browser, url):
    """A page with the notebook open and its kernel ready."""
    page = browser.new_page(viewport=SCREEN)
    page.set_default_timeout(120_000)
    page.goto(url)
    wait_for_kernel(page)
    try:
        yield page
    finally:
        page.evaluate(f"{SESSION}.shutdown()")
        page.close()


@contextmanager
def tab(page, name):
    """The notebook, with its kernel ready, in a page that has JupyterLab loaded already."""
    panel = page.evaluate_handle(
        "path => jupyterapp.commands.execute('docmanager:open', {path})", name
    )
    try:
        page.wait_for_function(
            "panel => jupyterapp.shell.currentWidget === panel", arg=panel, timeout=20_000
        )
        wait_for_kernel(page)
        yield
    finally:
        panel.evaluate("panel => panel.sessionContext.shutdown().then(() => panel.dispose())")
        panel.dispose()


def run_unseen(page, code):
    """Run code in the notebook's kernel, but in no cell."""
    request = f"{SESSION}.session.kernel.requestExecute({{code, silent: true}})"
    reply = page.evaluate(f"code => {request}.done.then(reply => reply.content)", code)
    assert reply["status"] == "ok", reply


def cells(page):
    """The cells as the notebook would save them."""
    return json.loads(
        page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON().cells)")
    )


def run_all(page):
    """Run every cell, and return the outputs as the notebook would save them."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    code = [cell for cell in cells(page) if cell["cell_type"] == "code"]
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
