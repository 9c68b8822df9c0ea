"""A ranker as a file of plain arrays, with no pickle."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from matinee.recommending.ranker import Ranker
from matinee.recommending.sources.table import SOURCES

_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def write_ranker(ranker: Ranker, path: Path) -> None:
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **dict(_flatten(ranker, "ranker")))


def read_ranker(path: Path) -> Ranker:
    with np.load(path) as arrays:
        return _restore(Ranker, "ranker", arrays)


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif sparse.issparse(value):
        value = {part: getattr(value, part) for part in _SPARSE_PARTS}
    if isinstance(value, dict):
        for part, inner in value.items():
            yield from _flatten(inner, f"{name}.{part}")
    else:
        yield name, value


def _restore(kind: Any, name: str, arrays: Mapping[str, np.ndarray]) -> Any:
    if kind is sparse.csr_array:
        *entries, shape = (arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        return sparse.csr_array(tuple(entries), shape=tuple(shape))
    if get_origin(kind) is dict:
        stored = {key.removeprefix(f"{name}.").partition(".")[0] for key in arrays}
        return {key: _restore(source, f"{name}.{key}", arrays) for key, source in SOURCES.items() if key in stored}
    if isinstance(kind, type) and is_dataclass(kind):
        kinds = get_type_hints(kind)
        return kind(*(_restore(kinds[field.name], f"{name}.{field.name}", arrays) for field in fields(kind)))
    return arrays[name]
