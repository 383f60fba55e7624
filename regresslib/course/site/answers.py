"""Cut the answers to a lecturer's own exercises out of the code that defines them."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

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


def _calls(statement: ast.stmt, *names: str) -> Iterator[ast.Call]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names:
            yield node


def _names(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Assign):
        return _names(*statement.targets)
    if isinstance(statement, ast.AnnAssign):
        return _names(statement.target)
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.split(".")[0] for alias in statement.names}
    return {statement.name} if isinstance(statement, ast.FunctionDef | ast.ClassDef) else set()


def _imports_from(statement: ast.stmt, folder: Path | None) -> bool:
    """Whether it imports a module of the lecturer's, which would then be sent."""
    if folder is None or not isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    module = getattr(statement, "module", None)
    tops = [(module or alias.name).split(".")[0] for alias in statement.names]
    own = any((folder / top).is_dir() or (folder / f"{top}.py").exists() for top in tops)
    return own or bool(getattr(statement, "level", 0))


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


def only_exercises(code: str, folder: Path) -> list[str]:
    """The imports of installed packages, and each exercise's definition alone."""
    kept: list[ast.stmt] = []
    for statement in _parse(code):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            kept += [] if _imports_from(statement, folder) else [statement]
        elif isinstance(statement, ast.Expr | ast.Assign) and any(_calls(statement, "Exercise")):
            kept.append(statement)
    return list(map(ast.unparse, kept))


def survives(written: Sequence[str], left: Sequence[str]) -> bool:
    """Whether an answer that the last of the `written` cells checks is still in what is `left`."""
    above = [statement for code in written for statement in _parse(code)]
    kept = {ast.dump(statement) for code in left for statement in _parse(code)}
    last = {name: statement for statement in above for name in _defines(statement)}
    return any(
        {ast.dump(s) for s in [check, *(last[n] for n in _names(*call.args) if n in last)]} <= kept
        for check in _parse(written[-1])
        for call in _calls(check, "check")
    )


def _definitions(given: dict[str, ast.expr], above: list[ast.stmt], to_run: bool) -> set[ast.stmt]:
    """Those of an exercise's answer, reasoning and mistakes. `above` ends with the exercise."""
    found = set()
    for field in ("answer", "reasoning", "mistakes"):
        node = given.get(field)
        node = node.body if isinstance(node, ast.Lambda) else node
        word = node.id if isinstance(node, ast.Name) else ""
        places = [i for i, statement in enumerate(above[:-1]) if word in _defines(statement)]
        if places and not isinstance(above[places[-1]], ast.Import | ast.ImportFrom):
            # A function that the lesson has taught and used stays on the page.
            uses = [s for s in above[places[-1] + 1 : -1] if not isinstance(s, ast.FunctionDef)]
            if to_run or word not in _names(*uses):
                found.add(above[places[-1]])
        elif to_run and field == "answer":
            inner = [s for top in above for s in ast.walk(top) if isinstance(s, ast.stmt)]
            if isinstance(node, ast.Attribute) or (
                word and any({word, "*"} & _defines(statement) for statement in inner)
            ):
                raise ValueError(
                    f"The answer to the exercise {ast.unparse(given['name'])} is defined somewhere "
                    "else, so it cannot be left out. Define it above the Exercise, in the same "
                    "file and not indented."
                )
    return found


def cut(
    cells: Sequence[str], *, to_run: bool, elsewhere: str = "", folder: Path | None = None
) -> list[str]:
    """A notebook's code cells, or a module, with no answer in them.

    Each `Exercise(...)` loses its arguments, and with them go the definitions of its answer,
    reasoning and mistakes. So does what only they used, unless it is named `elsewhere`: functions,
    imports from `folder`, and variables in the same cell. Code that is `to_run` keeps the hints,
    and loses each `.solution()`.
    """
    parsed = [_parse(code) for code in cells]
    flat = [statement for statements in parsed for statement in statements]
    unread = (code for code, statements in zip(cells, parsed, strict=True) if not statements)
    if to_run and any(re.search(r"(?m)^[^#\n]*\bExercise\(", code) for code in unread):
        raise ValueError("An Exercise is in code with a syntax error. Mend that, to leave it out.")
    aliases = re.findall(r"\bExercise as (\w+)", "\n".join(cells))
    gone: set[ast.stmt] = set()
    new: dict[ast.AST, str] = {}
    secret: list[ast.AST] = []
    for i, statement in enumerate(flat):
        for call in _calls(statement, "solution") if to_run else ():
            if not call.args and isinstance(call.func, ast.Attribute):
                new[call] = f"print({LEFT_OUT!r})"
        for call in _calls(statement, "Exercise", *aliases):
            given = dict(zip(FIELDS, call.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
            if {"name", "answer", "clue"} <= set(given):
                rest = f"..., {ast.unparse(given['clue'])}, ''" if to_run else "..."
                new[call] = f"{ast.unparse(call.func)}({ast.unparse(given['name'])}, {rest})"
                gone |= _definitions(given, flat[: i + 1], to_run)
                stay = ("name", "clue") if to_run else ("name",)
                secret += [node for field, node in given.items() if field not in stay]
            elif to_run:
                raise ValueError(
                    f"The answer in {ast.unparse(call)} cannot be found, to leave it out. "
                    "Write out its name, answer and clue as arguments."
                )

    named, candidates = set(re.findall(r"\w+", elsewhere)), []
    for statements in parsed:
        edited = [s for s in statements if s in gone or new.keys() & ast.walk(s)]
        others = [s for s in statements if s not in edited and not _defines(s) & named]
        candidates += [s for s in others if _may_go(s, bool(edited), to_run, folder)]
    while True:
        hidden = {node for top in [*gone, *secret] for node in ast.walk(top)}
        helpers = {one for one in candidates if (uses := _uses(one, flat)) and uses <= hidden}
        if helpers <= gone:
            return [_edit(*pair, gone, new) for pair in zip(cells, parsed, strict=True)]
        gone |= helpers


def _may_go(statement: ast.stmt, beside: bool, to_run: bool, folder: Path | None) -> bool:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return _imports_from(statement, folder)
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return beside or to_run
    return beside and to_run


def _uses(definition: ast.stmt, flat: list[ast.stmt]) -> set[ast.AST]:
    """Where its names are read, up to their next definition, as by a student's starter."""
    names, at, uses = _defines(definition), flat.index(definition), set[ast.AST]()
    earlier = [statement for statement in flat[:at] if isinstance(statement, ast.FunctionDef)]
    for statement in [*earlier, *flat[at + 1 :]]:
        uses |= {n for n in ast.walk(statement) if isinstance(n, ast.Name) and n.id in names}
        names -= set() if statement in earlier else _defines(statement)
    return uses
