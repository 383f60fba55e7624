"""Sites of exercises, served on loopback, and a reader who answers them."""

import ast
import inspect
import re
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from textwrap import indent

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from regresslib.course.lessons import Course
from regresslib.course.site import building, download, edition, folds
from regresslib.course.site.lesson import Lesson
from regresslib.exercises import Verdict

from ..lessons.claims import CHECK


def site_of_cells(home, name, cells, offline=True):
    """A site with one lesson of these exercises' cells. It needs no kernel."""

    def run(lesson, stop):
        for cell in lesson.code:
            verdict = Verdict(False, "", False, CHECK.search(cell.source)[1])
            cell.outputs = [new_output("display_data", folds.record(verdict))]
        return lesson

    lessons = home / f"{name}-lessons"
    lessons.mkdir(exist_ok=True)
    code = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    book = new_notebook(cells=[new_markdown_cell("# Practice"), *code])
    nbformat.write(book, lessons / "01-practice.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lesson, "run", run)
        patch.setattr(download, "library", dict)
        patch.setattr(edition, "_library", bytes)
        building.build_site(home / name, Course(lessons), offline=offline)
    return home / name


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(directory):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=directory)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def form(page, name):
    return page.locator(f'[data-exercise="{name}"]')


def verdict(box):
    status = box.get_by_role("status")
    expect(status).to_have_attribute("data-state", re.compile("."), timeout=90_000)
    return status.text_content()


def answer(page, name, *typed):
    """Type or choose, press Check, and return the verdict."""
    box = form(page, name)
    if box.locator("[type=radio]").count():
        box.get_by_role("radio", name=typed[0], exact=True).check()
    for field, text in zip(box.locator("textarea, [type=text]").all(), typed, strict=False):
        field.fill(text)
    box.get_by_role("button", name="Check", exact=True).click()
    return verdict(box)


def as_on_a_page(message):
    message = re.sub(r'rl\.exercise\("[^"]+"\)\.hint\(\)', "the hints below.", message)
    return message.replace("run the cell again", "check again")


def mistake_as_code(task, module):
    """One of an exercise's named mistakes that needs only NumPy, as a student could type it."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    defined = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    defined |= {ast.unparse(n.targets[0]): n for n in tree.body if isinstance(n, ast.Assign)}
    (call,) = (
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "Exercise"
        and node.args[0].value == task.name
    )
    (mistakes,) = (keyword.value for keyword in call.keywords if keyword.arg == "mistakes")
    for wrong in defined[mistakes.id].value.values if hasattr(mistakes, "id") else mistakes.values:
        wrong = wrong.elts[0] if isinstance(wrong, ast.List) else wrong
        needed = [wrong]
        for node in needed:
            names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            needed += [defined[n] for n in sorted(names & set(defined)) if defined[n] not in needed]
        helpers = sorted(needed[1:], key=lambda node: node.lineno)
        lines = ["from __future__ import annotations", "from functools import partial"]
        # In a scope of their own, since the answer may take the name of one of them.
        body = "\n".join([*map(ast.unparse, helpers), f"return {ast.unparse(wrong)}"])
        code = "\n".join([*lines, "def make():", indent(body, "    "), "mistake = make()"])
        if not re.search(r"\b(rl|stats|special)\.", code):
            return code
    raise AssertionError(f"Every mistake of {task.name} needs more than NumPy.")
