"""The `step` decorator: a plain function that a flow can call, and that whoever runs the flow schedules."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pkgutil import resolve_name
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from tasks.stored import Outcome
from tasks.work import Work

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Outcome)


class Step(Generic[Arguments, Result]):
    def __init__(self, function: Callable[Concatenate[Work, Arguments], Result], name: str | None = None) -> None:
        self.function = function
        self.name: str = name or function.__name__
        self.module: str = function.__module__
        signature = inspect.signature(function)
        self.signature = signature.replace(parameters=list(signature.parameters.values())[1:])

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Typed as the result so that a flow's wiring is checked. Under Prefect it is a promise of that result."""
        bound = self.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return _scheduler.get().submit(self, bound.arguments)

    @property
    def has_artifacts(self) -> bool:
        return self.signature.return_annotation.artifacts is not Outcome.artifacts

    def named(self, name: str) -> "Step[Arguments, Result]":
        """The same step under another name, for a flow that uses it twice."""
        return Step(self.function, name)

    def __reduce__(self) -> tuple[Callable[[str, str], Any], tuple[str, str]]:
        return _imported, (f"{self.module}:{self.function.__name__}", self.name)


def _imported(place: str, name: str) -> Step[Any, Any]:
    return resolve_name(place).named(name)


step = Step


class Scheduler(Protocol):
    def submit(self, step: Step[Any, Any], arguments: dict[str, Any]) -> Any: ...


class Inline:
    """Runs each step at once, with no Prefect and no cache."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def submit(self, step: Step[Any, Any], arguments: dict[str, Any]) -> Any:
        return step.function(self.work, **arguments)


_scheduler: ContextVar[Scheduler] = ContextVar("scheduler")


@contextmanager
def scheduled_by(scheduler: Scheduler) -> Iterator[None]:
    token = _scheduler.set(scheduler)
    try:
        yield
    finally:
        _scheduler.reset(token)
