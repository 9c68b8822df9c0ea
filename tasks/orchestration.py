"""Runs each step as a cached Prefect task."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from prefect import Task
from prefect.artifacts import create_table_artifact
from prefect.client.schemas import State, TaskRun
from prefect.futures import PrefectFuture, as_completed
from prefect.task_runners import TaskRunner
from pydantic import TypeAdapter

from tasks.calls import Call, Record, Template, is_intact, read_record, records_folder
from tasks.passing_errors import RETRY_SECONDS, can_pass
from tasks.plan import Plan
from tasks.work import Work

Result = TypeVar("Result")


class Execution:
    def __init__(
        self, plan: Plan, runner: TaskRunner[Any], work: Work, from_step: str | None, show: Callable[[str], None]
    ) -> None:
        self.show, afresh = show, plan.from_on(from_step)
        self.futures: dict[str, Any] = {}
        for name, call in plan.calls.items():
            task = _task(call, replace(work, afresh=name in afresh))
            self.futures[name] = runner.submit(
                task, {"upstream": {need: self.futures[need] for need in call.arguments.needs}}
            )
        self.needed = {need for call in plan.calls.values() for need in call.arguments.needs}

    def finish(self) -> dict[str, dict[str, Any]]:
        """Waits for every step, so that one branch's failure loses none of another's work, and gives the timings."""
        waiting = dict(self.futures)
        for ended in as_completed(list(waiting.values())):
            ended.wait()
            for name in [name for name, future in waiting.items() if future is ended or future.wrapped_future.done()]:
                self._show_end(name, waiting.pop(name))
        # In the order of wiring, the first step without a result is one that failed, and not one that never started.
        for future in self.futures.values():
            future.result()
        return {name: _timing(future) for name, future in self.futures.items()}

    def fulfil(self, promised: object, kind: type[Result]) -> Result:
        template = Template.of(promised)
        return TypeAdapter(kind).validate_python(
            template.filled({name: self.futures[name].result() for name in template.needs})
        )

    def _show_end(self, name: str, future: PrefectFuture[Record]) -> None:
        future.wait()
        if future.state.is_completed():
            timing = _timing(future)
            self.show(f"  {name:24}" + ("cached" if timing["cached"] else f"{timing['seconds']:4.1f} s"))
        elif not future.state.is_pending():
            self.show(f"  {name:24}failed")

    def last_futures(self) -> list[PrefectFuture[Record]]:
        return [future for name, future in self.futures.items() if name not in self.needed]


def _timing(future: PrefectFuture[Record]) -> dict[str, Any]:
    cached = future.state.name == "Cached"
    return {"seconds": 0.0 if cached else round(future.result()["seconds"], 3), "cached": cached}


def _task(call: Call, work: Work) -> Task[[dict[str, Record]], Record]:
    def run(upstream: dict[str, Record]) -> Record:
        return call.run(work, upstream)

    def key(_context: object, parameters: dict[str, Any]) -> str:
        # Prefect takes any stored record for a hit, so one whose files are gone or damaged has to go first.
        found = call.key(parameters["upstream"])
        path = records_folder(work.cache) / found
        record = read_record(path)
        if record is None or work.afresh or not is_intact(record):
            path.unlink(missing_ok=True)
        else:
            os.utime(path)
        return found

    return Task(
        run,
        name=call.step.name,
        task_run_name=call.step.name,
        description=call.step.function.__doc__,
        cache_key_fn=key,
        result_storage=records_folder(work.cache),
        result_serializer="json",
        on_completion=[_show_artifacts] if call.step.has_artifacts else [],
        retries=len(RETRY_SECONDS),
        retry_delay_seconds=RETRY_SECONDS,
        retry_condition_fn=_is_worth_retrying,
    )


def _is_worth_retrying(_task: Task[Any, Any], _run: TaskRun, state: State[Any]) -> bool:
    error: Any = state.result(raise_on_failure=False)
    return can_pass(error)


def _show_artifacts(_task: Task[Any, Any], _run: TaskRun, state: State[Any]) -> None:
    """A hook, because the body of a cached task does not run."""
    record: Any = state.result()
    for key, rows in json.loads(record["artifacts"]).items():
        create_table_artifact(rows, key=key)
