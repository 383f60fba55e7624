"""Comparing what people type, and listing it in a message."""

import re
import unicodedata


def key(text: str) -> str:
    """The same for two spellings that differ only in case, spacing, or a final .0."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().strip("\0").split())
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", text.rstrip(".") or text)


def listing(items: list, most: int = 6, total: int = 0) -> str:
    """The first few items. `total` is how many there are, if only the first are passed."""
    shown, more = ", ".join(map(str, items[:most])), max(total, len(items)) - most
    return f"{shown} and {more} more" if more > 0 else shown
