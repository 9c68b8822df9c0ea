"""A call to a step, as JSON. The step sees nothing but what its cache key was made from."""

import hashlib
import json
import time
from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from tasks.code import code_digest
from tasks.step import Step
from tasks.stored import Artifacts, files_in
from tasks.work import Work


class Record(TypedDict):
    """What the cache keeps of a step. The outcome is JSON text, which Prefect need not search for futures."""

    outcome: str
    artifacts: str
    fingerprints: dict[str, str]
    seconds: float


class Promise:
    """Stands for a step's outcome, or a field of it, while the flow is being wired."""

    def __init__(self, step_name: str, path: tuple[str | int, ...] = ()) -> None:
        self._step_name, self._path = step_name, path

    def __getitem__(self, name: str | int) -> "Promise":
        return Promise(self._step_name, (*self._path, name))

    def __getattr__(self, name: str) -> "Promise":
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __bool__(self) -> bool:
        raise TypeError("A flow cannot branch on a step's outcome.")

    __iter__ = None


@dataclass(frozen=True)
class Template:
    """A value that holds promises, as JSON with a reference in the place of each."""

    text: str
    needs: tuple[str, ...]

    @classmethod
    def of(cls, value: object) -> "Template":
        needs: dict[str, None] = {}

        def reference(promise: Promise) -> object:
            needs[promise._step_name] = None
            return {"from_step": promise._step_name, "path": promise._path}

        return cls(json.dumps(to_jsonable_python(value, fallback=reference)), tuple(needs))

    def filled(self, upstream: dict[str, Record]) -> Any:
        def fill(value: dict[str, Any]) -> Any:
            if value.keys() == {"from_step", "path"}:
                return reduce(getitem, value["path"], json.loads(upstream[value["from_step"]]["outcome"]))
            return value

        return json.loads(self.text, object_hook=fill)


@dataclass(frozen=True)
class Call:
    step: Step[Any, Any]
    arguments: Template
    code: str

    @classmethod
    def of(cls, step: Step[Any, Any], arguments: dict[str, Any]) -> "Call":
        return cls(step, Template.of(arguments), code_digest(step.module))

    def fingerprints(self, upstream: dict[str, Record]) -> dict[str, str]:
        return {"code": self.code} | {name: _digest(value) for name, value in self.arguments.filled(upstream).items()}

    def key(self, upstream: dict[str, Record]) -> str:
        return f"{self.step.name}/{_digest(self.fingerprints(upstream))}"

    def run(self, work: Work, upstream: dict[str, Record]) -> Record:
        started = time.perf_counter()
        typed = {
            name: _adapter(self.step.signature.parameters[name].annotation).validate_python(value)
            for name, value in self.arguments.filled(upstream).items()
        }
        outcome = self.step.function(work, **typed)
        return Record(
            outcome=outcome.model_dump_json(),
            artifacts=TypeAdapter(Artifacts).dump_json(outcome.artifacts()).decode(),
            fingerprints=self.fingerprints(upstream),
            seconds=time.perf_counter() - started,
        )


def records_folder(cache: Path) -> Path:
    return cache / "steps"


def read_record(path: Path) -> Record | None:
    """The record that Prefect stored there, unless it is missing or was cut short."""
    try:
        return _adapter(Record).validate_json(json.loads(path.read_bytes())["result"])
    except (FileNotFoundError, ValueError, KeyError):
        return None


def is_intact(record: Record) -> bool:
    return all(file.is_intact() for file in files_in(json.loads(record["outcome"])))


_adapter = cache(TypeAdapter)


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
