"""The `regresslib` command."""

import argparse
import sys
from pathlib import Path

from .. import __version__
from .lab import copy, lab
from .lessons import Course
from .stopping import without_traceback

COURSE = "regression-course"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regresslib", description="A course on linear regression, in Jupyter notebooks."
    )
    parser.add_argument("--version", action="version", version=f"regresslib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab_command = commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="regresslib lab [DIR] [JupyterLab options]",
        description="Copy the lessons into DIR (default: regression-course), never over an "
        "existing file, and start JupyterLab there. Options such as --no-browser or --port 9000 "
        "go to JupyterLab.",
        allow_abbrev=False,
    )
    only_copy = commands.add_parser("copy", help="only copy the lessons, as on a JupyterHub")
    only_copy.add_argument("directory", metavar="DIR", nargs="?", default=COURSE)
    site = commands.add_parser(
        "site",
        help="write the course as web pages and slides that work offline",
        description="Write reading pages and slides into DIR. Other files there are left alone.",
    )
    site.add_argument("directory", metavar="DIR", nargs="?", default="site", help="default: site")
    for command in (lab_command, only_copy, site):
        command.add_argument(
            "--lessons",
            metavar="FOLDER",
            type=lambda name: Course(Path(name).expanduser()),
            default=Course(),
            help="a folder of your own lessons, named as in 01-topic.ipynb",
        )
    return parser


def _site(directory: Path) -> int:
    try:
        from .site.pages import build_site

        build_site(directory)
    except ModuleNotFoundError as error:
        sys.exit(
            f"The site needs {error.name}, from the `site` extra. In the course's folder, run: "
            'pip install ".[site]"'
        )
    except ValueError as error:
        sys.exit(str(error))
    return 0


@without_traceback()
def main(argv: list[str] | None = None) -> int:
    arguments, rest = _parser().parse_known_args(argv)
    try:
        if arguments.command != "lab":
            task = _site if arguments.command == "site" else copy
            return task(Path(_parser().parse_args(argv).directory).expanduser())
        # Only a first word can be the folder: in `--port 9000`, the 9000 is JupyterLab's.
        named = rest and not rest[0].startswith("-")
        return lab(Path(rest.pop(0) if named else COURSE).expanduser(), rest)
    except OSError as error:
        sys.exit(f"Cannot write to {error.filename}: {error.strerror}. Name another folder.")
