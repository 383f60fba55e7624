"""Imports point one way, lazy and type-only ones too; and a method fits on a screen."""

import ast
import inspect
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import regresslib as rl

ROOT = Path(rl.__file__).parent
# Each may import from itself and from earlier lines, but not from its own line.
LAYERS = [
    "words",
    "checks display progress shipped",
    "results datasets lessons",
    "numerics",
    "methods",
    "judging",
    "library tables estimators",
    "plots",
    "reports explore exercises",
    "__init__",
    "course",
    "__main__",
]
LEVEL = {part: level for level, line in enumerate(LAYERS) for part in line.split()}
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
    if "notebooks" not in path.relative_to(ROOT).parts
}


def imports(module, source):
    package = module if FILES[module].stem == "__init__" else module.rpartition(".")[0]
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            found |= {
                f"{base}.{a.name}" if f"{base}.{a.name}" in FILES else base for a in node.names
            }
    return {name for name in found if name.split(".")[0] == "regresslib"}


GRAPH = {module: imports(module, path.read_text("utf-8")) for module, path in FILES.items()}


def part(module):
    return [*module.split("."), "__init__"][1]


def test_lazy_and_type_only_imports_are_seen():
    source = "if TYPE_CHECKING:\n from ..plots import canvas\ndef f():\n import regresslib"
    assert imports("regresslib.methods.ridge", source) == {"regresslib.plots.canvas", "regresslib"}


def test_imports_point_down():
    wrong = [
        (module, other)
        for module, others in GRAPH.items()
        for other in others
        if other not in FILES
        or (part(other) != part(module) and LEVEL[part(other)] >= LEVEL[part(module)])
    ]
    assert wrong == []


def test_there_is_no_cycle():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(FILES)


@pytest.mark.parametrize(
    "method", [rl.ols, rl.ridge, rl.lasso, rl.elastic_net, rl.lwlr, rl.pcr, rl.stagewise, rl.infer]
)
def test_a_methods_code_fits_on_a_screen(method):
    before, _docstring, after = inspect.getsource(method).split('"""')
    assert len((before + after).splitlines()) <= 35
