"""The values that Python source spells out, read from its syntax tree."""

import ast
from collections.abc import Iterator


def calls(tree: ast.AST, *suffixes: str) -> Iterator[ast.Call]:
    """The calls of any function or class whose name ends with one of `suffixes`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and last_name(node.func).endswith(suffixes):
            yield node


def last_name(node: ast.AST) -> str:
    """`c` for both `c` and `a.b.c`."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def fixed_start(node: ast.AST | None) -> str:
    """The text before the first gap of an f-string or a concatenation."""
    if isinstance(node, ast.IfExp):
        node = node.body
    if isinstance(node, ast.JoinedStr) and node.values:
        node = node.values[0]
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        node = node.left
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


class Literals:
    """Looks values up in one scope, following the names that it assigns exactly once."""

    def __init__(self, *scopes: ast.AST) -> None:
        """A later scope's names hide those of an earlier one."""
        self._assigned: dict[str, ast.expr | None] = {}
        for scope in scopes:
            own: dict[str, ast.expr | None] = {}
            for node in scope.body if isinstance(scope, ast.Module) else ast.walk(scope):
                if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                        name = last_name(target)
                        own[name] = None if name in own else node.value
            self._assigned |= own

    def _followed(self, node: ast.AST | None) -> ast.AST | None:
        for _ in range(3):
            if isinstance(node, ast.Name | ast.Attribute):
                node = self._assigned.get(last_name(node))
        return node

    def text(self, node: ast.AST | None) -> str:
        node = self._followed(node)
        if isinstance(node, ast.JoinedStr) and len(node.values) == 1:
            node = node.values[0]
        value = node.value if isinstance(node, ast.Constant) else None
        return value if isinstance(value, str) and value.isprintable() else ""

    def paragraphs(self, node: ast.AST | None) -> str:
        """A text that may have several lines."""
        node = self._followed(node)
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""

    def texts(self, node: ast.AST | None) -> tuple[str, ...]:
        node = self._followed(node)
        items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
        return tuple(dict.fromkeys(filter(None, map(self.text, items))))

    def fields(self, node: ast.AST | None, depth: int = 2) -> dict[str, ast.expr]:
        """The keywords of a call or the items of a dict, with those that `**` brings in."""
        node = self._followed(node)
        pairs: list[tuple[str | None, ast.expr]] = []
        if isinstance(node, ast.Call):
            pairs = [(keyword.arg, keyword.value) for keyword in node.keywords]
        elif isinstance(node, ast.Dict):
            pairs = [
                (self.text(key) if key else None, item)
                for key, item in zip(node.keys, node.values, strict=True)
            ]
        found: dict[str, ast.expr] = {}
        for key, value in pairs:
            if key is not None:
                found[key] = value
            elif depth:
                found |= self.fields(value, depth - 1)
        return found


def required_arguments(function: ast.FunctionDef) -> list[str]:
    """The names of the arguments that have no default."""
    arguments = function.args
    required = arguments.args[: len(arguments.args) - len(arguments.defaults)]
    named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return [argument.arg for argument in (*required, *(argument for argument, given in named if not given))]
