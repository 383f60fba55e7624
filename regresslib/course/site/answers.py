"""Cut the answers to a lecturer's own exercises out of the code that defines them."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields

from ...exercises import Exercise

FIELDS = [field.name for field in fields(Exercise)]
MAGIC = re.compile(r"(?m)^([ \t]*)((\w+ *= *)?[%!]%?\w.*|[\w.]+\?+)$")
LEFT_OUT = "The solution is left out."


def _parse(code: str) -> list[ast.stmt]:
    for attempt in (code, MAGIC.sub(r"\1pass", code)):
        try:
            return ast.parse(attempt).body
        except SyntaxError:
            pass
    return []


def _calls(statement: ast.stmt, name: str) -> Iterator[ast.Call]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == name:
            yield node


def _names(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Assign):
        return _names(*statement.targets)
    if isinstance(statement, ast.AnnAssign):
        return _names(statement.target)
    return {statement.name} if isinstance(statement, ast.FunctionDef) else set()


def _edit(code: str, statements: list[ast.stmt], gone: set[ast.stmt], new: dict) -> str:
    """Without those statements and the comments above them, and with new text for some calls."""
    lines = code.encode().splitlines(keepends=True)  # ast counts columns in bytes
    for i, statement in reversed(list(enumerate(statements))):
        if statement in gone:
            del lines[statements[i - 1].end_lineno if i else 0 : statement.end_lineno]
            continue
        calls = [n for n in ast.walk(statement) if isinstance(n, ast.Call) and n in new]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset), reverse=True):
            first, last = call.lineno - 1, (call.end_lineno or 0) - 1
            before, after = lines[first][: call.col_offset], lines[last][call.end_col_offset :]
            lines[first : last + 1] = [before + new[call].encode() + after]
    return b"".join(lines).decode().lstrip("\n") if gone or new else code


def only_exercises(code: str) -> list[str]:
    """The statements that define an exercise, with the imports that they may need."""
    imports = ast.Import, ast.ImportFrom
    kept = [s for s in _parse(code) if isinstance(s, imports) or any(_calls(s, "Exercise"))]
    return list(map(ast.unparse, kept))


def cut(cells: Sequence[str], *, to_run: bool, elsewhere: str = "") -> list[str]:
    """A notebook's code cells, or a module, with no answer in them.

    Each `Exercise(...)` loses its arguments, and with them go the definitions of its answer,
    reasoning and mistakes, and the functions beside those that no other code, here or
    `elsewhere`, names. Code that is `to_run` keeps the hints, and loses each `.solution()`.
    """
    parsed = [_parse(code) for code in cells]
    flat = [statement for statements in parsed for statement in statements]
    gone: set[ast.stmt] = set()
    new: dict[ast.AST, str] = {}
    for i, statement in enumerate(flat):
        for call in _calls(statement, "solution") if to_run else ():
            if not call.args and isinstance(call.func, ast.Attribute):
                new[call] = f"print({LEFT_OUT!r})"
        for call in _calls(statement, "Exercise"):
            given = dict(zip(FIELDS, call.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
            if not {"name", "answer", "clue"} <= set(given):
                continue
            name, clue = ast.unparse(given["name"]), ast.unparse(given["clue"])
            rest = f"..., {clue}, ''" if to_run else "..."
            new[call] = f"{ast.unparse(call.func)}({name}, {rest})"
            for field in ("answer", "reasoning", "mistakes"):
                node = given.get(field)
                node = node.body if isinstance(node, ast.Lambda) else node
                word = node.id if isinstance(node, ast.Name) else ""
                if places := [k for k in range(i) if word in _defines(flat[k])]:
                    # A function that the lesson has taught and used stays on the page.
                    uses = [
                        s for s in flat[places[-1] + 1 : i] if not isinstance(s, ast.FunctionDef)
                    ]
                    if to_run or word not in _names(*uses):
                        gone.add(flat[places[-1]])
                elif to_run and field == "answer" and (word or isinstance(node, ast.Attribute)):
                    raise ValueError(
                        f"The answer to the exercise {name} is defined somewhere else, so it "
                        "cannot be left out. Define it above the Exercise, in the same file."
                    )

    while True:
        texts = [_edit(*pair, gone, new) for pair in zip(cells, parsed, strict=True)]
        words, named = re.findall(r"\w+", "\n".join([*texts, elsewhere])), _names(*gone, *new)
        helpers = {
            statement
            for code, text, statements in zip(cells, texts, parsed, strict=True)
            for statement in statements
            if text != code and isinstance(statement, ast.FunctionDef)
            if statement.name in named and words.count(statement.name) == 1
        }
        if helpers <= gone:
            return texts
        gone |= helpers
