"""Slips of the pen: each changes one thing in a function's source."""

import ast
import inspect
import textwrap
from copy import copy, deepcopy

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.Mult],
    ast.MatMult: [ast.Mult], ast.Pow: [ast.Mult], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd],
    ast.Lt: [ast.Gt], ast.LtE: [ast.GtE], ast.Gt: [ast.Lt], ast.GtE: [ast.LtE],
    ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq],
}  # fmt: skip
PAIRS = "min max, argmin argmax, minimum maximum, mean sum, std var, any all, zeros ones"
SWAPS = {a: b for pair in PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
WRAPPERS = {"abs", "sqrt", "sign", "exp", "log", "sort"}


def changes(node):
    """What could stand in this node's place."""

    def altered(**fields):
        other = copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.BinOp(left, op, right):
            yield from (altered(op=other()) for other in OPERATORS.get(type(op), []))
            yield from [left] if isinstance(op, ast.Pow) else [left, right]
        case ast.AugAssign(op=op):
            yield from (altered(op=other()) for other in OPERATORS.get(type(op), []))
            yield ast.Pass()
        case ast.Compare(ops=[op]):
            yield from (altered(ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=name) if name in SWAPS:
            yield altered(attr=SWAPS[name])
        case ast.Name(id="min" | "max" | "any" | "all" as name):
            yield altered(id=SWAPS[name])
        case ast.Call(func, args, keywords):
            if ast.unparse(func).removeprefix("np.") in WRAPPERS:
                yield args[0]
            for axis in (keyword for keyword in keywords if keyword.arg == "axis"):
                rest = [keyword for keyword in keywords if keyword is not axis]
                other = ast.keyword("axis", ast.Constant(int(ast.unparse(axis.value) == "0")))
                yield from (altered(keywords=rest), altered(keywords=[*rest, other]))


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(function):
    """Yield ("old → new", the changed function)."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))

    def nodes(tree):
        return [node for statement in tree.body[0].body for node in ast.walk(statement)]

    for place, node in enumerate(nodes(tree)):
        for number, _ in enumerate(changes(node)):
            changed = deepcopy(tree)
            old = nodes(changed)[place]
            new = list(changes(old))[number]
            label, scope = f"{ast.unparse(old)} → {ast.unparse(new)}", dict(function.__globals__)
            exec(ast.unparse(Replace(old, new).visit(changed)), scope)
            yield label, scope[function.__name__]
