"""Install the course in a clean environment, away from the checkout, and use it there.

It builds a wheel, unless an argument such as git+file:///… names something else to install.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests import browsing  # noqa: E402


def main(scratch: Path, source: str | None) -> None:
    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), check=True, cwd=scratch)

    if source is None:
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        source = str(next(scratch.glob("*.whl")))
    run(sys.executable, "-m", "venv", "env")
    python = scratch / "env/bin/python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", source)
    run(scratch / "env/bin/regresslib", "--version")

    (scratch / "course").mkdir()
    earlier = scratch / "course/01-least-squares.ipynb"
    earlier.write_text("a student's work")
    with browsing.jupyterlab(scratch, python) as url_of:
        assert earlier.read_text() == "a student's work"
        assert len(list(scratch.glob("course/*.ipynb"))) == len(
            list(ROOT.glob("notebooks/*.ipynb"))
        )
        if not browsing.find_chromium():
            print("JupyterLab started. No Chromium was found, so no lesson was run in it.")
            return
        url = url_of("10-your-data.ipynb")
        with browsing.chromium() as browser, browsing.notebook(browser, url) as page:
            assert "error" not in [output["output_type"] for output in browsing.run_all(page)]
            assert len(list(browsing.explorers(page))) == 3
    print("The installed course works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1] if len(sys.argv) > 1 else None)
