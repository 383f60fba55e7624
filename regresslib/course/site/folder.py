"""Write the site's files, but never over one that somebody else wrote or changed."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

RECORD = ".regresslib-site.json"  # {"format": 1, "files": {path: SHA-256 of what we wrote}}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _written(directory: Path) -> dict[str, str]:
    try:
        return json.loads((directory / RECORD).read_bytes())["files"]
    except (FileNotFoundError, ValueError):
        return {}


def check(directory: Path, names: Iterable[str]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    ours = _written(directory)
    foreign = [
        name
        for name in names
        if (directory / name).exists()
        and _digest((directory / name).read_bytes()) != ours.get(name)
    ]
    if foreign:
        raise ValueError(
            f"{directory} has files that this command did not write, or that were changed since: "
            f"{', '.join(foreign)}. Nothing was written. Move them away, or name another folder."
        )


def write(directory: Path, files: Mapping[str, bytes]) -> None:
    check(directory, files)
    ours = _written(directory)
    try:
        for name, content in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)
            ours[name] = _digest(content)
    finally:
        (directory / RECORD).write_text(json.dumps({"format": 1, "files": ours}, indent=1))
