"""What is cut when the solutions are left out, and what stays."""

import re
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_output, new_raw_cell

from regresslib.course import cli
from regresslib.course.lessons import Course
from regresslib.course.site import prose
from regresslib.course.site.answers import LEFT_OUT, cut
from regresslib.course.site.solutions import Cutter

KEPT = '<details class="keep">|<details>\\s*<summary>What you should have seen'


def strip(name, content):
    return Cutter(Path("nowhere")).strip(name, content)


def stripped(*cells):
    content = nbformat.v4.writes(new_notebook(cells=list(cells))).encode()
    return [cell.source for cell in nbformat.v4.reads(strip("a.ipynb", content).decode()).cells]


def loses_its_worked_answers_and_nothing_else(content):
    before, after = (nbformat.reads(c.decode(), 4) for c in (content, strip("a.ipynb", content)))
    nbformat.validate(after)
    for old, new in zip(before.cells, after.cells, strict=True):
        if old.cell_type == "code":
            assert new.source == old.source or "solution" in old.metadata.get("tags", [])
            continue
        assert len(re.findall(KEPT, old.source)) == new.source.count("<details")
        assert old.source.count("<!-- slide:") == new.source.count("<!-- slide:")
        seen = re.sub(rf"(?s)<!--.*?-->|(?!{KEPT})<details.*?</details>", "\n", old.source)
        assert all(line in new.source or ".solution()" in line for line in seen.splitlines())
        assert not any("solution" in said for said in prose.PAGE_ONLY.findall(new.source))


@pytest.mark.parametrize("path", Course().lessons, ids=lambda path: path.stem)
def test_a_shipped_lesson_loses_its_worked_answers_and_nothing_else(path):
    loses_its_worked_answers_and_nothing_else(path.read_bytes())


@pytest.mark.parametrize("release", ["19457e1", "d71f6fe"])
@pytest.mark.parametrize("lesson", ["00-start-here", "03-ridge", "10-your-data"])
def test_so_does_a_released_lesson(release, lesson):
    command = ["git", "show", f"{release}:notebooks/{lesson}.ipynb"]
    shown = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True)
    if shown.returncode:
        pytest.skip("Needs the repository's history.")
    loses_its_worked_answers_and_nothing_else(shown.stdout)


@pytest.mark.parametrize(
    ("opening", "stays"),
    [
        ("<details><summary>答案</summary>", False),
        ("<DETAILS open>", False),
        ("<details><summary>Hint</summary>", False),
        ('<details class="keeper" title="keep">', False),
        ("<details><summary>What you should have seen: the answer</summary>", False),
        ("<details>\n<summary>What you should have seen</summary>", True),
        ('<details class="keep"><summary>Solution</summary>', True),
        ("<details open class='wide keep'>", True),
        ("<details class=keep>", True),
    ],
)
def test_a_fold_stays_only_if_it_is_marked_to(opening, stays):
    kept, inner = '<details class="keep">a</details>', "<details>SECRET</details>"
    left = strip("a.md", f"`<details>` {opening}{kept}{inner}b</details> after".encode()).decode()
    assert left == f"`<details>` {f'{opening}{kept}b</details>' if stays else ''} after"


def test_a_page_does_not_say_to_open_the_solution():
    said = "Work out each `...`, and then\nopen the solution.\nHints are below. See the solution"
    (left,) = stripped(text(f"A solution exists. <!-- page: {said} -->"))
    assert prose._for_page(left).split() == ["A", "solution", "exists.", "Hints", "are", "below."]


def test_a_web_page_loses_its_folds_and_keeps_its_scripts():
    script = b'<script>a = "<details><!--"</script>'
    assert strip("a.HTML", script + b"<details>\xe9</details>\xe9") == script + b"\xe9"


def test_a_fold_may_span_cells():
    cells = text("A<details>1"), code("import os\n2"), new_raw_cell("3"), text("4</details>B")
    assert stripped(*cells, code("5")) == ["A", f"# {LEFT_OUT}\nimport os", "", "B", "5"]


def test_nbgraders_marks_count():
    graded = {"nbgrader": {"solution": True}}
    assert stripped(
        code("def f():\n    ### BEGIN SOLUTION\n    1\n    ### END SOLUTION\n2", metadata=graded),
        code("f()\n# begin hidden tests\n3\n# end hidden tests"),
        code("4", metadata=graded),
        text("5", metadata=graded),
        text("We begin solution 6.\n=== BEGIN MARK SCHEME ===\n7\n=== END MARK SCHEME ==="),
    ) == [
        f"def f():\n    ...  # {LEFT_OUT}\n2",
        f"f()\n...  # {LEFT_OUT}\n",
        f"# {LEFT_OUT}",
        LEFT_OUT,
        f"We begin solution 6.\n{LEFT_OUT}\n",
    ]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (text("<details>a"), "never closed"),
        (text("<!-- the answer"), "comment is never closed"),
        (text("a</details>"), "closes no fold"),
        (code("### BEGIN SOLUTION\n1"), "has no END"),
        (code("1\n### END SOLUTION"), "out of turn"),
    ],
)
def test_a_mark_without_its_pair_is_refused(cell, said):
    with pytest.raises(ValueError, match=f"a.ipynb, cell 2: .*{said}"):
        stripped(text("# A"), cell, text("b"))


