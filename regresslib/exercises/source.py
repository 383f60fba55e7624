"""Read a function's code: to show a solution, and to see which route an answer takes."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any


def _definition(function: Callable[..., Any]) -> tuple[list[str], ast.FunctionDef | None]:
    """The lines of a function made by `def`, and their tree; None for anything else."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
        tree = ast.parse(source).body[0]
    except (OSError, TypeError, SyntaxError):
        return [], None
    if isinstance(tree, ast.FunctionDef) and tree.name == function.__name__:
        return source.splitlines(), tree
    return [], None


def pasteable(function: Callable[..., Any], name: str | None) -> str:
    """A definition under this name, without annotations; with no name, steps that set `answer`."""
    lines, tree = _definition(function)
    if tree is None:
        return ""
    first = tree.body[0].lineno - 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    if first < tree.lineno:  # the body shares its line with the `def`
        lines = [f"    {ast.unparse(statement)}" for statement in tree.body]
        first, last = 0, -1
    else:
        last = tree.body[-1].lineno - 1
    if name is None:
        lines[last] = lines[last].replace("return ", "answer = ", 1)
        return textwrap.dedent("\n".join(lines[first:]))
    for argument in ast.walk(tree.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return "\n".join([f"def {name}({ast.unparse(tree.args)}):", *lines[first:]])


def has_code_after_blank(function: Callable[..., Any]) -> bool:
    """Does a `return ...` stand above other statements?"""
    tree = _definition(function)[1]
    return tree is not None and "return ..." in map(ast.unparse, tree.body[:-1])


def names_used(function: Any) -> set[str]:
    """Each global and attribute that a function names, and those that the student's helpers do."""
    scope, seen = getattr(function, "__globals__", {}), set()
    todo, names = [getattr(function, "__code__", None)], set[str]()
    while todo:
        code = todo.pop()
        if isinstance(code, CodeType) and code not in seen:
            seen.add(code)
            names.update(code.co_names)
            todo += code.co_consts
            for found in map(scope.get, code.co_names):
                if isinstance(found, FunctionType) and found.__globals__ is scope:
                    todo.append(found.__code__)
                elif callable(found):  # an alias, as from `import … as`
                    names.add(getattr(found, "__name__", ""))
    return names
