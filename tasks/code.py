"""A digest of the code that a step runs."""

import hashlib
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PACKAGES = ("tasks", "schemas", "matinee")
TEMPLATE_SUFFIXES = (".html", ".css", ".js", ".jinja", ".j2")
# Parsing every module would take half a second of each run. This can find too many imports, which does no harm.
_IMPORT = re.compile(r"(?:from\s+(\.*)([\w.]*)\s+)?import\b\s*(\([^)]*|.*)")
_NO_CODE = re.compile(r"#.*|\\\n")


@cache
def code_digest(module: str) -> str:
    """Covers the module, the project modules that it imports, the templates beside them, and library versions."""
    return _digest_with_libraries(project_files(module))


@cache
def edition() -> str:
    """Covers the code of every step."""
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*"))
    return _digest_with_libraries({file for file in files if file.suffix in (".py", *TEMPLATE_SUFFIXES)})


def _digest_with_libraries(files: set[Path]) -> str:
    parts = [_libraries(), *(f"{file.relative_to(ROOT)} {_digest(file)}" for file in sorted(files))]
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
    path = ROOT.joinpath(*names)
    own = filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py")))
    return *_sources(module.rpartition(".")[0]), *own


@cache
def _imports(file: Path) -> tuple[Path, ...]:
    package = file.relative_to(ROOT).parent.parts
    names: list[str] = []
    for dots, module, imported in _IMPORT.findall(_NO_CODE.sub(" ", file.read_text(encoding="utf-8"))):
        base = package[: len(package) + 1 - len(dots)] if dots else ()
        names += [".".join(filter(None, (*base, module, name))) for name in ["", *re.findall(r"[\w.]+", imported)]]
    return tuple(source for name in names for source in _sources(name))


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
