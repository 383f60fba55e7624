"""One lesson of the site: its title, its slides, and its run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ..build import SECONDS, WIDGET, run_cells, tidy
from ..sending import LIST
from ..writing import write_whole
from . import answers, prose
from .questions import recorded_in
from .slides import Slide, find_slides

SETUP = "".join(f"__import__('importlib').import_module('{__package__}.{name}').install()\n"
                for name in ["frames", "folds"])  # fmt: skip
STATE = "application/vnd.jupyter.widget-state+json"


@dataclass(frozen=True)
class Lesson:
    path: Path
    notebook: NotebookNode
    data: Mapping[str, bytes]  # it runs in a folder that has only these files
    language: str = "en"

    @property
    def heading(self) -> str:
        text = (cell.source for cell in self.notebook.cells if cell.cell_type == "markdown")
        return next(filter(None, map(prose.heading, text)), "")

    @property
    def title(self) -> str:
        return self.heading or self.path.stem

    @property
    def minutes(self) -> str:
        """A number and its unit, in any language, in bold at the start of a line."""
        text = next((c.source for c in self.notebook.cells if c.cell_type == "markdown"), "")
        found = re.search(r"(?m)^\*\*(\d{1,3} ?[^\W\d_]+)", text)
        return found[1] if found else ""

    @property
    def slides(self) -> list[Slide]:
        try:
            return find_slides(self.notebook)
        except ValueError as error:
            raise ValueError(f"{self.path}: {error}") from None

    @property
    def code(self) -> list[NotebookNode]:
        return [cell for cell in self.notebook.cells if cell.cell_type == "code"]

    def fault(self, cell: NotebookNode, text: str) -> ValueError:
        number = [other is cell for other in self.notebook.cells].index(True) + 1
        first = cell.source.strip().partition("\n")[0]
        return ValueError(f"{self.path}, cell {number}, which starts\n    {first}\n{text}")

    def run(self, stop: Event) -> "Lesson":
        """Execute it in place, with its explorers recorded as frames."""
        for cell in self.code:
            cell.outputs = []
        started = []
        whole, setup = nbformat.v4.new_notebook(), nbformat.v4.new_code_cell(SETUP)
        if self.language != "en":
            setup.source += f"__import__('regresslib').language({self.language!r})"
        whole.cells = [setup, *self.notebook.cells]
        with TemporaryDirectory(ignore_cleanup_errors=True) as where:
            for name, content in self.data.items():
                write_whole(Path(where, name), content)
            try:
                run_cells(
                    whole, Path(where), stop, store_widget_state=True,
                    on_cell_execute=lambda cell, **_: started.append(cell),
                )  # fmt: skip
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                if started[-1] is setup:
                    raise ValueError(f"{self.path} could not start. It {_why(error)}") from None
                raise self.fault(started[-1], _why(error)) from None
        widgets = whole.metadata.get("widgets", {}).get(STATE, {}).get("state", {})
        for cell in self.code:
            cell.outputs = nbformat.from_dict(list(_unwrapped(cell.outputs, widgets)))
        tidy(self.notebook)
        return self

    def withhold(self, uncut: "Lesson") -> None:
        """Drop the solutions that its run recorded, and refuse a right answer in the code."""
        left, written = ([cell.source for cell in one.code] for one in (self, uncut))
        sealed = {one["name"]: one for cell in uncut.code for one in recorded_in(cell)}
        for i, (cell, twin) in enumerate(zip(self.code, uncut.code, strict=True)):
            for verdict in recorded_in(cell):
                verdict["solution"] = ""
                # Only the lesson as written can seal the lecturer's own exercises.
                if not verdict["sealed"] and (whole := sealed.get(verdict["name"])):
                    verdict.update(sealed=whole["sealed"], uses_library=whole["uses_library"])
                    verdict["own"] = True
            if _passes(cell) or (_passes(twin) and answers.survives(written[: i + 1], left)):
                raise self.fault(
                    cell,
                    "checks a right answer, which would give it away. Put the ... back, "
                    "or tag `solution` both this cell and any that holds the answer.",
                )


def _passes(cell: NotebookNode) -> bool:
    return any(verdict["passed"] for verdict in recorded_in(cell))


def _why(error: Exception) -> str:
    if not isinstance(error, CellExecutionError):
        slow = isinstance(error, CellTimeoutError)
        return f"had not finished after {SECONDS} seconds." if slow else "made Python stop."
    text = f"failed with {error.ename}: {error.evalue}"
    if error.ename in ("FileNotFoundError", "ModuleNotFoundError"):
        text += f"\nA lesson gets only the files that it names or imports, and those in {LIST}."
    return text


def _unwrapped(outputs: list[Any], widgets: Mapping[str, Any]) -> Iterator[Any]:
    """The outputs, with what each widget shows at first in place of the widget."""

    def inside(model: str) -> Iterator[Any]:
        state = widgets.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
        yield from _unwrapped(state.get("outputs", []), widgets)
        for child in state.get("children", []):
            yield from inside(child)

    for output in outputs:
        if view := output.get("data", {}).get(WIDGET):
            note = {"text/markdown": "*The notebook has a control here, which needs Python.*"}
            yield nbformat.v4.new_output("display_data", note)
            yield from inside(view["model_id"])
        else:
            yield output
