"""Install the course in a clean environment, away from the checkout, and use it there.

It builds a wheel, unless a URL such as git+file:///… names something else to install.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests import browsing  # noqa: E402


def run(scratch: Path, *command: object, **settings: str) -> None:
    subprocess.run(list(map(str, command)), check=True, cwd=scratch, env=os.environ | settings)


def install(scratch: Path, source: str | None, extra: str = "") -> None:
    if source is None:
        if not list(scratch.glob("*.whl")):
            run(scratch, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        source = next(scratch.glob("*.whl")).as_uri()
    pip = [scratch / "env/bin/python", "-m", "pip"]
    run(scratch, *pip, "install", "--quiet", "--no-compile", f"regresslib{extra} @ {source}")


def as_a_student(scratch: Path) -> None:
    """One who has a folder from the first release."""
    (scratch / "course").mkdir()
    earlier = scratch / "course/01-least-squares.ipynb"
    earlier.write_text("a student's work")
    unedited = scratch / "course/00-start-here.ipynb"
    shutil.copyfile(ROOT / "tests/course/released-00-start-here.json", unedited)
    with browsing.jupyterlab(scratch, scratch / "env/bin/python") as url_of:
        assert earlier.read_text() == "a student's work"
        assert unedited.read_bytes() == (ROOT / "notebooks" / unedited.name).read_bytes()
        lessons = {path.name for path in ROOT.glob("notebooks/*.*")}
        copied = {path.name for path in scratch.glob("course/[!.]*.*")}
        assert copied == lessons | {"01-least-squares.new.ipynb"}
        if not browsing.find_chromium():
            print("JupyterLab started. No Chromium was found, so no lesson was run in it.")
            return
        url = url_of("10-your-data.ipynb")
        with browsing.chromium() as browser, browsing.notebook(browser, url) as page:
            assert "error" not in [output["output_type"] for output in browsing.run_all(page)]
            assert len(list(browsing.explorers(page))) == 3


def as_a_lecturer(scratch: Path) -> None:
    """One with a lesson and a data file of their own."""
    own, command = scratch / "own", scratch / "env/bin/regresslib"
    own.mkdir()
    title = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": "# Rents"}
    code = {"cell_type": "code", "id": "b", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [title, {**code, "source": "print(open('rents.csv').read())"}]
    lesson = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    (own / "01-rents.ipynb").write_text(json.dumps(lesson))
    (own / "rents.csv").write_text("area,rent\n40,731\n")
    (own / "marks.csv").write_text("private")

    run(scratch, command, "site", "site", "--lessons", "own")
    assert "40,731" in (scratch / "site/01-rents.html").read_text(encoding="utf-8")
    with ZipFile(next(scratch.glob("site/**/*.zip"))) as download:
        download.extractall(scratch / "download")
    (project,) = (scratch / "download").iterdir()
    for shipped in [ROOT / "run.py", ROOT / "pyproject.toml", *ROOT.glob("data/*.*")]:
        assert (project / shipped.relative_to(ROOT)).is_file(), shipped

    # In that folder, Python imports the download's own library, whose lessons are the lecturer's.
    run(project, scratch / "env/bin/python", "-m", "regresslib", "copy", scratch / "reader")
    run(scratch, command, "copy", "student", "--lessons", "own")
    for folder in ["reader", "student"]:
        names = {path.name for path in scratch.glob(f"{folder}/[!.]*")}
        assert names - {"glossary.md"} == {"01-rents.ipynb", "rents.csv"}, names


def under_a_chinese_name(scratch: Path) -> None:
    """An editable install, in the encodings that Windows has by default. It replaces the wheel."""
    project, python = scratch / "张三/regresslib", scratch / "env/bin/python"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (scratch / "locales").mkdir()
    for language, encoding in [("zh_CN", "GBK"), ("en_US", "CP1252")]:
        name = f"{language}.{encoding}"
        run(scratch, "localedef", "-i", language, "-f", encoding, scratch / "locales" / name)
        locale = {"LOCPATH": str(scratch / "locales"), "LC_ALL": name, "PYTHONUTF8": "0"}
        in_force = f"import locale; assert locale.getencoding() == {encoding!r}"
        run(scratch, python, "-c", in_force, **locale)
        run(project, python, "-m", "pip", "install", "--quiet", "-e", ".", "nbval", **locale)
        copy = project.parent / encoding
        run(scratch, python, "-m", "regresslib", "copy", copy, "--language", language[:2], **locale)
        run(copy, python, "-m", "pytest", "-q", "--nbval", "00-start-here.ipynb", **locale)


def main(scratch: Path, source: str | None) -> None:
    run(scratch, sys.executable, "-m", "venv", "env")
    install(scratch, source)
    run(scratch, scratch / "env/bin/regresslib", "--version")
    as_a_student(scratch)
    install(scratch, source, "[site]")
    as_a_lecturer(scratch)
    under_a_chinese_name(scratch)
    print("The installed course works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1] if len(sys.argv) > 1 else None)
