"""`python -m tests.fetch` fetches, with npm and pip, what some browser tests need."""

import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from regresslib.course.site import runtime
from regresslib.course.writing import write_whole

AXE_VERSION = "4.14.1"
AXE = runtime.CACHE.parent / f"axe-core-{AXE_VERSION}.js"


def needs(path, what):
    reason = f"{what} has not been fetched. Run: python -m tests.fetch"
    return pytest.mark.skipif(not path.exists(), reason=reason)


needs_pyodide = needs(runtime.CACHE / runtime.LOCK, "Pyodide")
needs_axe = needs(AXE, "axe-core")

if __name__ == "__main__":
    runtime.files()
    if not AXE.exists():
        with TemporaryDirectory() as where:
            command = [shutil.which("npm") or "npm", "pack", "--silent", f"axe-core@{AXE_VERSION}"]
            subprocess.run(command, cwd=where, check=True)
            with tarfile.open(next(Path(where).glob("*.tgz"))) as archive:
                write_whole(AXE, archive.extractfile("package/axe.min.js").read())
