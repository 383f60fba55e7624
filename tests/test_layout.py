"""Imports point one way, lazy and type-only ones too; and a method fits on a screen."""

import ast
import inspect
import pickle
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import regresslib as rl

ROOT = Path(rl.__file__).parent
# Each may import from itself and from earlier lines, but not from its own line.
LAYERS = [
    "checks display moved progress shipped",
    "results datasets",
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


def test_imports_point_down_and_never_at_an_old_path():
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
    ("method", "step"),
    [
        (rl.ols, "np.linalg.solve(R, Q.T @ y)"),
        (rl.ridge, "d / (d**2 + lam)"),
        (rl.lasso, "next_knot("),
        (rl.lwlr, "np.exp("),
        (rl.pcr, "U[:, :m].T @ y / d[:m]"),
        (rl.stagewise, ".argmax()"),
    ],
)
def test_a_method_shows_its_own_steps_in_a_screen(method, step):
    source = inspect.getsource(method)
    assert step in source and len(source.splitlines()) <= 35


def test_old_paths_work_as_attributes_in_pickles_and_for_settings(monkeypatch):
    assert (
        rl.ridge_regression.ridge is rl.ridge and rl.explore.paths.stagewise is rl.explore.stagewise
    )
    assert pickle.loads(b"cregresslib.simulation\nErrorParts\n.") is rl.ErrorParts
    monkeypatch.setattr("regresslib.comparison.LWLR_ROWS", 7)
    assert rl.judging.comparison.LWLR_ROWS == 7
    scope = {}
    exec("from regresslib.spectrum import *", scope)
    assert scope["effective_df"] is rl.effective_df
    assert not hasattr(rl, "nothing") and not hasattr(rl.spectrum, "nothing")
