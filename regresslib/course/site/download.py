"""The course as one zip file, from which a reader of the site can run the code."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import datasets
from ...lessons import SOURCE
from ...shipped import folder, project_file
from ..sending import MODULES

NAME = "regresslib-course"
CODE = (".py", ".js", ".css", ".html", ".json", ".po", ".otf")
README = """# A course on linear regression

You need Python 3.11 or newer. In a terminal, in this folder, type:

    python run.py

The first time, that installs the library and JupyterLab into `.venv`, which takes a network and a
minute or two. Then it opens your own copy of the lessons, in `regression-course`, in JupyterLab.
"""


def library() -> dict[str, bytes]:
    """The library, its data and the lessons' modules, by their paths in a checkout.

    Each is chosen by name or by kind, since a lecturer may keep files of her own in a checkout.
    """
    package, paths = Path(__file__).parents[2], {}
    for path in package.rglob("*"):
        if path.suffix in CODE or path.name == "OFL.txt":
            paths[path.relative_to(package.parent).as_posix()] = path
    for name in ["README.md", *(f"{name}.csv" for name in [*datasets.NAMES, *datasets.EXAMPLES])]:
        paths[f"data/{name}"] = folder("data") / name
    for pattern in ["contents.toml", "*.po", "*/*.po", *(f"*/{module}" for module in MODULES)]:
        for path in SOURCE.glob(pattern):
            paths[f"notebooks/source/{path.relative_to(SOURCE).as_posix()}"] = path
    return {name: _content(path) for name, path in paths.items() if "/." not in name}


def _content(path: Path) -> bytes:
    """A lesson's catalogue goes without its prose, which has the speaker's notes and the folds."""
    if path.suffix != ".po" or path.parent.parent != SOURCE:
        return path.read_bytes()
    entries = path.read_bytes().split(b"\n\n")
    return b"\n\n".join(one for one in entries if not one.startswith(b"#. prose\nmsgid"))


def course_zip(notebooks: Mapping[str, bytes]) -> bytes:
    """The library and its data, with these files as the lessons."""
    files = library() | {f"notebooks/{name}": content for name, content in notebooks.items()}
    files |= {
        name: project_file(name).read_bytes() for name in ["run.py", "pyproject.toml", "LICENSE"]
    }
    files |= {"README.md": README.encode(), "requirements.txt": b"-e .\n"}

    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):  # with no dates, so that the same course has the same bytes
            entry = ZipInfo(f"{NAME}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()
