"""Clear up a site whose writing was cut short in the first release, which had no "pending" list.

Such a file cannot be told for certain from an edited one, so it is moved, and never deleted.
"""

from pathlib import Path

from ..record import RELEASED
from . import folder

# In the order of writing, which was: these, the notebooks, the index, the pages, the record.
ASSETS = "reveal/reveal.css reveal/reveal.js reveal/notes.js reveal/LICENSE common.css deck.css"
ASSETS += " explorer.js page.css code.css"
ENDS = {b"<!doctype html>": b"</html>", b'{\n "cells"': b'"nbformat_minor"'}


def _looks_cut(content: bytes) -> bool:
    unfinished = (content.startswith(start) and end not in content for start, end in ENDS.items())
    return len(content) % 512 == 0 or any(unfinished)  # a full disk stops at the end of a block


def set_aside(directory: Path) -> None:
    record = folder.record(directory)
    if "pending" in record or (directory / "assets/player.js").exists():  # a later version's
        return
    names = [f"assets/{name}" for name in ASSETS.split()] + ["index.html"]
    for path in map(Path, RELEASED):
        names += [f"notebooks/{path.name}", f"{path.stem}.html", f"slides/{path.stem}.html"]
    if record:
        unfinished = "index.html" not in record["files"]
        damaged = [
            name
            for name in folder.foreign(directory, names)
            if _looks_cut((directory / name).read_bytes())
            or (unfinished and name.startswith("assets/") and name not in record["files"])
        ]
    elif (directory / folder.RECORD).exists() or (directory / names[0]).exists():
        damaged = folder.foreign(directory, names)
    else:
        return
    if damaged:
        # The first of them is the sign, so it goes last.
        aside = folder.move_out(directory, damaged[::-1], "cut-short")
        print(
            f"An earlier build was cut short. What it left is now in {aside}: "
            "delete that, unless you had edited those files."
        )
