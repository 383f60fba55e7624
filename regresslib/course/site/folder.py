"""Write the site's files, but never over one that somebody else wrote or changed."""

import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp, mkstemp
from typing import Any

import psutil

from ..sending import SITE_RECORD
from ..writing import write_whole

# {"format": 1, "files": {path: SHA-256 of what we wrote}, "pending": {the same, for what is next}}
# "pending" is saved before those files are, so a file is known wherever the writing stops.
RECORD = SITE_RECORD
BUSY = ".regresslib-busy-"  # and the id of the process that is writing the site


@contextmanager
def alone_in(directory: Path) -> Iterator[None]:
    """Each run leaves its sign before it looks for another's, so two can never both go on."""
    directory.mkdir(parents=True, exist_ok=True)
    handle, mine = mkstemp(prefix=f"{BUSY}{os.getpid()}-", dir=directory)
    try:
        os.close(handle)
        for sign in directory.glob(f"{BUSY}[0-9]*-*"):
            if not psutil.pid_exists(int(sign.name.split("-")[2])):
                sign.unlink(missing_ok=True)
            elif sign.name != Path(mine).name:
                raise ValueError(
                    f"Another run of this command is writing {directory}. Wait for it to finish, "
                    f"and run this one again. If there is none, delete {sign}."
                )
        yield
    finally:
        Path(mine).unlink(missing_ok=True)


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


def move_out(directory: Path, names: Iterable[str], why: str) -> Path:
    """Into a new folder beside the site, which only its owner can read."""
    site = directory.resolve()
    aside = Path(mkdtemp(prefix=f"{site.name}-{why}-", dir=site.parent))
    for name in names:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(directory / name, aside / name)
    return aside


def remove_others(directory: Path, names: Collection[str]) -> list[str]:
    """Take out our files that are not named, and return them. A changed one is not deleted."""
    ours = _written(directory)
    inside = (n for n in ours if directory.resolve() in (directory / n).resolve().parents)
    others = [name for name in inside if name not in names and (directory / name).exists()]
    if changed := foreign(directory, others):
        aside = move_out(directory, changed, "changed")
        print(f"Moved to {aside}, as changed since they were written: {', '.join(changed)}")
    for name in others:
        (directory / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder goes only if that left it empty
            for parent in Path(name).parents[:-1]:
                (directory / parent).rmdir()
    if (kept := {name: ours[name] for name in ours if name in names}) != ours:
        _save(directory, kept, {})
    return others
