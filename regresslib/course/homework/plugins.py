"""The changes to nbgrader, which the course's nbgrader_config.py names."""

import csv
import io
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked

from ..kernel import QUIET_WIDGETS, CourseKernelManager
from ..writing import write_whole
from .hidden import NoMarks

Processed = tuple[NotebookNode, Any]


def _no_marks(message: str) -> NotebookNode:
    return new_output("error", ename=NoMarks.__name__, evalue=message, traceback=[message])


class ClearStrayCells(NbGraderPreprocessor):
    """Make a copied cell an ordinary one. nbgrader would stop marking the class at it."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Processed:
        if "grade_id" not in cell.metadata.get("nbgrader", {}):
            cell.metadata.pop("nbgrader", None)
        return cell, resources


class Run(Execute):
    """Run a submission in this Python. If a cell hangs or crashes it, start again without that.

    nbgrader would interrupt the cell, which a bare `except:` or a long call into C can ignore.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            kernel_manager_class=CourseKernelManager,
            interrupt_on_timeout=False,
            shutdown_kernel="immediate",
            timeout_func=self._seconds,
            **settings,
        )

    def _seconds(self, cell: NotebookNode) -> int:
        """The given cell that imports the libraries must not fail because the machine is busy."""
        return self.timeout * (10 if is_locked(cell) and not is_grade(cell) else 1)

    def preprocess(self, nb: NotebookNode, resources: Any) -> Processed:
        self.left_out: dict[int, str] = {}
        while True:
            self.running: int | None = None
            try:
                return super().preprocess(nb, resources)
            except (CellTimeoutError, DeadKernelError) as error:
                if self.running is None:
                    raise
                self.left_out[self.running] = (
                    f"Stopped after {self.timeout} seconds. Is there a loop that never ends?"
                    if isinstance(error, CellTimeoutError)
                    else "Python itself stopped here. Did this call exit(), or fill the memory?"
                )
                self.log.warning("Starting again without cell %d.", self.running + 1)

    def on_cell_executed(self, **about: Any) -> None:
        """After exit(), the kernel lingers, and a later cell would get the blame."""
        payloads = about["execute_reply"]["content"].get("payload", [])
        if any(payload["source"] == "ask_exit" for payload in payloads):
            raise DeadKernelError
        super().on_cell_executed(**about)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Processed:
        if index in self.left_out:
            cell.outputs = [_no_marks(self.left_out[index])]
            return cell, resources
        self.running = index
        self.widget_registry = QUIET_WIDGETS  # here, since the start of each run resets it
        cell, resources = super().preprocess_cell(cell, resources, index)
        if is_grade(cell) and cell.cell_type == "code":  # to nbgrader, a warning is a failure
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        return cell, resources


class ClearTracebacks(NbGraderPreprocessor):
    """A test's traceback quotes its hidden lines, and a failed assertion may quote the answer."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Processed:
        if is_grade(cell) and is_locked(cell):
            for i, output in enumerate(cell.get("outputs", [])):
                if output.output_type == "error":
                    ours = output.ename == NoMarks.__name__
                    message = output.evalue if ours else f"The test failed, with {output.ename}."
                    cell.outputs[i] = _no_marks(message)
        return cell, resources


class Marks(ExportPlugin):
    """A row for each submission, in a CSV that a spreadsheet opens as it was meant."""

    def export(self, gradebook: Gradebook) -> None:
        chosen = [
            submission
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
            for submission in sorted(assignment.submissions, key=lambda each: each.student.id)
            if not self.student or submission.student.id in map(str, self.student)
        ]
        writer = csv.writer(text := io.StringIO())
        writer.writerow(["assignment", "student", "score", "max_score", "needs_marking"])
        for each in chosen:
            name = each.student.id
            # A spreadsheet would take =1+1 for a formula, and 007 for the number 7.
            name = name if name[0].isalpha() else f"'{name}"
            score = max(0, each.score - each.late_submission_penalty)
            unfinished = "yes" if each.needs_manual_grade else "no"
            writer.writerow(
                [each.assignment.name, name, f"{score:g}", f"{each.max_score:g}", unfinished]
            )
        write_whole(path := Path(self.to or "grades.csv"), text.getvalue().encode("utf-8-sig"))
        self.log.info("Wrote %d marks to %s.", len(chosen), path)
        if waiting := sum(each.needs_manual_grade for each in chosen):
            self.log.warning("%d of them still need marking by hand.", waiting)
