"""Which files the text of some lessons uses. Names are relative to the lessons, with `/`."""

import re
from fnmatch import fnmatchcase
from unicodedata import normalize
from urllib.parse import unquote

QUOTED = re.compile(r"""(?=["'](?:\./)?([^"'\n]+)["'])""")
# Path("data"), os.listdir("data") and "data/", but not a word that only happens to be quoted.
WHOLE_FOLDER = re.compile(
    r"""(?:Path|listdir|scandir|walk)\(r?["'](?:\./)?([^"'\n]+?)/?["']\)(?!\s*/\s*["'])"""
    r"""|["'](?:\./)?([^"'\n]+)/["']"""
)
IMPORTED = re.compile(
    r"^[ \t]*(?:from \.*([\w.]+) import |from \. import (.+)|import ([\w., ]+?) *(?:[#;].*)?$)",
    re.MULTILINE,
)


class Mentions:
    def __init__(self, text: str) -> None:
        # A link escapes its spaces, Windows has backslashes, and macOS splits é in two.
        text = normalize("NFC", unquote(text.replace("\r\n", "\n")))
        self.text = re.sub(r"\\+", "/", text)
        self.quoted = set(QUOTED.findall(self.text))
        self.folders = {one or other for one, other in WHOLE_FOLDER.findall(self.text)}
        self.modules = {
            re.split(r"[. ]", name.strip())[0]
            for statement in IMPORTED.findall(self.text)
            for name in "".join(statement).split(",")
        }
        # "data/*.csv" and f"sales-{year}.csv", but not "*.csv", which would take marks.csv too.
        starred = {re.sub(r"\{[^{}]*\}", "*", string) for string in self.quoted}
        self.patterns = [s for s in starred if re.fullmatch(r"[^*]+/.*\*.*|\w[^*]*\*.*\.\w+", s)]

    def folder(self, name: str) -> bool:
        """Whether it is worth looking inside."""
        top = normalize("NFC", name).split("/")[0]
        return f"{top}/" in self.text or top in self.quoted or top in self.modules

    def file(self, name: str) -> bool:
        name = normalize("NFC", name)
        top, *inside = name.split("/")
        return (
            self._names(name)
            or any(name.startswith(f"{folder}/") for folder in self.folders)
            or any(fnmatchcase(name, pattern) for pattern in self.patterns)
            or (name.endswith(".py") and top.removesuffix(".py") in self.modules)
            # In pieces, as in os.path.join("data", "a.csv") or f"{DATA}/a.csv".
            or (bool(inside) and top in self.quoted and self._ends_a_string(inside[-1]))
        )

    def _ends_a_string(self, name: str) -> bool:
        starred = [s for s in self.quoted if re.fullmatch(r"\*\.\w+", s)]
        return any(s == name or s.endswith(f"/{name}") for s in self.quoted) or any(
            fnmatchcase(name, pattern) for pattern in starred
        )

    def _names(self, name: str) -> bool:
        if name in self.quoted:
            return True
        # Without quotes, a name such as `marks` is only a word.
        whole = rf"(?<![\w./-])(\./)?{re.escape(name)}(?![\w/-]|\.\w)"
        return "." in name and name in self.text and bool(re.search(whole, self.text))
