"""Small mechanical changes to a piece of code, one at a time."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
NAMES = {
    "min": ["max"],
    "max": ["min", "sum"],
    "argmin": ["argmax", "min"],
    "argmax": ["argmin", "max"],
    "argsort": ["sort"],
    "sum": ["max"],
    "mean": ["sum", "max"],
    "std": ["var"],
    "any": ["all"],
    "all": ["any"],
    "zeros": ["ones"],
    "log": ["log2"],
    "lower": ["upper"],
    "reversed": ["sorted"],
    "list": ["sorted"],
}


def mutants(source):
    """Each mutant's source, by a label that says what became of which code."""
    tree, found = ast.parse(source), {}
    variables = variables_in(tree)
    for place, node in enumerate(ast.walk(tree)):
        for new in replacements(node, variables):
            changed = deepcopy(tree)
            Replace(list(ast.walk(changed))[place], new).visit(changed)
            label = f"{first_line(node)} -> {first_line(new)}"
            while label in found:  # the same code may stand in several places
                label += "'"
            found[label] = ast.unparse(ast.fix_missing_locations(changed))
    return found


def variables_in(tree):
    """The parameters of the last function, and the names that its statements assign to."""
    *_, function = tree.body
    assigned = [n.targets[0] for n in ast.walk(function) if isinstance(n, ast.Assign)]
    names = [target.id for target in assigned if isinstance(target, ast.Name)]
    return sorted({*names, *(parameter.arg for parameter in function.args.args)})


def replacements(node, variables):
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variables:
        yield from (but(node, id=other) for other in variables if other != node.id)
    yield from changed_operators(node)
    yield from changed_values(node)
    yield from dropped_steps(node)


def changed_operators(node):
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (but(node, op=other()) for other in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[op]):
            yield from (but(node, ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.Name(id=name):
            yield from (but(node, id=other) for other in NAMES.get(name, []))
        case ast.Attribute(attr=name):
            yield from (but(node, attr=other) for other in NAMES.get(name, []))


def changed_values(node):
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from map(ast.Constant, [value - 1, value + 1])
        case ast.Constant(value=float(value)):
            yield from map(ast.Constant, [value / 2, value + 1] if value else [1.0])
        case ast.Subscript(slice=ast.Slice() as cut):
            for end in ["lower", "upper"]:
                for moved in off_by_one(getattr(cut, end)):
                    yield but(node, slice=but(cut, **{end: moved}))
        case ast.Subscript(slice=index):
            yield from (but(node, slice=moved) for moved in off_by_one(index))


def dropped_steps(node):
    match node:
        case ast.BinOp():
            yield from [node.left, node.right]
        case ast.BoolOp():
            yield from node.values
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield from [node.body, node.orelse]
        case ast.Subscript(ctx=ast.Load(), slice=ast.Name() as index):
            yield from [node.value, index]
        case ast.Subscript(ctx=ast.Load()) | ast.Attribute(attr="T"):
            yield node.value
        case ast.Call(func=function, args=arguments, keywords=keywords):
            yield from arguments or [getattr(function, "value", function)]
            for dropped in keywords:
                yield but(node, keywords=[each for each in keywords if each is not dropped])
        case ast.comprehension(ifs=[_, *_]):
            yield but(node, ifs=[])
        case ast.If():
            yield from (but(node, test=ast.Constant(always)) for always in [True, False])
        case ast.Assign() | ast.AugAssign() | ast.Expr(value=ast.Call()) | ast.Break():
            yield ast.Pass()


def off_by_one(index):
    if index is None or isinstance(index, ast.Constant):  # a constant is changed as such
        return []
    return [ast.BinOp(index, op, ast.Constant(1)) for op in [ast.Add(), ast.Sub()]]


def but(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def first_line(node):
    return ast.unparse(ast.fix_missing_locations(node)).strip().splitlines()[0]


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)
