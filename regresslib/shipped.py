"""Where the lessons and the data are."""

from pathlib import Path


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def project_file(name: str) -> Path:
    """`run.py`, `pyproject.toml` or `LICENSE`, which a wheel carries for the site's download."""
    home = folder("project")
    return (home if home.is_dir() else home.parent) / name
