import json
import os
import subprocess
import sys

import pytest

from matinee.errors import HeldBack, InputError
from matinee.simulate import simulate
from tests.support.logs import clean_files
from tests.support.runs import command, run_flow, summary

ROWS, _ = simulate(25)
QUICK = ("ranker.sources=", "publish.keep_runs=2")


def written(path, rows):
    rows.to_csv(path, index=False)
    return path


def test_exports_that_overlap_count_each_click_once(tmp_path):
    whole = clean_files([written(tmp_path / "all.csv", ROWS)])
    parts = clean_files([written(tmp_path / "a.csv", ROWS[:-20]), written(tmp_path / "b.csv", ROWS[20:])])
    assert parts.clicks.equals(whole.clicks)


def test_a_log_of_nothing_but_bad_files_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="rows were rejected") as error:
        clean_files([written(tmp_path / "bad.csv", ROWS.assign(datetime="soon"))])
    assert error.value.exit_status == 2


def test_bad_runs_are_held_back_until_forced_and_can_be_rolled_back(prefect_server, tmp_path):
    out, log = tmp_path / "out", written(tmp_path / "log.csv", ROWS)
    logs = [written(tmp_path / "a.csv", ROWS[:100]), written(tmp_path / "b.csv", ROWS[100:].assign(datetime="soon"))]
    umask = os.umask(0o022)
    try:
        (out / "runs").mkdir(parents=True)
        good = run_flow([log], out, *QUICK)
    finally:
        os.umask(umask)
    assert [path for path in out.rglob("*") if path.stat().st_mode & 0o077] == []
    assert good["warnings"] == good["overridden"] == []

    with pytest.raises(HeldBack, match=r"(?s)has shrunk.*100 clicks.*b\.csv is mostly rejected.*--force"):
        run_flow(logs, out, *QUICK)
    assert summary(out) == good
    prefect_server.server.flush()
    failed = {"task_runs": {"name": {"any_": ["publish"]}, "state": {"type": {"any_": ["FAILED"]}}}}
    found = prefect_server.client.post("/task_runs/filter", json=failed).json()
    assert any(good["run"] in task["state"]["message"] for task in found)

    forced = run_flow(logs, out, *QUICK, "publish.stale_hours=0", force=True)
    assert len(forced["overridden"]) == 2
    assert "stopped growing" in forced["warnings"][0]

    check = "import sys; from flows.cli.main import main; main(); assert not {'pandas', 'prefect'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check, "rollback", "--out", out], check=True)
    assert summary(out) == good
    listed = json.loads(command("runs", "--json", "--out", out).stdout)
    assert [(run["run"], run["live"], run["clicks"]) for run in listed] == [
        (forced["run"], False, 100),
        (good["run"], True, len(ROWS)),
    ]
    lines = command("runs", "--out", out).stdout.splitlines()
    assert lines[2].startswith("  Forced: The log has shrunk")
    assert lines[-1].startswith(good["run"])
    assert lines[-1].endswith("live")

    again = run_flow([log], out, *QUICK)
    assert {path.name for path in (out / "runs").iterdir()} == {good["run"], again["run"]}
    assert "holds no published run" in command("rollback", "--out", tmp_path / "none", status=2).stderr
