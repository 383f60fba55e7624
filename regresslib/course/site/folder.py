"""Write the site's files, but never over one that somebody else wrote or changed."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..writing import write_whole

# {"format": 1, "files": {path: SHA-256 of what we wrote}, "pending": {the same, for what is next}}
# "pending" is saved before those files are, so a file is known wherever the writing stops.
RECORD = ".regresslib-site.json"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _on_disk(path: Path) -> str:
    return _digest(path.read_bytes()) if path.is_file() else ""


def record(directory: Path) -> dict[str, Any]:
    try:
        return json.loads((directory / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def _written(directory: Path) -> dict[str, str]:
    found = record(directory)
    written = found.get("files", {})
    for name, digest in found.get("pending", {}).items():
        if _on_disk(directory / name) == digest:
            written[name] = digest
        for part in (directory / name).parent.glob(".regresslib-part-*"):
            part.unlink()
    return written


def _save(directory: Path, files: Mapping[str, str], pending: Mapping[str, str]) -> None:
    content = json.dumps({"format": 1, "files": files, "pending": pending}, indent=1)
    write_whole(directory / RECORD, content.encode())


def foreign(directory: Path, names: Iterable[str]) -> list[str]:
    ours = set(_written(directory).values())
    return [n for n in names if (directory / n).exists() and _on_disk(directory / n) not in ours]


def check(directory: Path, names: Iterable[str]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    if theirs := foreign(directory, names):
        raise ValueError(
            f"{directory} has files that this command did not write, or that were changed since: "
            f"{', '.join(theirs)}. Nothing was written. Move them away, or name another folder."
        )


def write(directory: Path, files: Mapping[str, bytes]) -> list[str]:
    """Returns the names of those that were missing or different."""
    check(directory, files)
    ours, digests = _written(directory), {name: _digest(files[name]) for name in files}
    changed = [name for name in files if _on_disk(directory / name) != digests[name]]
    if changed:
        _save(directory, ours, {name: digests[name] for name in changed})
        for name in changed:
            write_whole(directory / name, files[name])
    if changed or ours | digests != record(directory).get("files"):
        _save(directory, ours | digests, {})
    return changed


def remove_others(directory: Path, names: Collection[str]) -> tuple[list[str], list[str]]:
    """Of our files that are not named, those that were removed, and those kept as changed."""
    ours = _written(directory)
    inside = (n for n in ours if directory.resolve() in (directory / n).resolve().parents)
    others = [name for name in inside if name not in names and (directory / name).exists()]
    changed = foreign(directory, others)
    removed = [name for name in others if name not in changed]
    for name in removed:
        (directory / name).unlink()
        with suppress(OSError):  # a folder goes only if that left it empty
            for parent in Path(name).parents[:-1]:
                (directory / parent).rmdir()
    if (kept := {n: ours[n] for n in ours if n in names or n in changed}) != ours:
        _save(directory, kept, {})
    return removed, changed
