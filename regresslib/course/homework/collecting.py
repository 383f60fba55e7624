"""Take in a folder of files from a learning platform, and account for each of them."""

import argparse
import io
import json
import os
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

from ..writing import write_whole

MOODLE = r"(?P<name>.+)_(?P<number>\d+)_assignsubmission_"
# The word before the time is "attempt" in the lecturer's language.
BLACKBOARD = r"(?P<stem>.+?_.+?)_[^_]+_(?P<time>\d{4}(-\d\d){5})(?P<rest>[_.].*)"
CANVAS = r"(?P<name>.*?)_(LATE_|late_)?(?P<number>\d+)_\d+_(?P<rest>.+)"
BY_HAND = r"(?P<name>.+)_hw\d+( ?\(\d+\))?\.ipynb$"


def _match(pattern: str, path: Path) -> dict[str, str]:
    """The fields of the first folder or file name in `path` that fits."""
    matches = (re.match(pattern, unicodedata.normalize("NFC", part)) for part in path.parts)
    return next((match.groupdict() for match in matches if match), {})


def _safe(student: str) -> str:
    """The name becomes a folder, which nbgrader puts in file patterns, addresses and scripts."""
    return re.sub(r'[][*?<>:"/\\|#%\x00-\x1f]', "_", student).strip(". ")


def owners(folder: Path, paths: list[Path], known: set[str]) -> dict[Path, str]:
    """Whose each file is, or "". A student who is `known` from earlier keeps that name."""
    numbers = defaultdict(set)
    stems: dict[str, str] = {}  # each TITLE_USER, and the first line of its receipt
    for path in paths:
        if found := _match(MOODLE, path):
            numbers[found["name"]].add(found["number"])
        elif found := _match(BLACKBOARD, path):
            stems.setdefault(found["stem"], "")
            if found["rest"] == ".txt":  # the receipt, which begins "Name: Full Name (user)"
                stems[found["stem"]] = (folder / path).read_text("utf-8", "replace").split("\n")[0]

    def blackboard_user(stem: str) -> str:
        """In TITLE_USER either may hold a `_`. The title is what all the names begin with."""
        users = [stem[gap.end() :] for gap in re.finditer("_", stem)]
        shared = max(1, os.path.commonprefix(list(stems)).count("_"))
        sure = [user for user in users[:shared] if _safe(user) in known]
        sure += [user for user in users if re.search(f"[(（]{re.escape(user)}[)）]", stems[stem])]
        return sure[0] if sure else users[shared - 1] if len(stems) > 1 or len(users) == 1 else ""

    def owner(path: Path) -> str:
        if found := _match(MOODLE, path):  # its number changes with each assignment
            numbered = "{name}_{number}".format(**found)
            needed = len(numbers[found["name"]]) > 1 or _safe(numbered) in known
            return numbered if needed else found["name"]
        if found := _match(BLACKBOARD, path):
            return blackboard_user(found["stem"])
        by_hand = _match(BY_HAND, path).get("name", "")
        if found := _match(CANVAS, path):
            # CLASS_1_2021001_NAME_hw1 has the same shape, so ask for two of Canvas's three signs.
            name, number, rest = found["name"], found["number"], found["rest"]
            no_other_name = name in rest or not re.match(BY_HAND, rest)
            if not by_hand or sum([name.islower(), len(number) > 2, no_other_name]) >= 2:
                return f"{name}_{number}"
        return by_hand

    return {path: _safe(owner(path)) for path in paths}


def _cells(path: Path) -> set[str] | None:
    """The names of a notebook's answers and tests, or None if it is no sound notebook."""
    try:
        cells = json.loads(path.read_text("utf-8"))["cells"]
        about = [cell["metadata"].get("nbgrader", {}) for cell in cells]
        return {each["grade_id"] for each in about if each.get("grade") or each.get("solution")}
    except (ValueError, KeyError, TypeError, AttributeError):
        return None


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
    expected, problems, files = _cells(release) or set(), [], defaultdict(list)
    known = {path.name for path in course.glob("submitted/*")}
    for path, student in owners(folder, paths, known).items():
        files[student].append(path)
    rename = f"rename it NAME_{name}.ipynb, at the top of {folder}"
    problems += [f"{path}: whose is it? If a notebook, {rename}." for path in files.pop("", [])]

    for student, own in files.items():
        times = {path: _match(BLACKBOARD, path).get("time", "") for path in own}
        latest = {p: _cells(folder / p) for p in own if times[p] == max(times.values())}
        notebooks = [path for path, cells in latest.items() if cells and cells & expected]
        damaged = [p for p, cells in latest.items() if cells is None and p.suffix == ".ipynb"]
        if damaged or not notebooks:
            other = " To mark another of this student's files, remove it." if own[1:] else ""
            problems += [
                f"{p}: not the notebook {name}, or damaged.{other}" for p in damaged or latest
            ]
            continue
        versions = {(folder / path).read_bytes(): path for path in notebooks}
        if len(versions) > 1:
            advice = f"Keep one or, if it is someone else's, {rename}."
            problems += [f"{p}: one of several versions. {advice}" for p in versions.values()]
            continue
        ((content, path),) = versions.items()
        target = course / "submitted" / student / name / release.name
        if not target.exists():
            write_whole(target, content)
        elif target.read_bytes() != content:
            problems.append(
                f"{path}: differs from {target}, which was kept. To replace it, delete that file, "
                f"collect again, and add --force to autograde. If it is someone else's, {rename}."
            )
            continue
        print(f"{student}: {path}")
        for unused in own:
            if unused != path and _match(BLACKBOARD, unused).get("rest") != ".txt":
                print(f"  not used: {unused}")
        namesake = course / "submitted" / _safe(_match(MOODLE, path).get("name", student)) / name
        if namesake != target.parent and namesake.exists():
            problems.append(f"{path}: two students have this name. Delete {namesake}.")
        if lost := ", ".join(sorted(expected - (latest[path] or set()))):
            problems.append(f"{path}: collected, but it lacks {lost}. Check its marks by hand.")
    return problems


def main(course: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", help="such as hw1")
    parser.add_argument("folder", type=Path, help="the download, unzipped")
    arguments = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's encoding may lack a name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        problems = collect(course, arguments.assignment, arguments.folder.expanduser())
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    if problems:
        sys.exit("\n  ".join(["\nThese need your attention. Then run this again.", *problems]))
