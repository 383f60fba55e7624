"""Where the lessons and the data are."""

from pathlib import Path

_BESIDE = Path(__file__).resolve().parents[1]
# A wheel carries them in a folder of its own, laid out as in a checkout.
_HOME = _BESIDE / "regresslib_course" if (_BESIDE / "regresslib_course").is_dir() else _BESIDE


def folder(name: str) -> Path:
    """`data` or `notebooks`."""
    return _HOME / name


def project_file(name: str) -> Path:
    """`run.py`, `pyproject.toml` or `LICENSE`, which a wheel carries for the site's download."""
    return _HOME / name
