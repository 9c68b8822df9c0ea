import json
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from matinee.errors import InputError
from matinee.results.folder import ResultsFolder
from matinee.results.kept_runs import kept_runs, prune_runs, roll_back

FILES = ["lists.parquet/part-00000.parquet", "report.html"]


def with_runs(path, number):
    folder = ResultsFolder(path)
    with folder.locked():
        for _ in range(number):
            with folder.new_run() as (run, draft):
                for name in FILES:
                    (draft / name).parent.mkdir(exist_ok=True)
                    (draft / name).write_text(run)
                (draft / "summary.json").write_text(json.dumps({"format": 1, "run": run, "files": FILES}))
    return folder, sorted(path.name for path in folder.runs.iterdir())


def test_rollback_steps_back_and_pruning_spares_the_restored_run(tmp_path):
    folder, runs = with_runs(tmp_path, 4)
    assert [roll_back(folder, None) for _ in range(3)] == runs[2::-1]
    with pytest.raises(InputError, match="no run before the live one"):
        roll_back(folder, None)
    prune_runs(folder, 2)
    assert sorted(path.name for path in folder.runs.iterdir()) == [runs[0], runs[3]]
    assert (folder.latest / "report.html").read_text() == runs[0]


def test_only_a_whole_kept_run_is_restored(tmp_path):
    folder, runs = with_runs(tmp_path, 2)
    (folder.runs / runs[0] / "report.html").unlink()
    for name, message in (runs[0], "has lost its file report"), ("..", "keeps no run"):
        with pytest.raises(InputError, match=message):
            roll_back(folder, name)
    assert folder.live_run().name == runs[1]


def test_pruning_leaves_what_matinee_did_not_write(tmp_path):
    folder, runs = with_runs(tmp_path / "out", 3)
    shutil.copytree(folder.runs / runs[0], folder.runs / "backup")
    (folder.runs / runs[0] / "lists.parquet" / "notes.txt").touch()
    (folder.runs / runs[1] / "lists.parquet").rename(tmp_path / "moved")
    (folder.runs / runs[1] / "lists.parquet").symlink_to(tmp_path / "moved")
    prune_runs(folder, 1)
    assert list(kept_runs(folder)) == [runs[2]]
    assert [path.name for path in (folder.runs / runs[0]).rglob("*")] == ["lists.parquet", "notes.txt"]
    assert (folder.runs / "backup" / FILES[0]).exists()
    assert (tmp_path / "moved" / "part-00000.parquet").exists()


@pytest.mark.parametrize("deletions", range(5))
def test_a_removal_that_is_cut_short_is_not_listed_and_is_finished_later(tmp_path, monkeypatch, deletions):
    folder, runs = with_runs(tmp_path, 2)
    calls = count()

    def mortal(delete):
        def delete_or_die(path):
            if next(calls) == deletions:
                raise SystemExit
            delete(path)

        return delete_or_die

    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(Path, "unlink", mortal(Path.unlink))
        patch.setattr(Path, "rmdir", mortal(Path.rmdir))
        prune_runs(folder, 1)
    assert (folder.runs / runs[0]).exists()
    assert list(kept_runs(folder)) == [runs[1]]
    with pytest.raises(InputError, match="keeps no run"):
        roll_back(folder, runs[0])
    prune_runs(folder, 5)
    assert [path.name for path in folder.runs.iterdir()] == [runs[1]]
