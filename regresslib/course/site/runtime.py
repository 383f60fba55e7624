"""The Python that checks code on a page: Pyodide with NumPy, from its CDN or from the site."""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ... import words
from ..writing import write_whole

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FOLDER = "assets/pyodide/"
CACHE = user_cache_path("regresslib") / f"pyodide-{VERSION}"
LOCK = "pyodide-lock.json"
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
CHECKER = ["checker", "in_page", "judge", "running", "sealing", "source", "wording"]
PACKAGE = Path(__file__).parents[2]
NOTICE = f"""Pyodide {VERSION} is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. NumPy's licence is inside its wheel.
"""


def script() -> bytes:
    """The worker and the checker's modules, as a script: from disk, a page can load no other."""
    names = ["display.py", "words.py", *(f"exercises/{module}.py" for module in CHECKER)]
    modules = {name: (PACKAGE / name).read_text(encoding="utf-8") for name in names}
    if words.chosen() != "en":
        compiled = words.compiled(words.LOCALE, words.chosen())
        modules["exercises/in_page.py"] += f"speak('{compiled.hex()}')"
    worker = Path(__file__).with_name("worker.js").read_text(encoding="utf-8")
    return f"regresslibChecker = {json.dumps({'modules': modules, 'worker': worker})};".encode()


def _fetch(command: list[str], where: str, what: str) -> None:
    done = subprocess.run(command, cwd=where, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ValueError(
            f"{done.stderr.strip()}\nCould not fetch {what}, which --offline copies into the site. "
            "Check the network, and run again: it is fetched only once."
        )


def _download() -> None:
    if not (npm := shutil.which("npm")):
        raise ValueError("--offline fetches Pyodide with npm. Install Node.js, and run again.")
    print("Fetching Pyodide and NumPy, about 12 MB, once.", flush=True)
    with TemporaryDirectory() as where:
        _fetch([npm, "pack", f"pyodide@{VERSION}"], where, "Pyodide")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        platform = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
        _fetch([*pip, *platform, "numpy>=2.6.0rc1,<2.7"], where, "NumPy")
        (wheel,) = Path(where).glob("numpy-*.whl")
        files = {wheel.name: wheel.read_bytes(), "NOTICE.txt": NOTICE.encode()}
        with tarfile.open(Path(where, f"pyodide-{VERSION}.tgz")) as archive:
            for name in [*CORE, LOCK]:
                files[name] = archive.extractfile(f"package/{name}").read()  # type: ignore[union-attr]
    lock = json.loads(files[LOCK])
    numpy = {
        "file_name": wheel.name,
        "version": wheel.name.split("-")[1],
        "sha256": sha256(files[wheel.name]).hexdigest(),
    }
    lock["packages"] = {"numpy": lock["packages"]["numpy"] | numpy}
    files[LOCK] = json.dumps(lock).encode()
    for name, content in files.items():  # the lock comes last, and marks the cache as whole
        write_whole(CACHE / name, content)


def files() -> dict[str, bytes]:
    """Pyodide and NumPy, by their places in a site."""
    if not (CACHE / LOCK).exists():
        _download()
    wheel = json.loads((CACHE / LOCK).read_bytes())["packages"]["numpy"]["file_name"]
    return {
        FOLDER + name: (CACHE / name).read_bytes() for name in [*CORE, LOCK, wheel, "NOTICE.txt"]
    }
