"""The fonts that matplotlib falls back along, for names in other scripts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.text import Text

from .. import checks, words

# DejaVu Sans comes with matplotlib. The others are usual on Linux, Windows and macOS, in turn.
FAMILIES = [
    "DejaVu Sans",
    *["Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "WenQuanYi Micro Hei"],
    *["WenQuanYi Zen Hei", "Droid Sans Fallback", "Noto Sans Thai", "Noto Sans Devanagari"],
    *["Microsoft YaHei", "SimHei", "Malgun Gothic", "Leelawadee UI", "Nirmala UI"],
    *["PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"],
]


@cache
def _shipped(language: str) -> str:
    """The font that draws that language's figures alike on every machine, if it needs one."""
    if (path := words.LOCALE / f"{language}.otf").exists():
        font_manager.fontManager.addfont(path)
    return f"regresslib {language}"


def families() -> tuple[str, ...]:
    """Ours and then the reader's own, less those not installed: matplotlib would complain."""
    wanted = [FAMILIES[0], _shipped(words.chosen()), *FAMILIES, *mpl.rcParams["font.family"]]
    installed = set(font_manager.get_font_names())
    return tuple(family for family in dict.fromkeys(wanted) if family in installed)


@contextmanager
def any_weight() -> Iterator[None]:
    """Some Chinese fonts have no normal weight, which matplotlib would report for every text."""
    log, wanted = logging.getLogger(font_manager.__name__), lambda r: "weight" not in str(r.msg)
    log.addFilter(wanted)
    try:
        yield
    finally:
        log.removeFilter(wanted)


@cache
def _characters(names: tuple[str, ...]) -> set[int]:
    fonts = [font_manager.get_font(font_manager.findfont(name)) for name in names]
    return set().union(*(font.get_charmap() for font in fonts))


def legible(text: str) -> str:
    """The text with □ for what no font has. One warning replaces matplotlib's for each of those."""
    if text.isascii():
        return text
    known = _characters(families())
    shown = "".join(c if c.isascii() or ord(c) in known else "□" for c in text)
    if shown != text:
        _advise()
    return shown


@cache
def _advise() -> None:
    checks.warn(
        "No installed font has some characters, so they are drawn as □. Install Noto Sans CJK, or "
        "another font and name it in matplotlib.rcParams['font.family']. Then delete the fontlist "
        "file in matplotlib.get_cachedir(), and restart the kernel."
    )


def cover(picture: Artist) -> None:
    for text in picture.findobj(Text):
        text.set_text(legible(text.get_text()))
