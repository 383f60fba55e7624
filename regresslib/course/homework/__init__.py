"""Marking, and what a lecturer's homework folder calls. The assignments are not in the package."""

import sys
from importlib import import_module
from pathlib import Path


def write_course(directory: Path, seed: int | None) -> None:
    """Write an nbgrader course from the assignments of the project that we stand in."""
    if not Path("homework/assignments/__init__.py").is_file():
        raise ValueError(
            f"There are no assignments in {Path.cwd()}. Run this in the folder of the whole "
            "regresslib project, which holds homework/ and run.py. An install and a site's "
            "download leave the assignments out, since they hold the answers."
        )
    sys.path.insert(0, str(Path.cwd()))
    try:
        course = import_module("homework.course")
    finally:
        del sys.path[0]
    course.write_course(directory, seed)