def test_no_route_carries_a_solution_out_and_the_command_says_what_it_cut(me, ran, capsys):
    pasted = text("<details><summary>答案</summary>![](attachment:a.png) [Key](key.md)</details>")
    pasted.attachments = {"a.png": {"image/png": "SECRET"}}
    me.save(
        "1.ipynb",
        text("# One <!-- SECRET --><!-- page with solutions: Open the SECRET. --> [More](b.ipynb)"),
        pasted,
        text("<!-- slide: A\n<details>SECRET</details>Shown\n@code\n@output\nNotes: SECRET\n-->"),
        code("import key\nopen('key.csv'), 'SECRET'", metadata={"tags": ["SOLUTION"]}),
        code("import tools\nglob('data/*')", outputs=[new_output("stream", text="SECRET")]),
        code("HTML('<details>SECRET</details>')", metadata={"answer": "SECRET"}),
        widgets={"state": "SECRET"},
    )
    me.save("b.ipynb", text("SECRET", metadata={"tags": ["Solution"]}))
    (me.folder / "data").mkdir()
    files = dict.fromkeys(["key.md", "key.py", "key.csv", "data/SECRET.csv"], "'SECRET'") | {
        "tools.py": "def f():\n    ### BEGIN SOLUTION\n    'SECRET'\n    ### END SOLUTION\n",
        "data/a.R": "# BEGIN SOLUTION\nSECRET\n# END SOLUTION\n",
        "for-students.txt": "data/a.R\n# data/SECRET.csv",
    }
    for name, content in files.items():
        (me.folder / name).write_text(content)
    me.build()
    assert "Open the SECRET" in me.page("1.html") and "Cut" not in capsys.readouterr().out
    me.build(solutions=False)
    assert b"SECRET" not in me.published() and "Shown" in me.page("slides/1.html")
    said = capsys.readouterr().out
    assert "For students: 1.ipynb, data/a.R, b.ipynb, tools.py\n" in said
    for line in ["the fold '答案' (cell 2)", "speaker's notes (cell 3)", "the whole cell (cell 4)"]:
        assert line in said
    assert "Cut from tools.py:\n  from '### BEGIN SOLUTION' to its end\n" in said

    student = me.site.parent / "student"
    cli.main(["copy", str(student), "--lessons", str(me.site / "notebooks")])
    assert {path.name for path in student.rglob("[!.]*.*")} == {
        "1.ipynb",
        "a.R",
        "b.ipynb",
        "tools.py",
    }


def test_a_module_that_only_an_answer_imports_stays_at_home(me, ran):
    (me.folder / "key.py").write_text("'SECRET'")
    (me.folder / "mine.py").write_text(
        "def f(x): return 'SECRET'\ndef tool(): pass\n"
        "Exercise('b', lambda x: f(x) + tool(), '', '')"
    )
    me.save(
        "1.ipynb",
        code("import key\nfrom mine import tool"),
        code("Exercise('a', lambda x: key.f(x), 'Hm', 'So')"),
        code("def f(x): return ..."),
    )
    me.build(solutions=False)
    assert b"SECRET" not in me.published() and "def tool" in me.page("notebooks/mine.py")


@pytest.mark.parametrize(
    ("cells", "left"),
    [
        (  # with a helper, a mistake and a comment; beside a magic, data and a shared helper
            [
                "%time x = 1\ndef shared(): pass\ndef inner(): return 7\ndef wrong(): pass\n"
                "# Seven.\ndef f(): return inner() + shared() + x\nπ = 3; "
                "e = Exercise('é', f,\n clue='Hm', reasoning='7', mistakes={'No': wrong})  # set",
                "def f(): return shared()",
            ],
            [
                "%time x = 1\ndef shared(): pass\nπ = 3; e = Exercise('é', ..., 'Hm', '')  # set",
                "def f(): return shared()",
            ],
        ),
        (
            ["BEST = 7\nWHY = 'Seven.'", "rl.exercises.Exercise('a', lambda: BEST, HINTS, WHY)"],
            ["", "rl.exercises.Exercise('a', ..., HINTS, '')"],
        ),
        (  # through a function and a constant, and the student's starter has the same name
            [
                "def f(x): return x",
                "from a import Exercise as E\nK = 7\nE('a', lambda x: K * f(x), 'Hm', '')",
                "def f(x): return ...\ncheck(f)",
            ],
            [
                "",
                "from a import Exercise as E\nE('a', ..., 'Hm', '')",
                "def f(x): return ...\ncheck(f)",
            ],
        ),
        (["if True:\n    e.solution()"], ["if True:\n    print('The solution is left out.')"]),
    ],
)
def test_an_answer_is_cut_out_of_code(cells, left):
    assert cut(cells, to_run=True) == left


def test_a_function_that_the_lesson_teaches_stays_on_its_page():
    cells = ["def f(x): return x", "f(1)", "Exercise('a', f, 'Hm', 'So', [(1,)])"]
    assert cut(cells, to_run=False) == [*cells[:2], "Exercise('a', ...)"]


@pytest.mark.parametrize(
    ("module", "said"),
    [
        ("import key\nExercise('a', key.f, '', '')", "'a' is defined somewhere else"),
        ("from key import f\nExercise('a', f, '', '')", "'a' is defined somewhere else"),
        ("if 1:\n def f(): pass\nExercise('a', f, '', '')", "'a' is defined somewhere else"),
        ("Exercise(**fields)", "cannot be found"),
        ("x = = 1\nExercise('a', 7, '', '')", "syntax error"),
    ],
)
def test_an_answer_that_cannot_be_cut_is_refused(module, said):
    with pytest.raises(ValueError, match=f"m.py: .*{said}"):
        strip("m.py", module.encode())
