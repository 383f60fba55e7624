"""Turn `notebooks/source/NN-topic.py` into the executed `notebooks/NN-topic.ipynb`."""

import sys
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from ..shipped import folder

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, where: Path) -> None:
    """Run a notebook in place, and keep only what a reader without a kernel can use."""
    NotebookClient(
        notebook, timeout=120, record_timing=False, store_widget_state=False,
        extra_arguments=["--log-level=ERROR"], coalesce_streams=True,
        resources={"metadata": {"path": str(where)}},
    ).execute()  # fmt: skip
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


def build(source: Path, target: Path) -> None:
    import jupytext

    notebook = jupytext.read(source, fmt="py:percent")
    for number, cell in enumerate(notebook.cells):
        # Fixed ids, so that a rebuild without changes makes no diff.
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
    notebook.metadata = nbformat.from_dict(METADATA)
    execute(notebook, target.parent)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main(prefixes: list[str]) -> None:
    """Build the lessons whose names start with one of the prefixes, or all of them."""
    lessons = folder("notebooks")
    sources = sorted(lessons.glob("source/*.py"))
    chosen = [source for source in sources if source.name.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No lesson starts with {prefixes}. Give a lesson's number, such as 03.")
    for source in chosen:
        print(f"Building {source.stem}", flush=True)
        build(source, lessons / f"{source.stem}.ipynb")


if __name__ == "__main__":
    main(sys.argv[1:])
