"""A cache within a step, for a step that does the same work on each of many files."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from tasks.code import code_digest
from tasks.stored import Outcome, files_in
from tasks.work import Work

Result = TypeVar("Result", bound=Outcome)


def remembered(work: Work, kind: type[Result], depends_on: object, compute: Callable[[], Result]) -> Result:
    """`depends_on` is all that `compute` reads, besides the code of the module that defines `kind`."""
    if work.afresh:
        return compute()
    path = work.folder("memos") / hashlib.sha256(to_json([code_digest(kind.__module__), depends_on])).hexdigest()
    with suppress(FileNotFoundError, ValidationError):
        stored = path.read_bytes()
        found = kind.model_validate_json(stored)
        if all(file.is_intact() for file in files_in(json.loads(stored))):
            return found
    found = compute()
    path.write_text(found.model_dump_json(), encoding="utf-8")
    return found
