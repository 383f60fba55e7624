"""The language of what a lesson shows. English is the source; each other has gettext catalogues."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")  # the library's; a lesson's catalogue is in its folder
_chosen = "en"


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALE.glob("*.po"))]


def language(code: str) -> None:
    """Show figures, tables, notes and verdicts in this language: "en", or "zh" for Chinese."""
    global _chosen
    if code not in languages():
        raise ValueError(f"There is no language {code!r}. Choose one of: {', '.join(languages())}.")
    _chosen = code


def chosen() -> str:
    return _chosen


def compiled(folder: Path, code: str) -> bytes:
    """A catalogue is compiled as it is read, so that no compiled copy can fall behind."""
    from babel.messages import mofile, pofile

    source, result = BytesIO((folder / f"{code}.po").read_bytes()), BytesIO()
    mofile.write_mo(result, pofile.read_po(source, code))
    return result.getvalue()


@cache
def catalogue(folder: Path, code: str) -> NullTranslations:
    if not (folder / f"{code}.po").exists():
        return NullTranslations()
    return GNUTranslations(BytesIO(compiled(folder, code)))


def _(message: str) -> str:
    return catalogue(LOCALE, _chosen).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(LOCALE, _chosen).ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a message that is defined on import. Pass it through `_` when it is shown."""
    return message


def words_of(file: str | Path) -> Callable[[str], str]:
    """The `_` of a lesson's file, which reads the catalogue beside it."""
    return lambda message: catalogue(Path(file).parent, _chosen).gettext(message)


def in_code(code: str, translate: Callable[[str], str]) -> str:
    """Code is translated by the line, for its comments and printed words."""
    return re.sub(r"(?m)\S.*$", lambda line: translate(line[0]), code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _chosen
    language(code)
    try:
        yield
    finally:
        language(before)
