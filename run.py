"""Set the course up in .venv if need be, then do one task.

python run.py [DIR] [JupyterLab options]   open the lessons
python run.py test [pytest options]        run every test
python run.py build [NN ...]               rebuild notebooks from notebooks/source
python run.py site [DIR]                   write the course as web pages and slides
python run.py bench [races|growth|sliders] measure speed beside peers
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "lab": ["-m", "regresslib", "lab"],
    "site": ["-m", "regresslib", "site"],
    "test": ["-m", "pytest", "--nbval", "--numprocesses=2", "--dist=loadscope"],
    "bench": ["-m", "benchmarks"],
    "build": ["-m", "regresslib.course.build"],
}


def set_up() -> None:
    """Install once, and again when the requirements change or the folder has moved."""
    wanted = hashlib.sha256(os.fsencode(ROOT))
    for name in ("requirements.txt", "pyproject.toml"):
        wanted.update((ROOT / name).read_bytes())
    stamp = VENV / "installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up in .venv. This takes a minute or two, once.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "-r", "requirements.txt"]
    if subprocess.call(install, cwd=ROOT):
        sys.exit("The install failed; see pip's message above. Check the network, and run again.")
    stamp.write_text(wanted.hexdigest())


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this file
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    set_up()
    task = arguments.pop(0) if arguments and arguments[0] in TASKS else "lab"
    if task in ("test", "bench") or not arguments or arguments[0].startswith("-"):
        os.chdir(ROOT)  # a folder that the caller named stays relative to where they are
    if task == "test":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already fill the cores
    command = [str(PYTHON), *TASKS[task], *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl+C reaches the task itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
