"""The `regresslib` command."""

import argparse
import sys
from pathlib import Path

from .. import __version__
from .lab import lab


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regresslib", description="A course on linear regression, in Jupyter notebooks."
    )
    parser.add_argument("--version", action="version", version=f"regresslib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="regresslib lab [DIR] [JupyterLab options]",
        description="Copy the lessons into DIR (default: regression-course), never over an "
        "existing file, and start JupyterLab there. Options such as --no-browser or --port 9000 "
        "go to JupyterLab.",
        allow_abbrev=False,
    )
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments, rest = _parser().parse_known_args(argv)
    try:
        # Only a first word can be the folder: in `--port 9000`, the 9000 is JupyterLab's.
        named = rest and not rest[0].startswith("-")
        return lab(Path(rest.pop(0) if named else "regression-course").expanduser(), rest)
    except OSError as error:
        sys.exit(f"Cannot write to {error.filename}: {error.strerror}. Name another folder.")
