"""An exercise as data: its inputs and results, with no code of its solution and no reasoning.

The same checker then serves a web page, and a course that leaves its solutions out.
"""

import builtins
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .running import run
from .source import names_used

FILE = "sealed-exercises.json"  # beside a lecturer's notebooks: {"format": 1, "exercises": […]}
SETTINGS = ("choices", "tolerance", "called", "forbidden")


def pack(value: Any) -> Any:
    """As JSON, keeping the types that a student's function could tell apart."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU":
        return {"array": [value.tolist(), value.dtype.str, value.shape]}
    if value is None or isinstance(value, int | float | str):
        return value
    if value is ...:
        return {"anything": None}
    if isinstance(value, list):
        return [pack(part) for part in value]
    if isinstance(value, tuple):
        return {"tuple": pack(list(value))}
    if isinstance(value, Mapping):
        return {"dict": pack([list(pair) for pair in value.items()])}
    if isinstance(value, BaseException):
        return {"raised": type(value).__name__}
    if type(value).__name__ == "DataFrame":
        return {"DataFrame": pack([value.to_dict("list"), value.index.tolist()])}
    if type(value).__name__ == "Series":
        return {"Series": pack([value.tolist(), value.index.tolist(), None, value.name])}
    raise TypeError(f"A {type(value).__name__} cannot be stored as data.")


def unpack(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return [unpack(part) for part in stored] if isinstance(stored, list) else stored
    ((kind, content),) = stored.items()
    if kind == "array":
        return np.array(content[0], content[1]).reshape(content[2])[()]
    if kind == "anything":
        return ...
    if kind == "raised":
        error = getattr(builtins, content, None) or getattr(np.linalg, content, BaseException)
        return BaseException.__new__(error)
    if kind in ("DataFrame", "Series"):
        import pandas as pd

        return getattr(pd, kind)(*unpack(content))
    return {"tuple": tuple, "dict": dict}[kind](unpack(content))


def seal(task: Any) -> dict[str, Any]:
    """An `Exercise` as JSON. Raises a TypeError if its inputs or results are not data."""
    sealed = {"name": task.name, "hints": task.hints}
    sealed |= {setting: pack(getattr(task, setting)) for setting in SETTINGS}
    sealed["forbidden"] = pack({names: task.words(why) for names, why in task.forbidden.items()})
    named = {task.words(message): mistake for message, mistake in task.mistakes.items()}
    if not task.inputs:
        return sealed | {"value": pack(task.answer()), "mistakes": pack(named)}
    inputs = [given for given, _ in task.cases]
    mistakes = {
        message: [
            [run(variant, given) for given in inputs]
            for variant in (mistake if isinstance(mistake, list) else [mistake])
        ]
        for message, mistake in named.items()
    }
    return sealed | {
        "called": task.called or task.answer.__name__,
        "parameters": list(inspect.signature(task.answer).parameters),
        "inverts": "inv" in names_used(task.answer),
        "inputs": pack(inputs),
        "results": pack([result for _, result in task.cases]),
        "mistakes": pack(mistakes),
    }


def unseal(sealed: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of an `Exercise`. In place of each function, one looks its result up."""
    fields = {name: unpack(sealed[name]) for name in [*SETTINGS, "mistakes"]}
    if "value" in sealed:
        return fields | {"answer": unpack(sealed["value"])}
    inputs = unpack(sealed["inputs"])
    keys = [json.dumps(pack(tuple(given))) for given in inputs]

    def stand_in(results: Sequence[Any]) -> Callable[..., Any]:
        by_input = dict(zip(keys, results, strict=True))
        return lambda *given: by_input[json.dumps(pack(given))]

    answer: Any = stand_in(unpack(sealed["results"]))
    kind = inspect.Parameter.POSITIONAL_ONLY
    answer.__signature__ = inspect.Signature(
        [inspect.Parameter(name, kind) for name in sealed["parameters"]]
    )
    mistakes = {text: list(map(stand_in, wrong)) for text, wrong in fields["mistakes"].items()}
    return fields | {"answer": answer, "inputs": inputs, "mistakes": mistakes}


def in_this_folder(name: str, hints: Sequence[str]) -> dict[str, Any] | None:
    """What the site sealed of that exercise. Its hints tell it from a namesake."""
    stored = json.loads(Path(FILE).read_bytes())["exercises"] if Path(FILE).is_file() else []
    return next((one for one in stored if [one["name"], one["hints"]] == [name, hints]), None)
