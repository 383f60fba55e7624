"""Which files a notebook, a module or a text asks for: in its code or its links, never in prose."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

import mistune
from IPython.core.inputtransformer2 import TransformerManager

COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
ADDRESS = re.compile(r"""<\w[^<>]*?\s(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
READS = re.compile(r"open|read\w*|loadtxt|load_files|genfromtxt")
WRITES = re.compile(r"to_(csv|excel|json|parquet|pickle)|save\w*|write_\w+|mkdir|makedirs")
# Of the strings with an unknown part, those that begin with a folder or end with a file's type.
PATTERN = re.compile(r"[^*]+/.*\*.*|.*\*.*\.[A-Za-z]\w*")


def links(markdown: str) -> set[str]:
    """What a reader can follow or see, in the notebook, on its page or on a slide."""

    def shown(comment: re.Match[str]) -> str:
        found = re.match(r"(?s) (?:slide|page[ \w]*):(.*?)(\nNotes:|$)", comment[1])
        return found[1] if found else ""

    if not re.search(r"\][(:]|<\w", markdown):  # most cells, which are slow to render
        return set()
    html = str(mistune.html(COMMENT.sub(shown, markdown)))
    addresses = (unescape("".join(quoted)) for quoted in ADDRESS.findall(html))
    return {unquote(re.split("[#?]", address)[0]) for address in addresses}


def _trees(cell: str) -> Iterator[ast.Module]:
    """A starter with a gap in it is no Python, but its other lines are."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of "\lambda", which is the author's affair
            tree = ast.parse(TransformerManager().transform_cell(cell))
        yield tree
    except (SyntaxError, ValueError):
        for line in cell.splitlines() if "\n" in cell else ():
            yield from _trees(line.strip())


class Code:
    """The `names` that some code spells out or imports, and the glob `patterns` that it reads by.

    Each expression is spelt as far as it is known, with `*` for the rest. A `/` at the end marks a
    string that is certainly a path, and so may be a folder or have no file type.
    """

    def __init__(self, file: str, cells: list[str]) -> None:
        self.names: set[str] = set()
        self.patterns: set[str] = set()
        self.file, self.values = file, {"__file__": file}
        for cell in cells:
            self._cell(cell)

    def _cell(self, cell: str) -> None:
        for tree in _trees(cell):
            self._spell(tree)

    def _note(self, text: str, folders: bool = True) -> None:
        name = posixpath.normpath(re.sub(r"\*+", "*", text.replace("\\", "/")))
        if "\n" in name or "\0" in name:
            return
        if "*" in name:
            self.patterns |= {name} if PATTERN.fullmatch(name) else set()
        elif text.endswith("/") or "." in name or "/" in name:
            self.names.add(name)
            if folders and text.endswith("/") and name != ".":
                self.patterns.add(f"{name}/**")

    def _spell(self, node: ast.AST) -> str:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name(name, ast.Load()):
                return self.values.get(name, "*")
            case ast.Name(name) | ast.arg(name):
                self.values.pop(name, None)
            case ast.Assign([ast.Name(name)], value):
                self.values[name] = self._spell(value)
                self._note(self.values[name], folders=False)
                return "*"
            case ast.Expr(ast.Constant()):  # a docstring, or a string that serves as a comment
                return "*"
            case ast.JoinedStr(parts):
                return "".join(map(self._spell, parts))
            case ast.BinOp(left, ast.Div(), right):
                return f"{self._spell(left)}/{self._spell(right)}/"
            case ast.BinOp(left, ast.Add(), right):
                return self._spell(left) + self._spell(right)
            case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
                return re.sub(r"%[\d.]*[sdi]", "*", text)
            case ast.Attribute(value, "parent"):
                return f"{self._spell(value)}/../"
            case ast.Call():
                return self._call(node)
            case ast.Import(aliases):
                self._imports("", [alias.name for alias in aliases])
            case ast.ImportFrom(module, aliases, level):
                base = posixpath.join(self.file, *[".."] * level) if level else ""
                self._imports(base, [f"{module or ''}.{alias.name}" for alias in aliases])
        for child in ast.iter_child_nodes(node):
            self._note(self._spell(child))
        return "*"

    def _imports(self, base: str, modules: list[str]) -> None:
        for module in modules:
            path = base
            for part in filter(None, module.split(".")):
                path = posixpath.normpath(posixpath.join(path, part))
                self.names |= {f"{path}.py", f"{path}/__init__.py"}

    def _call(self, call: ast.Call) -> str:
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        owner = self._spell(getattr(call.func, "value", call.func))
        given = [self._spell(node) for node in [*call.args, *(k.value for k in call.keywords)]]
        if WRITES.fullmatch(name) or (name == "open" and {"w", "wb"} & set(given)):
            return "*"
        if name == "dirname" and given:
            return f"{given[0]}/../"
        if name == "format":
            return re.sub(r"\{[^{}]*\}", "*", owner)
        start = "." if owner == "*" else owner
        if name in ("Path", "joinpath", "join", "cwd", "getcwd", "resolve", "abspath", "str"):
            return posixpath.join(start, *given, "")
        if name in ("glob", "iglob", "rglob"):
            self.patterns.add(posixpath.join(start, "**" if name == "rglob" else "", *given[:1]))
            return "*"
        if name in ("listdir", "scandir", "walk", "iterdir"):
            self.patterns.add(posixpath.join(start, *given[:1], "**"))
            return "*"
        if name == "import_module":
            self._imports("", given[:1])
        elif name in ("system", "getoutput", "run_line_magic", "run_cell_magic") and given:
            self._cell(given[-1])  # %time and %%time hold Python, and the others a command
            if name != "run_cell_magic":
                given = [word.strip("'\"") for word in given[-1].partition("#")[0].split()]
        elif READS.fullmatch(name) and given:
            given[0] += "/"
        for text in [owner, *given]:
            self._note(text)
        return "*"
