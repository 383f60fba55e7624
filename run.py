"""Set the course up in .venv if need be, then do one task.

python run.py [DIR] [JupyterLab options]        open the lessons
python run.py site [DIR] [--no-solutions] [--offline]   write the course as web pages and slides
python run.py test [--quick] [pytest options]   run every test, or only the quick ones
python run.py build [NN ...]                    rebuild notebooks from notebooks/source
python run.py translate [CODE]                  list what a translation lacks after an edit
python run.py bench [PART]                      measure speed beside peers

The first two take --lessons FOLDER, for a course of your own, and --language zh, for Chinese.
"""

# Even Python 2.7 must get as far as saying that it is too old: hence no f-strings, no pathlib,
# and types in comments.

import hashlib
import os
import signal
import subprocess
import sys

ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, r"Scripts\python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "lab": ["-m", "regresslib", "lab"],
    "site": ["-m", "regresslib", "site"],
    "test": ["-m", "pytest", "--nbval", "--numprocesses=2", "--dist=loadgroup"],
    "bench": ["-m", "benchmarks"],
    "build": ["-m", "regresslib.course.authoring"],
    "translate": ["-m", "regresslib.course.catalogues"],
}
# What a task needs beyond the lessons, from pyproject.toml. It is installed when first needed.
EXTRAS = dict.fromkeys(TASKS, "site,dev")
EXTRAS.update(lab="", site="site")
LONGEST_ROOT = 97  # Windows allows 260 characters in a path, and the install's files take the rest


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as file:
        return file.read()


def step(command, advice):
    # type: (list[str], str) -> None
    """Run one step of the set-up. Its complaints are shown if it fails, but not after Ctrl+C."""
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE) as child:
        try:
            complaints = child.communicate()[1]
        except KeyboardInterrupt:
            child.communicate()  # it got the Ctrl+C too, and is tidying up
            raise
    if child.returncode:
        sys.stderr.buffer.write(complaints)
        sys.exit(advice)


def install_advice():
    # type: () -> str
    if sys.platform == "win32" and len(ROOT) > LONGEST_ROOT:
        return (
            "The install failed, and this folder's path is too long for Windows.\n"
            "Move the folder to a shorter path, such as C:\\regresslib, and run again."
        )
    return "The install failed; see pip's message above. Check the network, and run again."


def set_up(extras):
    # type: (str) -> None
    """Install what is missing, and again when the requirements change or the folder has moved."""
    digest = hashlib.sha256(os.fsencode(ROOT) + read(os.path.join(ROOT, "pyproject.toml")))
    wanted, stamp = (digest.hexdigest() + extras).encode(), os.path.join(VENV, "installed")
    # Each list of extras begins with the one before it, so a longer stamp covers a shorter.
    if os.path.exists(PYTHON) and os.path.exists(stamp) and read(stamp).startswith(wanted):
        return
    print("Setting up in .venv. This takes a minute or two, once.")
    sys.stdout.flush()
    step(
        [sys.executable, "-m", "venv", VENV],
        "Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv",
    )
    project = ".[" + extras + "]" if extras else "."
    step([PYTHON, "-m", "pip", "install", "--quiet", "--editable", project], install_advice())
    with open(stamp, "wb") as file:
        file.write(wanted)


def names_folder(arguments):
    # type: (list[str]) -> bool
    """Whether DIR is given: it is the first word after any of our own options."""
    if not arguments:
        return False
    if arguments[0] in ("--lessons", "--language"):
        return names_folder(arguments[2:])
    if arguments[0].startswith(("--lessons=", "--language=", "--no-solutions", "--offline")):
        return names_folder(arguments[1:])
    return not arguments[0].startswith("-")


def anchor_lessons(arguments):
    # type: (list[str]) -> None
    """Make the folder after --lessons absolute."""
    for index, word in enumerate(arguments):
        if word.startswith("--lessons="):
            arguments[index] = "--lessons=" + os.path.abspath(os.path.expanduser(word[10:]))
        elif index and arguments[index - 1] == "--lessons" and not word.startswith("-"):
            arguments[index] = os.path.abspath(os.path.expanduser(word))


def main(arguments):
    # type: (list[str]) -> int
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info < (3, 11):
        sys.exit(
            "The course needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".\n"
            "Try `python3 run.py`, or install a newer Python from https://www.python.org."
        )
    task = arguments.pop(0) if arguments and arguments[0] in TASKS else "lab"
    try:
        set_up(EXTRAS[task])
    except KeyboardInterrupt:
        sys.stderr.write("\nStopped. Run the same command again to finish setting up.\n")
        return 130
    # On macOS, Python skips the install's .pth file once iCloud has hidden it.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [ROOT, os.environ.get("PYTHONPATH")]))
    # The default folders are beside this file. Those that the caller names are where they are.
    if task in ("test", "bench") or not names_folder(arguments):
        anchor_lessons(arguments)
        os.chdir(ROOT)
    if task == "test":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already fill the cores
    command = [PYTHON] + TASKS[task] + arguments
    if sys.platform != "win32":
        os.execv(PYTHON, command)  # so that Ctrl+C reaches the task itself
    # The task gets Ctrl+C from the console, and needs time to stop. It would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
