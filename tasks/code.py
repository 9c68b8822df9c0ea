"""A digest of the code that a step runs."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PACKAGES = ("tasks", "schemas", "matinee")
TEMPLATE_SUFFIXES = (".html", ".css", ".js", ".jinja", ".j2")


@cache
def code_digest(module: str) -> str:
    """Covers the module, the project modules that it imports, the templates beside them, and library versions."""
    files = sorted(project_files(module))
    parts = [_libraries(), *(f"{file.relative_to(ROOT)} {_digest(file)}" for file in files)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def project_files(module: str) -> set[Path]:
    found: set[Path] = set()
    waiting = list(_sources(module))
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            waiting += _imports(file)
    return found.union(*(_templates(folder) for folder in {file.parent for file in found}))


@cache
def _sources(module: str) -> tuple[Path, ...]:
    """The files that importing this name runs: its packages' and its own. None for a library."""
    names = module.split(".")
    if names[0] not in PACKAGES:
        return ()
    paths = [ROOT.joinpath(*names[: depth + 1]) for depth in range(len(names))]
    return tuple(file for path in paths for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file())


@cache
def _imports(file: Path) -> tuple[Path, ...]:
    package = file.relative_to(ROOT).parent.parts
    names: list[str] = []
    for node in _statements(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            names += [".".join(filter(None, (*base, node.module, alias.name))) for alias in node.names]
    return tuple(source for name in names for source in _sources(name))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but it leaves out expressions, which are most of a tree and hold no import."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


@cache
def _templates(folder: Path) -> frozenset[Path]:
    files = [*folder.iterdir(), *folder.glob("templates/**/*")]
    return frozenset(file for file in files if file.suffix in TEMPLATE_SUFFIXES)


@cache
def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _libraries() -> str:
    names = sorted({Requirement(line).name for line in metadata.requires("matinee") or []})
    versions = [f"{name} {found.version}" for name in names for found in metadata.distributions(name=name)]
    return "\n".join([sys.version, *versions])
