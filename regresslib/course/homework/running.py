"""Run a submission in the sandbox, and its tests outside, where it cannot read or sway them."""

import ast
import io
import re
import shutil
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute
from traitlets import Bool

from ..kernel import QUIET_WIDGETS, CourseKernelManager
from . import sandbox
from .hidden import NoMarks
from .inert import inert_output, inert_text
from .remote import REPLY, Scope

Processed = tuple[NotebookNode, Any]


def failure(error: BaseException) -> NotebookNode:
    name = NoMarks.__name__ if isinstance(error, NoMarks) else f"the error {type(error).__name__}"
    return new_output("error", ename=name, evalue=str(error), traceback=[str(error) or name])


class SandboxedKernel(CourseKernelManager):
    wrapper: list[str]

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [*self.wrapper, *super().format_kernel_cmd(extra_arguments)]


class Run(Execute):
    """If a cell hangs or crashes Python, start again without it.

    nbgrader would interrupt the cell, which a bare `except:` or a long call into C can ignore.
    """

    sandbox = Bool(True, help="If False, a submission can do all that you can.").tag(config=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            kernel_manager_class=CourseKernelManager,
            kernel_name="python3",
            interrupt_on_timeout=False,
            shutdown_kernel="immediate",
            timeout_func=self._seconds,
            **settings,
        )

    def _seconds(self, cell: NotebookNode) -> int:
        """The given cell that imports the libraries must not fail because the machine is busy."""
        return self.timeout * (10 if _name(cell) in self.given else 1)

    def preprocess(self, nb: NotebookNode, resources: Any) -> Processed:
        about, self.folder = resources["nbgrader"], Path(resources["metadata"]["path"]).resolve()
        # A cell's metadata is the student's to change, so only the gradebook says what is a test.
        with Gradebook(about["db_url"]) as gradebook:
            master = gradebook.find_notebook(about["notebook"], about["assignment"])
            self.given = {cell.name: cell.source for cell in master.source_cells if cell.locked}
            self.tests = {cell.name for cell in master.grade_cells if cell.name in self.given}
            answers = {cell.name for cell in master.solution_cells}
        with tempfile.TemporaryDirectory() as temporary:
            self.home = Path(temporary).resolve()
            try:
                self.wrapper = sandbox.command(self.home) if self.sandbox else []
            except SystemExit:  # or next time nbgrader would take this copy for a marked one
                shutil.rmtree(self.folder)
                raise
            # The notebook stays behind: by now its hidden tests are back in it.
            hidden = shutil.ignore_patterns("*.ipynb", ".*")
            shutil.copytree(self.folder, self.home / "data", ignore=hidden)
            self._run_all(nb, resources)
        nb.cells = [self._inert(cell, answers) for cell in nb.cells]
        nb.metadata = {"kernelspec": nb.metadata.kernelspec, "language_info": {"name": "python"}}
        nb.nbformat_minor = 5  # whose cells have ids, as the new ones do
        return nb, resources

    def start_new_kernel(self, **settings: Any) -> None:
        if self.wrapper:  # with no network, the kernel talks through sockets in its folder
            self.km = SandboxedKernel(transport="ipc", ip=str(self.home / "socket"))
            self.km.connection_file, self.km.wrapper = str(self.home / "kernel.json"), self.wrapper
            settings |= {"env": {}, "stdout": DEVNULL, "stderr": DEVNULL}
        super().start_new_kernel(**settings, cwd=self.home / "data")

    def _run_all(self, nb: NotebookNode, resources: Any) -> Processed:
        self.left_out: dict[int, str] = {}
        while True:
            self.running: int | None = None
            self.lost: Exception | None = None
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
        self.running = index
        self.widget_registry = QUIET_WIDGETS  # here, since the start of each run resets it
        if index in self.left_out:
            cell.outputs = [failure(NoMarks(self.left_out[index]))]
        elif cell.cell_type == "code" and _name(cell) in self.tests:
            cell.outputs = self._test(self.given[_name(cell)])
            self.nb.cells[index] = cell  # nbclient has put the last request in its place
            if self.lost:
                raise self.lost
        else:
            return super().preprocess_cell(cell, resources, index)
        return cell, resources

    def _test(self, source: str) -> list[NotebookNode]:
        """Its outputs. To nbgrader, a last line that gives a number is the partial credit."""
        scope, printed, outputs = Scope(self._send), io.StringIO(), []
        for line in re.findall(r"(?m)^(?:import|from) .*", "\n".join(self.given.values())):
            with suppress(ImportError, SyntaxError):
                exec(line, scope)  # so that a test's `np` is not the student's
        try:
            code = ast.parse(source)
            last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
            with chdir(self.folder), redirect_stdout(printed):
                exec(compile(code, "test", "exec"), scope)
                if last and (value := eval(ast.unparse(last), scope)) is not None:
                    outputs.append(new_output("execute_result", {"text/plain": str(value)}))
        except Exception as error:
            outputs.append(failure(error))
        return [new_output("stream", text=printed.getvalue()), *outputs]

    def _send(self, code: str) -> str:
        if not self.lost:
            try:
                cell = self.execute_cell(new_code_cell(code), self.running, store_history=False)
            except (CellTimeoutError, DeadKernelError) as error:
                self.lost = error  # kept, since a test may catch any error
            else:
                for output in cell.outputs:
                    if REPLY in output.get("data", {}):
                        return output.data[REPLY]
        raise NoMarks("Your answer could not be read. It should be made of ordinary numbers.")

    def _inert(self, cell: NotebookNode, answers: set[str]) -> NotebookNode:
        """A new cell, with only what marking needs of the old one."""
        if cell.cell_type == "code":
            test = _name(cell) in self.tests
            outputs = cell.outputs if test else [inert_output(each) for each in cell.outputs]
            new = new_code_cell(cell.source, outputs=outputs)
        elif _name(cell) in self.given:
            new = new_markdown_cell(self.given[_name(cell)])
        else:
            new = inert_text(cell)
        if _name(cell):
            new.metadata.nbgrader = {**cell.metadata.nbgrader, "solution": _name(cell) in answers}
        return new


def _name(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")
