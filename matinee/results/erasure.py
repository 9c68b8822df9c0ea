"""Erasing viewers from a results folder. The caller holds its lock.

The list is stored first, beside a marker. Whoever next takes the lock and finds the marker finishes the erasure.
"""

from collections.abc import Sequence

from matinee.results.folder import ResultsFolder
from matinee.results.replacing import replacing

_UNFINISHED = ".matinee-erasing"


def erase(folder: ResultsFolder, user_ids: Sequence[str]) -> int:
    """How many stored rows named these viewers."""
    from matinee.results.forgotten import FILE, Forgotten

    (folder.path / _UNFINISHED).touch(0o600)
    forgotten = (Forgotten.of(folder) or Forgotten()).including(user_ids)
    with replacing(folder, folder.path / FILE) as draft:
        draft.write_text(forgotten.model_dump_json())
    return finish_erasure(folder)


def finish_erasure(folder: ResultsFolder) -> int:
    if not (folder.path / _UNFINISHED).exists():
        return 0
    from matinee.results.forgotten import Forgotten
    from matinee.results.scrubbing import scrub_runs

    forgotten = Forgotten.of(folder)
    rows = scrub_runs(folder, forgotten) if forgotten else 0
    (folder.path / _UNFINISHED).unlink()
    return rows
