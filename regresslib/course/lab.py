"""Give a student their own copy of the lessons, and open it in JupyterLab."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from .copying import Copy
from .lessons import Course
from .stopping import explain


def copy(directory: Path, course: Course | None, language: str | None = None) -> int:
    if different := Copy(directory, course, language).update():
        print("Kept as you have them:", ", ".join(path.name for path in different))
        print("To get one fresh, rename or delete your copy and run this command again.")
    print(f"Your lessons are in {directory}.")
    return 0


def lab(
    directory: Path, options: list[str], course: Course | None, language: str | None = None
) -> int:
    theirs = Copy(directory, course, language)
    try:
        copy(directory, course, language)
    except (OSError, ValueError) as error:
        # An update that fails should not keep a student from the lessons that they have.
        if not theirs.first_lesson() or (course and isinstance(error, ValueError)):
            raise
        print(explain(error), "The lessons open as they are.", sep="\n", file=sys.stderr)
    print("Starting JupyterLab; Ctrl+C stops it.", flush=True)
    command = [
        sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={directory.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(theirs.first_lesson() or '')}",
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
