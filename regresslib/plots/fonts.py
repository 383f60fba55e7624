"""Find installed fonts for text in any script, or say which one to install."""

import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from .. import checks

MAIN = "DejaVu Sans"  # comes with matplotlib, and has Greek, Cyrillic, Arabic and Hebrew
CHINESE_FONTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "Microsoft YaHei", "SimHei",
    "PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS", "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei", "Droid Sans Fallback",
)  # fmt: skip
BOX = "□"

_found: dict[str, str] = {}  # the font family of each character
_lacking: dict[str, int] = {}  # for a character without one: how many fonts were searched
_advised: set[str] = set()


def _rank(font: font_manager.FontEntry) -> tuple[object, ...]:
    liked = (MAIN, *CHINESE_FONTS, font.name).index(font.name)
    return liked, "Sans" not in font.name, font.style != "normal", font.weight != 400, font.name


def _search(wanted: set[str]) -> set[str]:
    """Note the best font for each character, and return those that have none."""
    for font in sorted(font_manager.fontManager.ttflist, key=_rank):
        if wanted and not font.name.replace(" ", "").lstrip(".").startswith("LastResort"):
            with suppress(OSError, RuntimeError):  # it may have been uninstalled
                index = FT2Font(font.fname).get_char_index
                _found.update({c: font.name for c in wanted if index(ord(c))})
                wanted = {c for c in wanted if c not in _found}
    return wanted


def find(text: str) -> None:
    """Look for the fonts of all these characters in one pass."""
    fonts = font_manager.fontManager
    new = {c for c in text if not c.isascii() and c not in _found}
    new = {c for c in new if _lacking.get(c) != len(fonts.ttflist)}
    if new and (new := _search(new)):
        # matplotlib lists the fonts once and stores that list, so it misses any installed since.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in fonts.ttflist}:
            with suppress(OSError, RuntimeError, ValueError):  # not every font can be scaled
                fonts.addfont(path)
        _lacking.update(dict.fromkeys(_search(new), len(fonts.ttflist)))


def drawable(text: str) -> tuple[str, list[str]]:
    """The text with a box for each character that no font has, and the families for the rest."""
    find(text)
    shown = "".join(c if c.isascii() or c in _found else BOX for c in text)
    return shown, list(dict.fromkeys([MAIN, *(_found[c] for c in text if c in _found)]))


def cover(picture: Artist) -> None:
    """Give each text in a picture the fonts that it needs. matplotlib then has no glyph to miss."""
    lacking = set()
    for text in picture.findobj(Text):
        if not (words := text.get_text()).isascii():
            shown, families = drawable(words)
            text.set_text(shown)
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
            lacking |= set(words) - set(shown)
    for axis in picture.findobj(Axis) if lacking else ():  # which writes its labels at each drawing
        if any(BOX in tick.label1.get_text() for tick in axis.get_major_ticks()):
            axis.set_major_formatter(_boxed(axis.get_major_formatter()))
    _advise(lacking)


def _boxed(write: Callable[..., str]) -> Callable[..., str]:
    return lambda value, place: drawable(write(value, place))[0]


def _font_for(character: str) -> str:
    if unicodedata.category(character)[0] not in "LM":
        return ""  # a digit or a sign, whose name need not begin with its script
    if unicodedata.east_asian_width(character) in "WFH":
        return "Noto Sans CJK (on Debian or Ubuntu, the package fonts-noto-cjk)"
    script = unicodedata.name(character, "").partition(" ")[0].title()
    return f"Noto Sans {script} (on Debian or Ubuntu, the package fonts-noto-core)"


def _advise(lacking: Iterable[str]) -> None:
    if not (some := sorted(lacking)):
        return
    fonts = set(filter(None, map(_font_for, some))) or {"a Noto font that has them"}
    if fonts := fonts - _advised:
        _advised.update(fonts)
        checks.warn(
            f"No installed font has characters such as {some[0]!r}, so they are drawn as {BOX}. "
            f"Install {' and '.join(sorted(fonts))}, and then restart the kernel. "
            "The Noto fonts are free, at https://fonts.google.com/noto."
        )
