"""Give a student their own copy of the lessons, and open it in JupyterLab."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from ..shipped import folder


def _cells(path: Path) -> object:
    """What a person wrote in a notebook. Running it and saving it changes none of this."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def copy_lessons(directory: Path) -> list[Path]:
    """Copy what is missing, never over an existing file. Returns the lessons that differ."""
    directory.mkdir(parents=True, exist_ok=True)
    different = []
    for lesson in sorted(folder("notebooks").glob("*.ipynb")):
        theirs = directory / lesson.name
        if not os.path.lexists(theirs):
            shutil.copyfile(lesson, theirs)
        elif _cells(theirs) != _cells(lesson):
            different.append(theirs)
    if not os.path.lexists(directory / "glossary.md"):
        shutil.copyfile(folder("notebooks") / "glossary.md", directory / "glossary.md")
    return different


def copy(directory: Path) -> int:
    if different := copy_lessons(directory):
        print("These copies differ from the shipped lessons, and were kept as they are:")
        print(*(f"  {path}" for path in different), sep="\n")
        print("To get one fresh, rename or delete your copy and run this command again.")
    print(f"Your lessons are in {directory}.")
    return 0


def lab(directory: Path, options: list[str]) -> int:
    copy(directory)
    print("Starting JupyterLab; Ctrl+C stops it.", flush=True)
    command = [
        sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={directory.resolve()}",
        "--LabApp.default_url=/lab/tree/00-start-here.ipynb",
        f"--ServerApp.kernel_spec_manager_class={__package__}.kernel.CourseKernels",
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
    ]  # fmt: skip
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        command.append("--allow-root")
    if sys.platform != "win32":
        os.execv(sys.executable, command + options)  # so that signals reach JupyterLab itself
    # JupyterLab gets Ctrl+C from the console, and needs time to stop. It would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command + options)
