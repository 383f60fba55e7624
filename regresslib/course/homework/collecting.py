"""Take in a folder of files from a learning platform, and account for each of them."""

import argparse
import json
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

from ..writing import write_whole

# The first that matches the name of a file, or of a folder above it, says whose it is.
PATTERNS = {
    "Moodle": r"(?P<student>.+_\d+)_assignsubmission_",
    "Blackboard": r"[^_]*_(?P<student>.+)_attempt_(?P<time>\d{4}(-\d\d){5})",
    "Canvas": r"(?P<student>.*?_(LATE_|late_)?\d+)_\d+_.",
    "by hand": r"(?P<student>.+)_hw\d+( ?\(\d+\))?\.ipynb$",
}
RECEIPT = r"_attempt_[-\d]{19}\.txt$"  # Blackboard adds one to each attempt


def owner(path: Path) -> tuple[str, str]:
    """The student and the time of the attempt; either is empty if the path does not say."""
    for pattern in PATTERNS.values():
        for part in path.parts:
            if match := re.match(pattern, unicodedata.normalize("NFC", part)):
                student = re.sub("_(LATE|late)_", "_", match["student"])
                # The name becomes a folder, which nbgrader puts in file patterns and addresses.
                student = re.sub(r'[][*?<>:"/\\|#%]', "_", student).strip(". ")
                return student, match.groupdict().get("time", "")
    return "", ""


def _cells(path: Path) -> set[str]:
    """The names of a notebook's answers and tests. Any other file has none."""
    try:
        cells = json.loads(path.read_text("utf-8"))["cells"]
        about = [cell["metadata"].get("nbgrader", {}) for cell in cells]
        return {each["grade_id"] for each in about if each.get("grade") or each.get("solution")}
    except (ValueError, KeyError, TypeError, AttributeError):
        return set()


def collect(course: Path, name: str, folder: Path) -> list[str]:
    """Copy each student's notebook to where nbgrader looks. Returns what needs attention."""
    release = course / "release" / name / f"{name}.ipynb"
    if not release.exists():
        raise ValueError(f"There is no {release}. First run: nbgrader generate_assignment {name}")
    paths = [
        path.relative_to(folder)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    ]
    if not paths:
        raise ValueError(f"{folder} is not a folder with files in it. Unzip the download first.")
    expected, problems, files = _cells(release), [], defaultdict(list)
    for path in paths:
        if student := owner(path)[0]:
            files[student].append(path)
        else:
            problems.append(f"{path}: whose is it? If a notebook, rename it NAME_{name}.ipynb.")

    for student, own in files.items():
        notebooks = [path for path in own if _cells(folder / path) & expected]
        latest = max((owner(path)[1] for path in notebooks), default="")
        versions = {(folder / p).read_bytes(): p for p in notebooks if owner(p)[1] == latest}
        if not versions:
            problems += [f"{path}: not the notebook {name}, or damaged." for path in own]
            continue
        if len(versions) > 1:
            problems += [f"{p}: one of several versions. Keep one." for p in versions.values()]
            continue
        ((content, path),) = versions.items()
        target = course / "submitted" / student / name / release.name
        if not target.exists():
            write_whole(target, content)
        elif target.read_bytes() != content:
            problems.append(
                f"{path}: differs from {target}, which was kept. To replace it, delete that file, "
                f"collect again, and add --force to autograde."
            )
            continue
        print(f"{student}: {path}")
        for other in own:
            if other != path and not re.search(RECEIPT, other.name):
                print(f"  not used: {other}")
        if lost := ", ".join(sorted(expected - _cells(target))):
            problems.append(f"{path}: collected, but it lacks {lost}. Check its marks by hand.")
    return problems


def main(course: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", help="such as hw1")
    parser.add_argument("folder", type=Path, help="the download, unzipped")
    arguments = parser.parse_args()
    try:
        problems = collect(course, arguments.assignment, arguments.folder.expanduser())
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    if problems:
        sys.exit("\n  ".join(["\nThese need your attention. Then run this again.", *problems]))
