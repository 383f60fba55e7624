"""What is cut when the solutions are left out, and what stays."""

import re

import nbformat
import pytest

from regresslib.course.lessons import Course, sources
from regresslib.course.site.answers import cut
from regresslib.course.site.solutions import strip


@pytest.mark.parametrize("path", Course().lessons, ids=lambda path: path.stem)
def test_a_shipped_lesson_loses_its_worked_answers_and_nothing_else(path):
    notebook = nbformat.reads(strip(path.name, path.read_bytes(), "").decode(), 4)
    nbformat.validate(notebook)
    fold = r"(?s)<details><summary>(?!What you should have seen).*?</details>\n*"
    assert [cell.source for cell in notebook.cells] == [re.sub(fold, "", s) for s in sources(path)]


@pytest.mark.parametrize(
    ("summary", "goes"),
    [
        ("Solution", True),
        ("<b>Show the answer</b>", True),
        ("A model answer", True),
        ("Why the solution is unique", False),
        ("Model assumptions", False),
    ],
)
def test_a_fold_is_known_by_its_summary(summary, goes):
    inner = "<details><summary>More</summary>a</details>"
    text = f"Before <details>\n<summary>{summary}</summary>{inner}b</details> after".encode()
    assert strip("a.md", text, "") == (b"Before  after" if goes else text)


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
        (["if True:\n    e.solution()"], ["if True:\n    print('The solution is left out.')"]),
    ],
)
def test_an_answer_is_cut_out_of_code(cells, left):
    assert cut(cells, to_run=True) == left


def test_a_function_that_the_lesson_teaches_stays_on_its_page():
    cells = ["def f(x): return x", "f(1)", "Exercise('a', f, 'Hm', 'So', [(1,)])"]
    assert cut(cells, to_run=False) == [*cells[:2], "Exercise('a', ...)"]


@pytest.mark.parametrize("answer", ["key.f", "f"])
def test_an_answer_that_cannot_be_cut_is_refused(answer):
    code = f"import key\nfrom key import f\nExercise('a', {answer}, '', '')"
    with pytest.raises(ValueError, match=r"m.py: The answer to the exercise 'a' is defined some"):
        strip("m.py", code.encode(), "")
