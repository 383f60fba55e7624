"""The module paths of earlier releases, which still import."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def _into(package: str, names: str, old: str = "") -> dict[str, str]:
    return {old + name: f"{package}.{name}" for name in names.split()}


# An old path, and the modules that now hold its names.
MOVED = {
    **_into("numerics", "centring rank solvers sparse steep_weights"),
    **_into("judging", "cross_validation simulation"),
    **_into(
        "explore.topics", "conditioning geometry lines local paths tradeoff validation", "explore."
    ),
    **_into(
        "exercises.topics",
        "bias_variance choosing conditioning lasso least_squares locally_weighted ridge solvers "
        "stagewise",
        "exercises.",
    ),
    "comparison": "reports judging.comparison",
    "explore.mechanism": "explore.explorer explore.scene",
    "forward_stagewise": "methods.stagewise",
    "lasso_regression": "methods.lasso numerics.active_set",
    "least_squares": "methods.least_squares",
    "locally_weighted": "methods.locally_weighted numerics.neighbours",
    "ridge_regression": "methods.ridge numerics.iterative",
    "spectrum": "numerics.spectrum judging.conditioning",
}


class _OldModule(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """A changed setting must reach the code that reads it."""
        for module in [self, *vars(self).get("_homes", [])]:
            if module is self or (name in vars(module) and name[0] != "_"):
                vars(module)[name] = value


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        return ModuleSpec(name, self) if package == "regresslib" and rest in MOVED else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        paths = MOVED[module.__name__.removeprefix("regresslib.")].split()
        homes = [import_module(f"regresslib.{path}") for path in paths]
        for home in reversed(homes):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
        vars(module)["_homes"] = homes


def attribute(package: str, name: str) -> ModuleType:
    """For a package's `__getattr__`, so that `rl.centring` works without an import, as it did."""
    if f"{package}.{name}".removeprefix("regresslib.") in MOVED:
        return import_module(f"{package}.{name}")
    raise AttributeError(f"module {package!r} has no attribute {name!r}")


sys.meta_path.append(_Finder())
