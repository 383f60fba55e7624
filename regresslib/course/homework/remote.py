"""How a test, which runs outside the student's kernel, reaches the answers inside it.

The kernel is asked only for a name, an attribute or a call, so it never holds a test or a right
answer. Its replies are the student's to forge, so they are JSON, and never a pickle.
"""

import builtins
import json
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import publish_display_data

from ...exercises.judge import numbers
from ...exercises.wording import describe

REPLY = "text/x-regresslib-reply"
KEPT: list[Any] = []  # in the kernel, the objects that cannot be sent
BUILDERS: dict[str, Callable[[Any], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "array": lambda parts: np.array(parts[0])[()],
    "series": lambda parts: pd.Series(*parts),
    "frame": lambda parts: pd.DataFrame(*parts),
}


def serve(scope: dict[str, Any], request: bytes) -> None:
    """In the kernel: look a name up, or call a function, and publish the result."""
    function, arguments, keywords = pickle.loads(request)
    try:
        result = (
            scope.get(arguments[0], ...) if function is None else function(*arguments, **keywords)
        )
    except (Exception, SystemExit) as error:
        said = describe(error, None, function, "the arguments that the question names", 0)
        reply = ["error", [type(error).__name__, said]]
    else:
        reply = _encode(result)
    publish_display_data({REPLY: json.dumps(reply)})


def _encode(value: Any) -> list[Any]:
    def made_of(kind: str, *parts: Any) -> list[Any]:
        return [kind, [_encode(part) for part in parts]]

    if value is ...:
        return ["missing", None]
    if isinstance(value, np.ndarray | np.generic):
        return made_of("array", value.tolist())
    if value is None or isinstance(value, int | float | str):
        return ["plain", value]
    if isinstance(value, pd.Series):
        return made_of("series", value.to_list(), list(value.index))
    if isinstance(value, pd.DataFrame):
        return made_of("frame", value.to_dict("split")["data"], list(value.index), list(value))
    for kind in (list, tuple, set, dict):
        if isinstance(value, kind):
            return made_of(kind.__name__, *(value.items() if isinstance(value, dict) else value))
    if (converted := numbers(value)) is not None:  # such as a Fraction
        return _encode(converted)
    KEPT.append(value)
    return ["kept", len(KEPT) - 1]


def _kept(number: int) -> Any:
    return KEPT[number]


class Scope(dict):
    """A test's names. One that it lacks is fetched by `send`, which runs code in the kernel."""

    def __init__(self, send: Callable[[str], str]) -> None:
        self.send = send

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name) or (value := self.ask(None, name)) is ...:
            raise KeyError(name)
        return value

    def ask(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        request = pickle.dumps((function, arguments, keywords))
        code = f"import {__name__} as _remote; _remote.serve(globals(), {request!r})"
        return self._decode(*json.loads(self.send(code)))

    def _decode(self, kind: str, content: Any) -> Any:
        if kind == "error":
            name, said = content
            base: Any = getattr(builtins, name, None)
            known = isinstance(base, type) and issubclass(base, Exception)
            raise type(name, (Raised, base) if known else (Raised,), {})(str(said))
        if kind in BUILDERS:
            return BUILDERS[kind]([self._decode(*part) for part in content])
        return Kept(self, content) if kind == "kept" else content if kind == "plain" else ...


class Raised(Exception):
    """An error in the kernel. Its message describes it for the student."""


class Kept:
    """Stands for a function or other object in the kernel."""

    def __init__(self, scope: Scope, number: int) -> None:
        self._scope, self._number = scope, number

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._scope.ask(self, *arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy would read whatever address __array_interface__ gave it
            raise AttributeError(name)
        return self._scope.ask(getattr, self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _kept, (self._number,)
