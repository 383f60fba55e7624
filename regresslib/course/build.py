"""Run a notebook, and keep what a reader without a kernel can use."""

import os
import signal
from base64 import b64decode, b64encode
from concurrent.futures import CancelledError
from io import BytesIO
from pathlib import Path
from threading import Event, Thread
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from .kernel import QUIET_WIDGETS, CourseKernels

SECONDS = 120  # for one cell
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def run_cells(notebook: NotebookNode, where: Path, stop: Event | None, **options: Any) -> None:
    """Run a notebook in place. Once `stop` is set, its cell is interrupted, and no other starts."""

    def before_cell(**_: object) -> None:
        if stop and stop.is_set():
            raise CancelledError

    def watch(stop: Event) -> None:
        while not finished.wait(0.5):
            kernel = getattr(manager.provisioner, "process", None)
            if stop.is_set() and kernel and client.code_cells_executed:
                kernel.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
                return

    manager, finished = AsyncKernelManager(kernel_spec_manager=CourseKernels()), Event()
    client = NotebookClient(
        notebook, manager, timeout=SECONDS, record_timing=False, coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"], resources={"metadata": {"path": str(where)}},
        on_cell_start=before_cell, **options,
    )  # fmt: skip
    client.widget_registry = QUIET_WIDGETS
    if stop:
        Thread(target=watch, args=[stop], daemon=True).start()
    try:
        client.execute(cleanup_kc=True, env={**os.environ, "TQDM_DISABLE": "1"})
    finally:
        finished.set()


def execute(notebook: NotebookNode, where: Path, stop: Event | None = None) -> None:
    """Run a notebook in place, and tidy it."""
    run_cells(notebook, where, stop, store_widget_state=False)
    tidy(notebook)


def tidy(notebook: NotebookNode) -> None:
    """Keep only what a reader without a kernel can use."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET, None)  # without its kernel it would show "model not found"
            if "image/png" in data:
                data["image/png"] = b64encode(small_png(b64decode(data["image/png"]))).decode()


def small_png(image: bytes) -> bytes:
    """The same picture in 256 colours, at about a third of the size."""
    buffer = BytesIO()
    picture = Image.open(BytesIO(image)).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert(
        "RGB"
    )
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(buffer, "png", optimize=True)
    return buffer.getvalue()
