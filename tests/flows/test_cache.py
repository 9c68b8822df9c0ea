import json
import os
import shutil

import pytest

from matinee.simulate import simulate
from tasks.calls import read_record
from tasks.stored import files_in
from tests.support.runs import FEW_PERIODS, PROJECT, assert_same_tables, command, computed, run_flow, summary, table

pytestmark = pytest.mark.usefixtures("prefect_server")
READING = {"ingest", "validate", "dedupe_titles"}
LSH = {"top_titles", "shingle", "minhash", "band", "neighbours", "lsh_recommendations"}
RANKING = {"periods", "ranker", "backtest_lsh", "backtest", "trending", "recommendations"}
CLUSTERING = {"select_k", "kmeans_mapreduce", "kmeans_plus_plus", "bisecting_kmeans", "evaluate"}
SINCE_LAST_RUN = {"reconcile", "portraits", "report"}
ROWS, _ = simulate(200, dirt=0.02)


def run(log, out, *overrides):
    return run_flow([log], out, *FEW_PERIODS, *overrides)


@pytest.fixture(scope="module")
def cold(prefect_server, tmp_path_factory):
    """A folder with a log and a first run on it, and a copy of that folder."""
    place = tmp_path_factory.mktemp("cache")
    ROWS.to_csv(place / "log.csv", index=False)
    run(place / "log.csv", place / "out")
    assert computed(place / "out") >= READING | LSH | RANKING | CLUSTERING | {"features", "famd", "report"}
    return place, shutil.copytree(place, tmp_path_factory.mktemp("copy") / "cache", symlinks=True)


@pytest.fixture
def out(cold):
    """The cache holds absolute paths, so each test gets the first run back in the same place."""
    place, copy = cold
    shutil.rmtree(place)
    return shutil.copytree(copy, place, symlinks=True) / "out"


@pytest.fixture
def log(out):
    return out.parent / "log.csv"


def test_only_what_reads_a_changed_setting_reruns(log, out):
    assert run(log, out, "segments.k=5")["segments"]["k"] == 5
    assert computed(out) >= CLUSTERING
    assert not computed(out) & (READING | LSH | RANKING | {"features", "habits", "famd"})
    run(log, out, "lists.length=3")
    assert computed(out) & RANKING == {"recommendations"}


def test_an_edited_log_leaves_nothing_stale(log, out, tmp_path):
    stamp = log.stat()
    ROWS.assign(duration=ROWS["duration"].where(ROWS["duration"] < 0, ROWS["duration"] + 1)).to_csv(log, index=False)
    os.utime(log, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    run(log, out)
    assert computed(out) >= READING | {"features"}
    assert not computed(out) & {"shingle", "minhash", "band", "ranker"}
    run(log, tmp_path / "cold")
    # The segments go on from the last run's.
    assert_same_tables(out, tmp_path / "cold", but=("segments", "segment_moves"))


def test_shuffled_rows_rerun_only_the_reading_and_the_comparison_with_the_last_run(log, out):
    ROWS.sample(frac=1, random_state=0).to_csv(log, index=False)
    run(log, out)
    assert computed(out) == READING | {"rejected_rows", "household_viewing", "publish"} | SINCE_LAST_RUN


def test_a_deleted_or_damaged_cache_file_is_made_again(log, out):
    def stored(step):
        (record,) = (out / "step-cache" / "steps" / step).iterdir()
        return next(files_in(json.loads(read_record(record)["outcome"]))).stored_at

    before = table(out, "features")
    stored("minhash").unlink()
    stored("features").write_bytes(b"half a file")
    next((out / "step-cache" / "steps" / "select_k").iterdir()).write_text('{"resu')
    run(log, out)
    assert computed(out) == {"minhash", "features", "select_k", "publish"}
    assert table(out, "features").equals(before)


def test_edited_code_reruns_its_steps_and_a_failed_run_resumes(log, tmp_path):
    code, out = tmp_path / "code", tmp_path / "out"
    for package in ("flows", "tasks", "schemas", "matinee"):
        shutil.copytree(PROJECT / package, code / package)

    def run_copy(status=0):
        env = os.environ | {"PYTHONPATH": str(code)}
        return command("run", log, "--out", out, "--set", "ranker.sources=", *FEW_PERIODS, status=status, env=env)

    # The pivots are made by a module that the `portraits` task imports, and they now fail while a file exists.
    pivots, blocker = code / "matinee" / "segments" / "portraits" / "pivots.py", tmp_path / "blocker"
    original = pivots.read_text()
    pivots.write_text(original + BLOCKED.format(blocker=str(blocker)))
    blocker.touch()
    assert "portraits" in [
        line.split()[0] for line in run_copy(status=1).stdout.splitlines() if line.endswith("failed")
    ]
    assert not (out / "latest").exists()
    assert any((out / "step-cache" / "steps" / "rejected_rows").iterdir())

    blocker.unlink()
    spreadsheet = code / "matinee" / "spreadsheet.py"
    spreadsheet.write_text(
        spreadsheet.read_text().replace('quoting_header="none"', 'quoting_header="none", delimiter=";"')
    )
    run_copy()
    assert computed(out) == {"portraits", "report", "publish"} | {"rejected_rows"}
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
    run(log, out)
    assert computed(out) == {"publish"}
    prefect_server.server.flush()
    client = prefect_server.client
    flow_run = client.post("/flow_runs/filter", json={"sort": "START_TIME_DESC", "limit": 1}).json()[0]
    of_run = {"flow_runs": {"id": {"any_": [flow_run["id"]]}}}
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
    shown = json.dumps([artifacts, client.post("/logs/filter", json={}).json(), flow_run["parameters"]])
    assert not [user_id for user_id in ROWS["user_id"].unique() if user_id in shown]
