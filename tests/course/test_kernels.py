"""`lab`, `build` and `site` start the course's own kernel, and Ctrl+C leaves none behind."""

import json
import os
import secrets
import sys
from http.client import HTTPConnection

import jupytext
import nbformat
import psutil
import pytest
from jupyter_client import BlockingKernelClient

from regresslib.course.build import execute
from regresslib.course.kernel import CourseKernels

from ..browsing import free_port, serving
from .test_run import ROOT

pytestmark = pytest.mark.usefixtures("users_own_kernels")

RUN = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import run
run.set_up, run.PYTHON = lambda extras: None, sys.executable
"""
AS_ON_WINDOWS = """
sys.platform = "win32"
run.TASKS["lab"] = [
    "-c", "import sys; from regresslib.course import cli; sys.platform = 'win32'; sys.exit(cli.main())",
    "lab",
]
"""  # noqa: E501
LESSONS_HERE = """
import pathlib, regresslib.shipped
regresslib.shipped.folder = lambda name, folder=regresslib.shipped.folder: (
    pathlib.Path("notebooks").resolve() if name == "notebooks" else folder(name)
)
"""


def kernels(terminal):
    children = psutil.Process(terminal.process.pid).children(recursive=True)
    return [child for child in children if "ipykernel_launcher" in child.cmdline()]


def test_only_the_kernel_that_lessons_name_is_replaced():
    specs = CourseKernels().get_all_specs()
    assert specs["python3"]["spec"]["argv"][0] == sys.executable
    assert specs["other"]["spec"]["display_name"] == "Mine"


@pytest.mark.slow
def test_a_build_uses_this_python_and_saves_no_progress_bar(tmp_path, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    source = "import sys, tqdm\nlist(tqdm.trange(3))\nprint(sys.executable)"
    cell = nbformat.v4.new_code_cell(source)
    execute(nbformat.v4.new_notebook(cells=[cell]), tmp_path)
    assert [output.text for output in cell.outputs] == [f"{sys.executable}\n"]


@pytest.mark.slow
@pytest.mark.parametrize("branch", ["", AS_ON_WINDOWS], ids=["posix", "windows"])
def test_lab_starts_this_python_and_ctrl_c_shuts_it_down(terminal, monkeypatch, tmp_path, branch):
    port, token = free_port(), secrets.token_hex(16)
    monkeypatch.setenv("JUPYTER_TOKEN", token)
    for name in ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    terminal.start(
        f"{RUN}{branch}sys.exit(run.main(sys.argv[1:]))",
        "course", "--no-browser", "--ip=127.0.0.1", f"--port={port}",
        "--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False",
    )  # fmt: skip
    terminal.wait_for(lambda: serving(terminal.text, port))
    server = HTTPConnection("127.0.0.1", port, timeout=90)
    server.request("POST", f"/api/kernels?token={token}", json.dumps({"name": "python3"}))
    assert server.getresponse().status == 201
    server.close()
    (kernel,) = kernels(terminal)
    assert kernel.cmdline()[0] == sys.executable
    client = BlockingKernelClient(connection_file=kernel.cmdline()[-1])
    client.load_connection_file()
    client.start_channels(hb=False)
    client.kernel_info(reply=True, timeout=90)
    client.stop_channels()

    os.write(terminal.keyboard, b"y\n")  # for "Shut down this Jupyter server?"
    assert terminal.ctrl_c() == 0
    assert not kernel.is_running()
    assert not list(tmp_path.glob("JUPYTER_RUNTIME_DIR/*.json")), "it did not finish tidying up"


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "from regresslib.course.authoring import main; main([])",
        "from regresslib.course import cli, site; import regresslib.course.site.lesson\n"
        "site.lesson.SETUP = ''; cli.main(['site'])",
    ],
    ids=["build", "site"],
)
def test_ctrl_c_stops_within_the_lesson_and_writes_nothing(terminal, tmp_path, command):
    lessons = tmp_path / "notebooks"
    (lessons / "source/a").mkdir(parents=True)
    (lessons / "glossary.md").touch()
    (lessons / "source/contents.toml").write_text(
        '[[part]]\ntitle = ""\nlessons = [{number = "01", folder = "a", title = "", question = "", '
        "needs = [], minutes = 1, practice = 0}]"
    )
    source = (
        "# %%\nimport time\n"
        # Longer than `ctrl_c` waits. It ends without an error, so the next cell could start.
        + f"try: open({str(lessons / 'started')!r}, 'w').close(); time.sleep(110)\n"
        + "except KeyboardInterrupt: pass\n"
        + f"# %%\nopen({str(lessons / 'finished')!r}, 'w').close()\n"
    )
    (lessons / "source/a/lesson.py").write_text(source)
    jupytext.write(jupytext.reads(source, "py:percent"), lessons / "01-a.ipynb")
    saved = (lessons / "01-a.ipynb").read_bytes()

    terminal.start(LESSONS_HERE + command)
    terminal.wait_for((lessons / "started").exists)
    (kernel,) = kernels(terminal)
    assert terminal.ctrl_c() == 130 and "Stopped." in terminal.text
    assert not kernel.is_running() and not (lessons / "finished").exists()
    assert (lessons / "01-a.ipynb").read_bytes() == saved and not list(tmp_path.glob("site/*"))
