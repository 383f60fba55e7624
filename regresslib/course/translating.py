"""Put a lesson into the chosen language: its prose by the paragraph, and its code by the line."""

import ast
import re
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from ..lessons import SOURCE
from ..words import _, chosen, in_code, words_of
from .contents import CONTENTS
from .lessons import GLOSSARY

# A slide, fenced code, or a paragraph.
BLOCK = re.compile(r"<!-- slide:.*?-->|```.*?```|\S.*?(?=\n\n|\n<!-- slide:|\Z)", re.DOTALL)


def in_prose(markdown: str, translate: Callable[[str], str]) -> str:
    return BLOCK.sub(lambda block: translate(block[0]), markdown)


def english(source: Path) -> NotebookNode:
    import jupytext  # here, as nbval alone can test the notebooks without it

    return jupytext.read(source, fmt="py:percent")


def choosing_language(code: str) -> str:
    """A lesson's first cell, with the call that chooses the language after its opening imports."""
    end = 0
    for statement in ast.parse(code).body:
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            break
        end = statement.end_lineno or 0
    lines, rl = code.splitlines(), "import regresslib as rl"
    call = f'rl.language("{chosen()}")  # ' + _("figures, tables and hints in this language")
    imports = lines[:end] if rl in lines[:end] else [rl, *lines[:end]]
    return "\n".join([*imports, "", call, *lines[end:]])


def translated(source: Path) -> NotebookNode:
    notebook = english(source)
    if chosen() != "en":
        for cell in notebook.cells:
            apply = in_code if cell.cell_type == "code" else in_prose
            cell.source = apply(cell.source, words_of(source))
        first = next(cell for cell in notebook.cells if cell.cell_type == "code")
        first.source = choosing_language(first.source)
    return notebook


def glossary() -> str:
    """It is translated by the line, as code is."""
    return in_code((SOURCE.parent / GLOSSARY).read_text(encoding="utf-8"), words_of(CONTENTS))
