"""Write an nbgrader course, on data drawn from the lecturer's seed."""

import os
import secrets
from importlib.util import find_spec
from pathlib import Path

from regresslib.course.writing import write_whole

from . import assignments
from .notebook import files

CONFIG = """\
# nbgrader reads this file when you run it in this folder.
import os
import sysconfig
import warnings

# nbgrader calls the command `alembic`, which is not on the path unless its environment is active.
if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
    os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
# Its database library would print this for every student, about rows that it saves a moment later.
warnings.filterwarnings("ignore", "Object of type .* not in session", module="nbgrader")

c = get_config()  # noqa: F821
plugins = "regresslib.course.homework.plugins"

# Seconds for one cell. A cell that takes longer is left out, and the rest are marked.
c.Execute.timeout = 20
# If False, a submission can read and change all that you can, the answers and the marks too.
c.Run.sandbox = True

c.CourseDirectory.course_id = "regression"
c.ClearMarkScheme.enforce_metadata = False  # a rubric stands in the cell of its question
c.ExportApp.plugin_class = f"{plugins}.Marks"
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.DeduplicateIds",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    f"{plugins}.ClearStrayCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    f"{plugins}.Run",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
# Without the middle three, feedback would show the answers and the rubric.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    f"{plugins}.ClearTracebacks",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
"""
COLLECT = '''\
"""python collect.py hw1 FOLDER: take in the files that a learning platform gave you."""

from pathlib import Path

from regresslib.course.homework.collecting import main

main(Path(__file__).parent)
'''


def write_course(directory: Path, seed: int | None) -> None:
    """Write the files that are missing from `directory`, and leave all others as they are."""
    seed = _keep_seed(directory, seed)
    wanted = {"nbgrader_config.py": CONFIG, "collect.py": COLLECT}
    if _holds_another_edition(directory):
        print(
            "This folder's assignments are another version's, and are marked as before. None was "
            "added or restored, since this version's would not match them. For those, name a new "
            "folder."
        )
    else:
        wanted["edition.txt"] = f"{assignments.EDITION}\n"  # before any assignment is written
        for assignment in assignments.ASSIGNMENTS:
            wanted |= files(assignment, seed)
    missing = [name for name in wanted if not os.path.lexists(directory / name)]
    for name in missing:
        write_whole(directory / name, wanted[name].encode())
    print(f"Files written: {len(missing)}. Kept as they were: {len(wanted) - len(missing)}.")
    print(f"The course is in {directory}, with its seed and its answers: keep it private.")
    if not find_spec("nbgrader"):
        print('It needs nbgrader. In regresslib\'s own folder, run: pip install ".[homework]"')
    print(f"For the students' version, run this in {directory}: nbgrader generate_assignment hw1")


def _holds_another_edition(directory: Path) -> bool:
    record = directory / "edition.txt"
    if record.exists():
        return record.read_text("utf-8-sig").strip() != str(assignments.EDITION)
    # The first edition kept no record.
    return any((directory / name).exists() for name in ["source", "release", "gradebook.db"])


def _keep_seed(directory: Path, seed: int | None) -> int:
    """The course's seed. It is written first, so that a run that was cut short can be finished."""
    record = directory / "seed.txt"
    if seed is not None and seed < 0:
        raise ValueError(f"The seed must be a whole number, 0 or more, but it is {seed}.")
    if record.exists():
        try:
            kept = int(record.read_text("utf-8-sig"))
        except ValueError:
            raise ValueError(f"{record} should hold only the course's seed. Put it back.") from None
        if seed not in (None, kept):
            raise ValueError(
                f"The course in {directory} was drawn from another seed, which is in {record}. "
                "Leave out --seed to keep it, or name a new folder for new data."
            )
        return kept
    if any((directory / name).exists() for name in ["nbgrader_config.py", "source"]):
        raise ValueError(
            f"{directory} holds a course already, but no seed.txt. Name a new folder or, if this "
            f"command wrote that course, put its seed back in {record}."
        )
    seed = secrets.randbits(60) if seed is None else seed
    write_whole(record, f"{seed}\n".encode())
    return seed
