"""`rl.lasso??` opens on what the student wrote."""

import ast
import doctest

import pytest

import regresslib as rl

from .course import cells

TAUGHT_IN = {
    "ols": "least_squares",
    "lwlr": "locally_weighted",
    "ridge": "ridge",
    "lasso": "lasso",
    "stagewise": "stagewise",
    "infer": "uncertainty",
    "elastic_net": "elastic_net",
    "pcr": "elastic_net",
}


def functions(sources):
    nodes = [node for source in sources for node in ast.parse(source).body]
    return {ast.unparse(node) for node in nodes if isinstance(node, ast.FunctionDef)}


@pytest.mark.parametrize(("method", "folder"), TAUGHT_IN.items())
def test_a_methods_doctest_is_its_lessons_code(method, folder):
    examples = doctest.DocTestParser().get_examples(getattr(rl, method).__doc__)
    in_docstring = functions(example.source for example in examples)
    assert in_docstring and in_docstring <= functions(cells(folder))
