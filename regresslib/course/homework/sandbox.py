"""The bubblewrap command under which a submission sees only Python and one folder."""

import shutil
import subprocess
import sys
from pathlib import Path

from ...shipped import folder

NO_SANDBOX = """
Marking has stopped, since there is no sandbox to run students' code in: {}
Do one of these, and run it again:
- On Linux, install bubblewrap (sudo apt install bubblewrap), and let it make user namespaces.
- On Windows or macOS, mark in a Linux virtual machine that has bubblewrap.
- Add this line to nbgrader_config.py: c.Run.sandbox = False
  A submission can then read and change all that you can, the answers and the marks too."""


def command(writable: Path) -> list[str]:
    """The words to put before a command. Start it with no environment, which /proc would show."""
    if not (bwrap := shutil.which("bwrap")):
        sys.exit(NO_SANDBOX.format("bubblewrap is not installed."))
    package = Path(__file__).resolve().parents[2]
    # Never a whole prefix or checkout: the answers, or a homework folder, may lie inside one.
    shown = [
        Path(root, part)
        for root in ["/", "/usr", sys.base_prefix, sys.prefix]
        for part in ["bin", "lib", "lib64", "pyvenv.cfg"]
    ]
    shown += [
        Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))
    ]
    shown += [Path("/etc/ld.so.cache"), Path("/etc/alternatives")]
    shown += [package, folder("data"), folder("notebooks") / "source"]
    words = [bwrap, "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--clearenv"]
    for path in dict.fromkeys(map(str, shown)):
        words += ["--ro-bind-try", path, path]
    # `git pull` leaves the compiled answers here, where the first release kept them.
    if (stale := Path(__file__).resolve().with_name("assignments")).exists():
        words += ["--tmpfs", str(stale)]
    settings = {"HOME": "/tmp", "PATH": "/usr/bin:/bin", "PYTHONPATH": str(package.parent)}
    for name, value in (settings | {"OPENBLAS_NUM_THREADS": "1"}).items():
        words += ["--setenv", name, value]
    words += ["--bind", str(writable), str(writable)]
    trial = [*words, sys.executable, "-c", "import regresslib.shipped"]
    done = subprocess.run(trial, env={}, cwd=writable, capture_output=True, errors="replace")
    if done.returncode:
        sys.exit(NO_SANDBOX.format(done.stderr.strip()))
    return words
