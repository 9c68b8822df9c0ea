"""A flow's calls, in the order of wiring, and which of them would run."""

import difflib
from pathlib import Path
from typing import Any

from matinee.errors import InputError
from tasks.calls import Call, Promise, Record, is_intact, read_record, records_folder
from tasks.step import Step


class Plan:
    """A scheduler that only takes note of the calls."""

    def __init__(self) -> None:
        self.calls: dict[str, Call] = {}

    def submit(self, step: Step[Any, Any], arguments: dict[str, Any]) -> Promise:
        self.calls[step.name] = Call.of(step, arguments)
        return Promise(step.name)

    def from_on(self, first: str | None) -> set[str]:
        """That step and all that follow from it."""
        if first and first not in (steps := [*self.calls, "publish"]):
            nearest = difflib.get_close_matches(first, steps, n=1, cutoff=0)[0]
            raise InputError(f"There is no step {first}. Did you mean {nearest}?\n`matinee run --dry-run` lists them.")
        found: set[str] = set()
        for name, call in self.calls.items():
            if name == first or found.intersection(call.arguments.needs):
                found.add(name)
        return found

    def forecast(self, cache: Path, first: str | None) -> dict[str, str]:
        """For each step: whether it would run, and why."""
        afresh, cached, told = self.from_on(first), dict[str, Record](), {}
        for name, call in self.calls.items():
            earlier = sorted((records_folder(cache) / name).glob("*"), key=lambda path: path.stat().st_mtime_ns)
            last = read_record(earlier[-1]) if earlier else None
            waits_for = [need for need in call.arguments.needs if need not in cached]
            if name in afresh:
                told[name] = f"runs: --from {first}"
            elif last is None:
                told[name] = "runs: nothing is cached for it"
            elif waits_for and last["fingerprints"]["code"] == call.code:
                told[name] = f"runs if its input from {', '.join(waits_for)} changes"
            elif waits_for:
                told[name] = "runs: changed code"
            elif (record := read_record(records_folder(cache) / call.key(cached))) is None:
                changed = [
                    part
                    for part, digest in call.fingerprints(cached).items()
                    if digest != last["fingerprints"].get(part)
                ]
                told[name] = f"runs: changed {', '.join(changed)}"
            elif is_intact(record):
                told[name], cached[name] = "cached", record
            else:
                told[name] = "runs: its output is gone or damaged"
        return told | {"publish": "runs: always"}
