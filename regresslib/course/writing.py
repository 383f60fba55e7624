"""Write a file whole, or not at all."""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

PART = re.compile(r"\.regresslib-part-(\d{1,9})-\w+")  # with the id of the process that writes it


def _clear_away_parts(folder: Path) -> None:
    """A writer that was killed could not remove its own."""
    for name in os.listdir(folder):
        if (part := PART.fullmatch(name)) and not psutil.pid_exists(int(part[1])):
            with suppress(OSError):
                (folder / name).unlink()


def write_whole(path: Path, content: bytes, when_ready: Callable[[], None] | None = None) -> None:
    """After a full disk or Ctrl+C, `path` is as it was. An error names `path`.

    `when_ready` is called once the content is on the disk, just before it takes that name.
    """
    part = path.with_name(f".regresslib-part-{os.getpid()}-{secrets.token_hex(4)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_away_parts(path.parent)
        try:
            with part.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if when_ready:
                when_ready()
            os.replace(part, path)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
