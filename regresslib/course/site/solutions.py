"""Leave the solutions out of a course's files."""

import re
from urllib.parse import unquote

import nbformat

from . import answers

TAG = "solution"
FOLD = re.compile(
    r"<details[^>]*>\s*<summary[^>]*>(<[^>]*>|\W)*((show|the|an?|model|worked) )*"
    r"(solutions?|answers?|worked steps|model analysis)\b",
    re.IGNORECASE,
)


def _without_folds(markdown: str) -> str:
    while found := FOLD.search(markdown):
        depth, end = 0, len(markdown)
        for tag in re.finditer(r"(?i)<(/?)details[^>]*>", markdown[found.start() :]):
            depth += -1 if tag[1] else 1
            if not depth:
                end = found.start() + tag.end()
                break
        markdown = markdown[: found.start()] + markdown[end:].lstrip("\n")
    return markdown


def _notebook(content: bytes) -> bytes:
    """Every cell keeps its place. Saved outputs go: any of them might show a solution."""
    notebook = nbformat.v4.reads(content.decode())
    notebook.metadata.pop("widgets", None)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, text in zip(code, answers.cut([c.source for c in code], to_run=True), strict=True):
        cell.update(source=text, outputs=[], execution_count=None)
    for cell in notebook.cells:
        if TAG in cell.metadata.get("tags", []):
            lines = [f"# {answers.LEFT_OUT}", *answers.only_exercises(cell.source)]
            cell.source = "\n".join(lines) if cell.cell_type == "code" else answers.LEFT_OUT
            cell.metadata.tags.remove(TAG)
        elif cell.cell_type == "markdown":
            cell.source = _without_folds(cell.source)
        for name in list(cell.get("attachments", {})):
            if name not in unquote(cell.source):
                del cell.attachments[name]
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def strip(name: str, content: bytes, elsewhere: str) -> bytes:
    """A notebook, module or Markdown file without solutions. `elsewhere` is the lessons' text."""
    try:
        if name.endswith(".ipynb"):
            return _notebook(content)
        if name.endswith(".md") and b"<details" in content:
            return _without_folds(content.decode()).encode()
        if name.endswith(".py") and b"Exercise" in content:
            code = content.decode("utf-8-sig")
            return answers.cut([code], to_run=True, elsewhere=elsewhere)[0].encode()
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return content
