"""What sets a note apart is its type, since its words depend on the language."""

from typing import Literal, NamedTuple


class Doubt(str):
    """A note on a guess that the user should check. Such notes come first."""


class Reason(NamedTuple):
    """Why a column cannot be a feature."""

    kind: Literal["dates", "identifier", "lists", "units", "other"]
    words: str
    brief: str = ""  # the same without its details, if it has any
