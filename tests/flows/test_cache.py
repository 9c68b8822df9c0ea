import json
import os
import shutil

import pytest

from matinee.simulate import simulate
from tasks.calls import read_record
from tasks.stored import files_in
from tests.support.runs import PROJECT, assert_same_tables, command, computed, run_flow, summary, table

pytestmark = pytest.mark.usefixtures("prefect_server")
READING = {"ingest", "validate", "dedupe_titles"}
LSH = {"top_titles", "shingle", "minhash", "band", "neighbours", "lsh_recommendations"}
RANKING = {"periods", "ranker", "backtest_lsh", "backtest", "trending", "recommendations"}
CLUSTERING = {"select_k", "kmeans_mapreduce", "kmeans_plus_plus", "bisecting_kmeans", "evaluate"}
SINCE_LAST_RUN = {"reconcile", "portraits", "report"}
ROWS, _ = simulate(200, dirt=0.02)


@pytest.fixture
def log(tmp_path):
    ROWS.to_csv(tmp_path / "log.csv", index=False)
    return tmp_path / "log.csv"


@pytest.fixture
def out(log, tmp_path):
    run_flow([log], tmp_path / "out")
    assert computed(tmp_path / "out") >= READING | LSH | RANKING | CLUSTERING | {"features", "famd", "report"}
    return tmp_path / "out"


def test_only_what_reads_a_changed_setting_reruns(log, out):
    run_flow([log], out)
    assert computed(out) == {"publish"}
    assert run_flow([log], out, "segments.k=5")["segments"]["k"] == 5
    assert computed(out) >= CLUSTERING
    assert not computed(out) & (READING | LSH | RANKING | {"features", "habits", "famd"})
    run_flow([log], out, "lists.length=3")
    assert computed(out) & RANKING == {"recommendations"}


def test_an_edited_log_leaves_nothing_stale(log, out, tmp_path):
    stamp = log.stat()
    ROWS.assign(duration=ROWS["duration"].where(ROWS["duration"] < 0, ROWS["duration"] + 1)).to_csv(log, index=False)
    os.utime(log, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    run_flow([log], out)
    assert computed(out) >= READING | {"features"}
    assert not computed(out) & {"shingle", "minhash", "band", "ranker"}
    run_flow([log], tmp_path / "cold")
    # The segments go on from the last run's.
    assert_same_tables(out, tmp_path / "cold", but=("segments", "segment_moves"))


def test_shuffled_rows_rerun_only_the_reading_and_the_comparison_with_the_last_run(log, out):
    ROWS.sample(frac=1, random_state=0).to_csv(log, index=False)
    run_flow([log], out)
    assert computed(out) == READING | {"rejected_rows", "publish"} | SINCE_LAST_RUN


def test_a_deleted_or_damaged_cache_file_is_made_again(log, out):
    def stored(step):
        (record,) = (out / "step-cache" / "steps" / step).iterdir()
        return next(files_in(json.loads(read_record(record)["outcome"]))).stored_at

    before = table(out, "features")
    stored("minhash").unlink()
    stored("features").write_bytes(b"half a file")
    next((out / "step-cache" / "steps" / "select_k").iterdir()).write_text('{"resu')
    run_flow([log], out)
    assert computed(out) == {"minhash", "features", "select_k", "publish"}
    assert table(out, "features").equals(before)


def test_edited_code_reruns_its_steps_and_a_failed_run_resumes(log, tmp_path):
    code, out = tmp_path / "code", tmp_path / "out"
    for package in ("flows", "tasks", "schemas", "matinee"):
        shutil.copytree(PROJECT / package, code / package)

    def run(status=0):
        return command("run", log, "--out", out, status=status, env=os.environ | {"PYTHONPATH": str(code)})

    # The pivots are made by a module that the `portraits` task imports, and they now fail while a file exists.
    pivots, blocker = code / "matinee" / "segments" / "portraits" / "pivots.py", tmp_path / "blocker"
    original = pivots.read_text()
    pivots.write_text(original + BLOCKED.format(blocker=str(blocker)))
    blocker.touch()
    assert "portraits" in [line.split()[0] for line in run(status=1).stdout.splitlines() if line.endswith("failed")]
    assert not (out / "latest").exists()
    blocker.unlink()
    run()
    assert computed(out) == {"portraits", "report", "publish"}

    spreadsheet = code / "matinee" / "spreadsheet.py"
    spreadsheet.write_text(
        spreadsheet.read_text().replace('quoting_header="none"', 'quoting_header="none", delimiter=";"')
    )
    run()
    assert computed(out) == {"rejected_rows", "publish"}
    assert (out / "latest" / "rejected.csv").read_text().startswith("file;line;reason")


BLOCKED = """

def _blocked(function):
    def blocked(*args, **kwargs):
        import os

        assert not os.path.exists({blocker!r})
        return function(*args, **kwargs)

    return blocked


for _name, _value in list(globals().items()):
    if type(_value).__name__ == "function" and _value.__module__ == __name__ and _name != "_blocked":
        globals()[_name] = _blocked(_value)
"""


def test_a_cached_run_shows_every_step_edge_and_artifact(log, out, prefect_server):
    run_flow([log], out)
    prefect_server.server.flush()
    client = prefect_server.client
    run = client.post("/flow_runs/filter", json={"sort": "START_TIME_DESC", "limit": 1}).json()[0]
    of_run = {"flow_runs": {"id": {"any_": [run["id"]]}}}
    tasks = {task["id"]: task for task in client.post("/task_runs/filter", json=of_run).json()}
    parents = {
        task["name"]: {tasks[edge["id"]]["name"] for edges in task["task_inputs"].values() for edge in edges}
        for task in tasks.values()
    }
    assert parents.keys() == summary(out)["steps"].keys()
    assert {task["state_name"] for task in tasks.values() if task["name"] != "publish"} == {"Cached"}
    assert (parents["validate"], parents["minhash"]) == ({"ingest"}, {"shingle"})
    assert parents["evaluate"] >= CLUSTERING - {"evaluate", "select_k"}
    assert parents["recommendations"] >= {"ranker", "backtest", "trending"}
    assert "report" in parents["publish"]

    artifacts = client.post("/artifacts/filter", json=of_run).json()
    assert {tasks[artifact["task_run_id"]]["name"] for artifact in artifacts} >= {
        "dedupe_titles",
        "backtest",
        "select_k",
        "evaluate",
    }
    shown = json.dumps([artifacts, client.post("/logs/filter", json={}).json(), run["parameters"]])
    assert not [user_id for user_id in ROWS["user_id"].unique() if user_id in shown]
