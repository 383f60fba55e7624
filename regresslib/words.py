"""The language of what a lesson shows. English is the source; each other has gettext catalogues."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")  # the library's catalogues; a lesson's are in its folder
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


@cache
def catalogue(folder: Path, code: str) -> NullTranslations:
    """It is compiled as it is read, so that no compiled copy can fall behind."""
    if not (folder / f"{code}.po").exists():
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    mofile.write_mo(compiled, pofile.read_po(BytesIO((folder / f"{code}.po").read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))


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
