"""Leave out of a course's files whatever is marked as a solution, or as not for students."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from ...words import _
from ..mentions import COMMENT
from . import answers
from .answers import LEFT_OUT

MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
HTML = (".html", ".htm")
FOLD = re.compile(r"(?is)`[^`\n]*`|<script\b.*?</script>|<(?P<closes>/?)details(?![\w-])[^>]*>")
SUMMARY = re.compile(r"(?is)\s*<summary[^>]*>(.*?)</summary>")
KEEP = re.compile(r"""(?i)\sclass\s*=\s*(["']([^"']*\s)?)?keep["'\s>]""")
# nbgrader's, which it finds anywhere in a line. In lower case, a mark must be the whole line.
REGION = "(BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)"
REGION_MARK = re.compile(rf"\b{REGION}\b|(?i:^\W*{REGION}\W*$)")
# The released lessons have no marks on the folds that stay, nor on what their pages say.
RELEASED_KEEP = "What you should have seen"
RELEASED_WORDS = re.compile(
    r"`.solution\(\)` gives the worked answer\.|, and after that for `.solution\(\)`"
)
SENTENCE = re.compile(r"(?s).+?(?:\.(?=\s)|。|$)")
METADATA = ("tags", "jupyter", "editable", "deletable", "slideshow", "kernelspec", "language_info")


def is_tagged(cell: NotebookNode) -> bool:
    return any(tag.lower() in ("solution", "solutions") for tag in cell.metadata.get("tags", []))


class Cutter:
    """Cuts one file, and lists in `cuts` what went. The lessons take `imported` from modules."""

    def __init__(self, folder: Path, imported: str = "") -> None:
        self.folder, self.imported = folder, imported
        self.cuts: dict[str, list[int]] = {}  # what, and in which cells
        self.cell = 0  # counted from 1, and 0 for the file as a whole
        self.open: list[tuple[int, bool]] = []  # each fold that we are in: where, and if it is cut

    def strip(self, name: str, content: bytes) -> bytes:
        suffix = Path(name).suffix.lower()
        try:
            if suffix == ".ipynb":
                content = self._notebook(content)
            elif suffix in (".py", *MARKDOWN, *HTML) or b"BEGIN " in content:
                text = content.decode(errors="surrogateescape")
                content = self._text(text, suffix).encode(errors="surrogateescape")
            if self.open:
                self.cell = self.open[-1][0]
                raise ValueError("A <details> is never closed. Put </details> where it ends.")
        except ValueError as error:
            where = f", cell {self.cell}" if self.cell else ""
            raise ValueError(f"{self.folder / name}{where}: {error}") from None
        return content

    def _say(self, what: str) -> None:
        self.cuts.setdefault(what, []).append(self.cell)

    @property
    def _cutting(self) -> bool:
        return any(cut for _cell, cut in self.open)

    def _text(self, text: str, suffix: str) -> str:
        if suffix != ".py":
            text = self._regions(text, LEFT_OUT)
            text = self._comments(text) if suffix in MARKDOWN else text
            return self._folds(text) if suffix in (*MARKDOWN, *HTML) else text
        text = self._folds(self._regions(text.removeprefix("\ufeff"), f"...  # {LEFT_OUT}"))
        return self._answers([text], self.imported)[0]

    def _regions(self, text: str, stub: str) -> str:
        kept, inside = [], False
        for line in text.splitlines(keepends=True):
            if not (mark := REGION_MARK.search(line)):
                kept += [] if inside else [line]
                continue
            if inside == ((mark[1] or mark[2]).upper() == "BEGIN"):
                raise ValueError(f"{line.strip()!r} is out of turn. Pair each BEGIN with an END.")
            if inside := not inside:
                self._say(f"from {line.strip()!r} to its end")
                kept.append(f"{line[: len(line) - len(line.lstrip())]}{stub}\n")
        if inside:
            raise ValueError("A BEGIN mark has no END in the same cell or file. Add one.")
        return "".join(kept)

    def _comments(self, text: str) -> str:
        """A reader of the notebook can open its comments, so only those that a page shows stay."""

        def shown(comment: re.Match[str]) -> str:
            if not re.match(r" (slide:|page:|/?notebook $)", comment[1]):
                self._say("a comment")
                return ""
            if comment[1].startswith(" page:"):
                sentences = SENTENCE.findall(comment[1].removeprefix(" page:"))
                kept = [one for one in sentences if _("Solution").lower() not in one.lower()]
                if kept != sentences:
                    self._say("a sentence for the page, about the solution")
                    return f"<!-- page: {''.join(kept)} -->"
            slide, has_notes, _notes = comment[1].partition("\nNotes:")
            if has_notes:
                self._say("speaker's notes")
            return f"<!--{slide}\n-->" if has_notes else comment[0]

        if re.search(r"(?m)^ *<!--", COMMENT.sub("", text)):
            raise ValueError("A comment is never closed. Put --> where it ends, in the same cell.")
        return COMMENT.sub(shown, RELEASED_WORDS.sub("", text))

    def _outside_folds(self, text: str) -> Iterator[str]:
        start = 0
        for tag in FOLD.finditer(text):
            if tag["closes"] is None:  # in code
                continue
            if not tag["closes"]:
                summary = SUMMARY.match(text, tag.end())
                title = " ".join(re.sub("<[^>]*>", "", summary[1]).split()) if summary else ""
                cut = not KEEP.search(tag[0]) and title != RELEASED_KEEP
                if cut and not self._cutting:
                    self._say(f"the fold {title!r}")
                    yield text[start : tag.start()]
                self.open.append((self.cell, cut))
            elif not self.open:
                raise ValueError("A </details> closes no fold. Remove it, or open the fold.")
            elif self.open.pop()[1] and not self._cutting:
                start = len(text) - len(text[tag.end() :].lstrip("\n"))
        if not self._cutting:
            yield text[start:]

    def _folds(self, text: str) -> str:
        return "".join(self._outside_folds(text))

    def _answers(self, code: list[str], elsewhere: str) -> list[str]:
        left = answers.cut(code, to_run=True, elsewhere=elsewhere, folder=self.folder)
        if left != code:
            self._say("the answers to its own exercises, and any .solution()")
        return left

    def _cell(self, cell: NotebookNode) -> bool:
        """Cut what is marked within a cell. Returns whether all of it is a solution."""
        is_code, grading = cell.cell_type == "code", cell.metadata.get("nbgrader", {})
        text = self._regions(cell.source, f"...  # {LEFT_OUT}" if is_code else LEFT_OUT)
        # nbgrader keeps the rest of an answer's cell only if the solution in it is marked.
        whole = is_tagged(cell) or (grading.get("solution") and LEFT_OUT not in text)
        tags = cell.metadata.get("tags", [])
        if is_code and (text != cell.source or grading.get("grade")):  # it fails until answered
            cell.metadata.tags = list(dict.fromkeys([*tags, "raises-exception"]))
        if is_code and self._cutting:
            whole = True
        else:
            cell.source = self._folds(text if is_code else self._comments(text))
        if whole:
            self._say("the whole cell")
        return bool(whole)

    def _notebook(self, content: bytes) -> bytes:
        """Every cell keeps its place. Saved outputs go: any of them might show a solution."""
        notebook, whole = nbformat.v4.reads(content.decode("utf-8-sig")), []
        for number, cell in enumerate(notebook.cells, 1):
            self.cell = number
            whole += [cell] if self._cell(cell) else []
        self.cell = 0
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        named = " ".join(re.findall("`[^`\n]*`", prose))
        for cell, text in zip(code, self._answers([c.source for c in code], named), strict=True):
            cell.update(source=text, outputs=[], execution_count=None)
        for cell in whole:
            lines = [f"# {LEFT_OUT}", *answers.only_exercises(cell.source, self.folder)]
            cell.source = "\n".join(lines) if cell.cell_type == "code" else LEFT_OUT
        for part in [notebook, *notebook.cells]:
            part.metadata = {key: part.metadata[key] for key in METADATA if key in part.metadata}
            for name in list(part.get("attachments", {})):
                if f"attachment:{name}" not in unquote(part.source):
                    del part.attachments[name]
        return f"{nbformat.v4.writes(notebook)}\n".encode()
