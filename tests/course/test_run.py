"""`run.py`: an old Python, the set-up, and the quick tests."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PRETEND = (
    "import runpy, sys; sys.version_info, sys.version = (3, 10, 9), '3.10.9 (main)';"
    "runpy.run_path(sys.argv.pop(), run_name='__main__')"
)
OLD = [[path] for path in os.environ.get("REGRESSLIB_OLD_PYTHONS", "").split(os.pathsep) if path]
SLOW_TO_STOP = """
import time
try:
    print("working", flush=True)
    time.sleep(100)
finally:
    time.sleep(0.6)  # subprocess would kill it after 0.25 s
    print("tidied up", flush=True)
"""


@pytest.fixture
def clone(tmp_path):
    for name in ["run.py", "pyproject.toml"]:
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize("python", [[sys.executable, "-c", PRETEND], *OLD])
def test_an_old_python_is_told_so(clone, python):
    done = subprocess.run([*python, "run.py"], cwd=clone, capture_output=True, text=True)
    assert done.stderr.startswith("The course needs Python 3.11 or newer, and this is ")
    assert done.returncode == 1 and not (clone / ".venv").exists()


def test_it_uses_nothing_that_an_old_python_would_trip_over():
    nodes = list(ast.walk(ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 4))))
    newer = ast.JoinedStr | ast.Starred | ast.AnnAssign | ast.ImportFrom
    assert not [node for node in nodes if isinstance(node, newer)]
    assert not [n for n in nodes if getattr(n, "annotation", None) or getattr(n, "returns", None)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    assert not [call for call in calls if ast.unparse(call.func) == "print" and call.keywords]
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    assert imported <= {"hashlib", "os", "signal", "subprocess", "sys"}


def stand_in(clone, module, code):
    """`python -m` looks in the current folder first. The new .venv is this Python itself."""
    for name in ["venv", "pip"]:
        (clone / f"{name}.py").write_text(code if name == module else "")
    (clone / ".venv").mkdir()
    return "import run, sys; run.PYTHON = sys.executable; sys.exit(run.main([]))"


@pytest.mark.slow
@pytest.mark.parametrize("module", ["venv", "pip"])
def test_ctrl_c_during_the_set_up_leaves_it_to_be_done_again(clone, terminal, module):
    terminal.start(stand_in(clone, module, SLOW_TO_STOP))
    terminal.wait_for(lambda: "working" in terminal.text)
    assert terminal.ctrl_c() == 130
    assert "tidied up" in terminal.text and "Run the same command again" in terminal.text
    assert "failed" not in terminal.text and not (clone / ".venv/installed").exists()


@pytest.mark.parametrize(("module", "advice"), [("venv", "python3-venv"), ("pip", "network")])
def test_a_failed_set_up_shows_the_cause_and_then_the_advice(clone, module, advice):
    code = stand_in(clone, module, "raise SystemExit('the cause')")
    done = subprocess.run([sys.executable, "-c", code], cwd=clone, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.index("the cause") < done.stderr.index(advice)
    assert not (clone / ".venv/installed").exists()


def test_each_task_installs_only_what_it_lacks(clone):
    script = runpy.run_path(str(clone / "run.py"))
    set_up, installed = script["set_up"], []
    (clone / ".venv").mkdir()
    set_up.__globals__.update(PYTHON=sys.executable, step=lambda run, _: installed.append(run[-1]))
    for task in ["lab", "lab", "site", "lab", "test", "site", "build", "lab"]:
        set_up(script["EXTRAS"][task])
    assert installed[1::2] == [".", ".[site]", ".[site,dev]"]


@pytest.mark.parametrize(("length", "cause"), [(98, "too long for Windows"), (40, "network")])
def test_on_windows_a_long_path_is_named_as_the_cause(monkeypatch, length, cause):
    advice = runpy.run_path(str(ROOT / "run.py"))["install_advice"]
    advice.__globals__["ROOT"] = "x" * length
    monkeypatch.setattr(sys, "platform", "win32")
    assert cause in advice()


def test_quick_leaves_out_notebooks_browsers_and_what_is_marked_slow(pytester):
    pytester.makeconftest((ROOT / "conftest.py").read_text(encoding="utf-8"))
    pytester.makeini("[pytest]\nmarkers = slow")
    shutil.copy(min(ROOT.glob("notebooks/*.ipynb")), pytester.path)
    pytester.makepyfile(
        """
        import pytest
        def test_plain(): pass
        def test_in_a_browser(browser): pass
        @pytest.mark.slow
        def test_marked(): pass
        """
    )
    everything = pytester.runpytest("--nbval", "--collect-only").stdout.str()
    quick = pytester.runpytest("--nbval", "--collect-only", "--quick").stdout.str()
    for name in ["Cell 0", "test_plain", "test_in_a_browser", "test_marked"]:
        assert name in everything and (name in quick) == (name == "test_plain")


@pytest.mark.skipif(sys.platform == "win32", reason="Needs exec.")
@pytest.mark.parametrize(
    ("typed", "run", "stays"),
    [
        ("", "lab", False),
        ("mine --port 9", "lab mine --port 9", True),
        ("--port 9", "lab --port 9", False),
        ("--lessons own", "lab --lessons HERE/own", False),
        ("site --lessons=own --no-solutions", "site --lessons=HERE/own --no-solutions", False),
        ("site --no-solutions out", "site --no-solutions out", True),
        ("--lessons own mine", "lab --lessons own mine", True),
        ("homework --no-browser", "lab homework --no-browser", True),  # a student's own folder
    ],
)
def test_a_named_folder_is_relative_to_the_caller(tmp_path, monkeypatch, typed, run, stays):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", "mine")
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(" ".join(command[3:])))
    main = runpy.run_path(str(ROOT / "run.py"))["main"]
    main.__globals__["set_up"] = lambda extras: None
    with pytest.raises(SystemExit) as started:
        main(typed.split())
    assert started.value.code == run.replace("HERE", str(tmp_path))
    assert os.environ["PYTHONPATH"] == f"{ROOT}{os.pathsep}mine"
    assert Path.cwd() == (tmp_path if stays else ROOT)
