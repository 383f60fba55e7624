"""The changes to nbgrader, which the course's nbgrader_config.py names."""

import ast
import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked

from ..writing import write_whole
from .hidden import NoMarks
from .running import Processed, Run, failure

__all__ = ["ClearStrayCells", "ClearTracebacks", "Marks", "Run"]


class ClearStrayCells(NbGraderPreprocessor):
    """Make a copied cell an ordinary one. nbgrader would stop marking the class at it."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Processed:
        if "grade_id" not in cell.metadata.get("nbgrader", {}):
            cell.metadata.pop("nbgrader", None)
        return cell, resources


class ClearTracebacks(NbGraderPreprocessor):
    """A test's traceback quotes its hidden lines, and a failed assertion may quote the answer."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Processed:
        if is_grade(cell) and is_locked(cell):
            for i, output in enumerate(cell.get("outputs", [])):
                if output.output_type == "error":
                    ours = output.ename == NoMarks.__name__
                    message = output.evalue if ours else f"The test failed, with {output.ename}."
                    cell.outputs[i] = failure(NoMarks(message))
        return cell, resources


class Marks(ExportPlugin):
    """A CSV with a row for each submission, and one that counts each named misconception."""

    def export(self, gradebook: Gradebook) -> None:
        chosen = [
            submission
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
            for submission in sorted(assignment.submissions, key=lambda each: each.student.id)
            if not self.student or submission.student.id in map(str, self.student)
        ]
        rows = [
            [
                each.assignment.name,
                each.student.id,
                max(0, each.score - each.late_submission_penalty),
                each.max_score,
                "yes" if each.needs_manual_grade else "no",
            ]
            for each in chosen
        ]
        path = Path(self.to or "grades.csv")
        _write(path, "assignment student score max_score needs_marking", rows)
        counts = Counter(found for each in chosen for found in self._misconceptions(each))
        sizes = Counter(each.assignment.name for each in chosen)
        commonest = sorted(counts, key=lambda found: (found[0], -counts[found], found))
        _write(
            beside := path.with_stem(f"{path.stem}-misconceptions"),
            "assignment test misconception students out_of",
            [[*found, counts[found], sizes[found[0]]] for found in commonest],
        )
        self.log.info("Wrote %d marks to %s, and misconceptions to %s.", len(chosen), path, beside)
        if waiting := sum(each.needs_manual_grade for each in chosen):
            self.log.warning("%d of them still need marking by hand.", waiting)

    def _misconceptions(self, submission: SubmittedAssignment) -> Iterator[tuple[str, str, str]]:
        """A message names a misconception if the test that gave it spells it out."""
        course, name = self.parent.coursedir, submission.assignment.name
        folder = course.format_path(course.autograded_directory, submission.student.id, name)
        for path in Path(folder).glob("*.ipynb"):
            for cell in filter(is_grade, nbformat.read(path, 4).cells):
                for output in cell.get("outputs", []):
                    if is_locked(cell) and output.get("ename") == NoMarks.__name__:
                        nodes = ast.walk(ast.parse(cell.source))
                        if output.evalue in [n.value for n in nodes if isinstance(n, ast.Constant)]:
                            yield name, cell.metadata.nbgrader.grade_id, output.evalue


def _write(path: Path, header: str, rows: Iterable[list[Any]]) -> None:
    def shown(value: Any) -> str:
        if not isinstance(value, str):
            return f"{value:g}"
        # A spreadsheet would take =1+1 for a formula, and 007 for the number 7.
        return value if value[:1].isalpha() else f"'{value}"

    csv.writer(text := io.StringIO()).writerows([header.split(), *(map(shown, r) for r in rows)])
    write_whole(path, text.getvalue().encode("utf-8-sig"))
