"""The `regresslib` command."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path

from .. import __version__
from ..words import languages
from .lab import copy, lab
from .lessons import NUMBERED, Course
from .stopping import explain, without_traceback

COURSE = "regression-course"
COPYING = (
    f"Copy the lessons into DIR (default: {COURSE}). A copy that you have not edited is brought up "
    "to date; one that you have is left as it is, with any new version beside it. DIR remembers "
    "--lessons and --language."
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regresslib", description="A course on linear regression, in Jupyter notebooks."
    )
    parser.add_argument("--version", action="version", version=f"regresslib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab_command = commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="regresslib lab [DIR] [--lessons FOLDER] [--language CODE] [JupyterLab options]",
        description=f"{COPYING} Then start JupyterLab there. Options such as --no-browser or "
        "--port 9000 go to JupyterLab.",
        allow_abbrev=False,
    )
    only_copy = commands.add_parser(
        "copy",
        help="only copy the lessons, as on a JupyterHub",
        description=COPYING,
        allow_abbrev=False,
    )
    only_copy.add_argument("directory", metavar="DIR", nargs="?", default=COURSE, type=_path)
    site = commands.add_parser(
        "site",
        help="write the course as web pages and slides that work offline",
        description="Write reading pages and slides into DIR. Other files there are left alone.",
        allow_abbrev=False,
    )
    site.add_argument(
        "directory", metavar="DIR", nargs="?", default="site", type=_path, help="default: site"
    )
    site.add_argument(
        "--no-solutions",
        dest="solutions",
        action="store_false",
        help="leave out the solutions, the speaker's notes, and every fold not marked to stay",
    )
    site.add_argument(
        "--offline",
        action="store_true",
        help="copy Python into the site, so that exercises are checked with no other host",
    )
    for command in (lab_command, only_copy, site):
        command.add_argument(
            "--lessons",
            metavar="FOLDER",
            type=lambda name: Course(_path(name)),
            help="a folder of your own lessons, named as in 01-topic.ipynb",
        )
    for command in (lab_command, only_copy):
        command.add_argument("--language", choices=languages(), help="zh is Chinese (default: en)")
    site.add_argument(
        "--language",
        metavar="CODES",
        type=_languages,
        default=[],
        help="zh for Chinese; or en,zh for both, with the second under zh/ (default: en)",
    )
    homework = commands.add_parser(
        "homework",
        help="write marked homework, as an nbgrader course",
        description="Write an nbgrader course into DIR, with six assignments.",
        allow_abbrev=False,
    )
    homework.add_argument("directory", metavar="DIR", type=_path)
    homework.add_argument(
        "--seed",
        metavar="N",
        type=int,
        help="what the data are drawn from (default: one is drawn, and kept in DIR)",
    )
    return parser


def _path(name: str) -> Path:
    return Path(name).expanduser()


def _languages(text: str) -> list[str]:
    codes = list(dict.fromkeys(text.replace("，", " ").replace(",", " ").split()))
    if not codes or set(codes) - set(languages()):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(languages())}, as in en,zh")
    return codes


@contextmanager
def _needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        sys.exit(
            f"The {extra} needs {error.name}, from the `{extra}` extra. In the course's folder, "
            f'run: pip install ".[{extra}]"'
        )


def _shipped() -> Course:
    """Someone who stands among lessons of their own may expect a site of those."""
    theirs = any(NUMBERED.fullmatch(path.name) for path in Path().iterdir())
    if theirs and Path.cwd() != Course().folder:
        print("This builds the shipped lessons. For those in this folder, add: --lessons .")
    return Course()


def _run(argv: list[str] | None) -> int:
    arguments, rest = _parser().parse_known_args(argv)
    if arguments.command == "lab":
        # Only a first word can be the folder: in `--port 9000`, the 9000 is JupyterLab's.
        named = rest and not rest[0].startswith("-")
        directory = _path(rest.pop(0) if named else COURSE)
        return lab(directory, rest, arguments.lessons, arguments.language)
    arguments = _parser().parse_args(argv)
    if arguments.command == "copy":
        return copy(arguments.directory, arguments.lessons, arguments.language)
    with _needing(arguments.command):
        if arguments.command == "site":
            from .site.building import build_site

            course = arguments.lessons or _shipped()
            options = arguments.solutions, arguments.offline, arguments.language
            build_site(arguments.directory, course, *options)
        else:
            from .homework import write_course

            write_course(arguments.directory, arguments.seed)
    return 0


@without_traceback()
def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # a file's name may not fit a pipe's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(argv)
    except (OSError, ValueError) as error:
        sys.exit(explain(error))
