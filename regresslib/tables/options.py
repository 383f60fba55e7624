"""What the user said about the columns, matched to their names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..display import listing
from .numerals import key

Words = str | Iterable[object] | None


def as_list(given: object) -> list[str]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [str(item).strip() for item in given]
    return [] if given is None else [str(given).strip()]


def find(name: str, names: list[str], option: str) -> str:
    """The column that a name means, in any letter case."""
    found = [name] if name in names else [n for n in names if key(n) == key(name)]
    if len(found) != 1:
        raise ValueError(
            f"{'Several columns match' if found else 'There is no column'} {name!r}. "
            f"Set {option}= to one of: {listing(list(map(repr, names)), 30)}."
        )
    return found[0]


@dataclass(frozen=True)
class Choices:
    target: str
    named: bool  # did the user choose the target?
    keep: set[str]
    drop: set[str]
    categories: set[str]
    missing: dict[str, tuple[str, ...]]  # for the columns that do not have the usual words


def choose(
    names: list[str], target: str | None, missing: Words | Mapping[str, Words], **lists: Words
) -> Choices:
    sets = {opt: {find(n, names, opt) for n in as_list(given)} for opt, given in lists.items()}
    if isinstance(missing, Mapping):
        words = {find(str(n), names, "missing"): tuple(as_list(w)) for n, w in missing.items()}
    else:
        words = {} if missing is None else dict.fromkeys(names, tuple(as_list(missing)))
    left = [name for name in names if name not in sets["drop"]] or names
    goal = left[-1] if target is None else find(target, names, "target")
    if goal in sets["drop"] | sets["categories"]:
        raise ValueError(
            f"{goal!r} is the target, so it cannot be in drop= or categories=. "
            "Take it out of there, or choose another target=."
        )
    if both := sets["drop"] & (sets["keep"] | sets["categories"]):
        raise ValueError(f"{min(both)!r} is both dropped and kept. Name it in only one option.")
    return Choices(goal, target is not None, missing=words, **sets)
