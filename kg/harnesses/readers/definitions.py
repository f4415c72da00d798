"""Which names the modules of a package define, so that a broken import is found without running it."""

import ast
import posixpath
from collections.abc import Iterator

from kg.harnesses.source import Source


def top_level(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node that runs on import: functions and classes, but not what is inside them."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            waiting += reversed(list(ast.iter_child_nodes(node)))


class Definitions:
    def __init__(self, source: Source, package: str) -> None:
        self._source = source
        self._package = package
        self._files = set(source.files)
        self._names: dict[str, set[str]] = {}

    def file_of(self, module: str, importer: str = "", level: int = 0) -> str | None:
        """The path that an import means, whether or not it exists; None for another package's module."""
        parts = module.split(".") if module else []
        if level:
            parts = [*importer.split("/")[:-level], *parts]
        elif not parts or parts.pop(0) != self._package:
            return None
        package = posixpath.join(*parts, "__init__.py")
        return package if package in self._files else f"{'/'.join(parts)}.py"

    def has(self, file: str, name: str) -> bool:
        """Whether `from FILE import NAME` finds something."""
        folder = file.removesuffix("/__init__.py").removesuffix(".py")
        submodules = {f"{folder}/{name}.py", f"{folder}/{name}/__init__.py"}
        return not {name, "*"}.isdisjoint(self.names(file)) or bool(submodules & self._files)

    def names(self, file: str) -> set[str]:
        """The module's top-level names. `*` stands for any that its source does not spell out."""
        if file not in self._names:
            self._names[file] = found = set()
            tree = self._source.module(file) if file in self._files else None
            if tree and b"globals()" in self._source.read(file):
                found.add("*")
            for node in top_level(tree) if tree else ():
                found |= self._bound_by(node, file)
        return self._names[file]

    def _bound_by(self, node: ast.AST, file: str) -> set[str]:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            return {"*" if node.name == "__getattr__" else node.name}
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            return {node.id}
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            other = self.file_of(node.module or "", file, node.level)
            return {name for name in self.names(other) if not name.startswith("_")} if other else {"*"}
        if isinstance(node, ast.Import | ast.ImportFrom):
            return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        return set()
