"""Read the slides that are marked in a lesson. docs/contributing.md describes the marks."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

SLIDE = re.compile(r"<!-- slide: (?P<title>[^\n]*?) *(?:\n(?P<body>.*?))??-->", re.DOTALL)


@dataclass(frozen=True)
class Slide:
    title: str
    steps: list[list[str]]  # what each key press adds: Markdown, "@code", "@output" or "@picture"
    notes: str
    cell: NotebookNode | None  # the next code cell, which those three refer to
    attachments: NotebookNode | None  # the pictures that were pasted into its cell


def find_slides(notebook: NotebookNode) -> list[Slide]:
    slides = []
    for i, cell in enumerate(notebook.cells):
        following = next((c for c in notebook.cells[i + 1 :] if c.cell_type == "code"), None)
        for found in SLIDE.finditer(cell.source) if cell.cell_type == "markdown" else ():
            body, _, notes = f"\n{found['body'] or ''}".partition("\nNotes:")
            if "-->" in cell.source[found.end() :].partition("<!--")[0]:
                raise ValueError(
                    f"The slide {found['title']!r} has --> inside it, so the rest of it and its "
                    "notes would show on the page. Write → there."
                )
            steps = [
                [
                    part.strip()
                    for part in re.split(r"(?m)^(@code|@output|@picture)$", step)
                    if part.strip()
                ]
                for step in re.split(r"(?m)^@pause$", body)
            ]
            if following is None and re.search(r"(?m)^@(code|output|picture)$", body):
                raise ValueError(f"The slide {found['title']!r} needs a code cell after it.")
            pasted = cell.get("attachments")
            slides.append(Slide(found["title"], steps, notes.strip(), following, pasted))
    return slides
