"""Turn `notebooks/source/NN-topic.py` into the executed `notebooks/NN-topic.ipynb`."""

import os
import sys
from base64 import b64decode, b64encode
from concurrent.futures import CancelledError
from io import BytesIO
from pathlib import Path
from threading import Event

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from ..shipped import folder
from .kernel import CourseKernels
from .stopping import without_traceback, workers

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, where: Path, stop: Event | None = None) -> None:
    """Run a notebook in place, and tidy it. Once `stop` is set, no further cell starts."""

    def before_cell(**_: object) -> None:
        if stop and stop.is_set():
            raise CancelledError

    NotebookClient(
        notebook, AsyncKernelManager(kernel_spec_manager=CourseKernels()),
        timeout=120, record_timing=False, store_widget_state=False,
        extra_arguments=["--log-level=ERROR"], coalesce_streams=True,
        resources={"metadata": {"path": str(where)}}, on_cell_start=before_cell,
    ).execute(cleanup_kc=True, env={**os.environ, "TQDM_DISABLE": "1"})  # fmt: skip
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
    picture = Image.open(BytesIO(image)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(buffer, "png", optimize=True)
    return buffer.getvalue()


def build(source: Path, target: Path, stop: Event | None = None) -> None:
    import jupytext

    notebook = jupytext.read(source, fmt="py:percent")
    for number, cell in enumerate(notebook.cells):
        # Fixed ids, so that a rebuild without changes makes no diff.
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    notebook.metadata = nbformat.from_dict(METADATA)
    execute(notebook, target.parent, stop)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main(prefixes: list[str]) -> None:
    """Build the lessons whose names start with one of the prefixes, or all of them."""
    lessons = folder("notebooks")
    sources = sorted(lessons.glob("source/*.py"))
    chosen = [source for source in sources if source.name.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No lesson starts with {prefixes}. Give a lesson's number, such as 03.")
    with without_traceback(), workers(1) as (pool, stop):
        for source in chosen:
            print(f"Building {source.stem}", flush=True)
            pool.submit(build, source, lessons / f"{source.stem}.ipynb", stop).result()


if __name__ == "__main__":
    main(sys.argv[1:])
