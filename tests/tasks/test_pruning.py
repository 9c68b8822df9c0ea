import hashlib
import json
import os

import pytest

from matinee.results.folder import ResultsFolder
from tasks.pruning import prune_cache
from tasks.work import Work

FOREIGN = ["files/notes.parquet", "steps/one/notes", "steps/notes", "memos/notes", "scratch/notes.txt"]


def store(folder, place, text, used=0):
    """A record or a memo, and the file that it refers to."""
    file = Work(folder.cache).save_text(text, ".txt")
    outcome = file.model_dump_json()
    record = {"outcome": outcome, "artifacts": "{}", "fingerprints": {}, "seconds": 0}
    path = folder.cache / place / hashlib.sha256(text.encode()).hexdigest()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(outcome if place == "memos" else json.dumps({"result": json.dumps(record)}))
    os.utime(path, (used, used))
    return {path, file.stored_at}


@pytest.mark.parametrize("keep", [0, 2])
def test_the_cache_keeps_the_last_used_records_their_files_and_what_is_not_its_own(tmp_path, keep):
    folder = ResultsFolder(tmp_path)
    wanted = store(folder, "steps/one", "a", used=3) | store(folder, "steps/one", "b", used=2)
    wanted |= store(folder, "steps/two", "c") | store(folder, "memos", "a")
    store(folder, "steps/one", "c", used=1)
    store(folder, "steps/one", "d")
    store(folder, "memos", "d")
    (folder.cache / "steps/one" / ("0" * 64)).write_text('{"cut sh')
    for name in FOREIGN:
        (folder.cache / name).write_text("mine")

    with folder.locked():
        prune_cache(folder, keep)

    left = {path for path in folder.cache.rglob("*") if path.is_file()}
    assert left == {folder.cache / name for name in FOREIGN} | (wanted if keep else set())
