import logging
import os
import signal
import socket
import threading
import time

import pytest
from distributed import Client, LocalCluster

from matinee import shards
from matinee.errors import InputError
from matinee.simulate import simulate
from tests.support.runs import assert_same_tables, run_flow

SMALL_SHARDS = "import matinee.shards\nmatinee.shards.ROWS_WORTH_SPLITTING = 10\n"
QUICK = ("ranker.sources=cowatch", "segments.k=3", "segments.k_max=3", "segments.kmeans.starts=1")


@pytest.fixture
def log(tmp_path):
    simulate(150, dirt=0.02)[0].to_csv(tmp_path / "log.csv", index=False)
    return tmp_path / "log.csv"


def test_a_cluster_that_loses_a_worker_gives_the_tables_of_one_machine(prefect_server, log, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "ROWS_WORTH_SPLITTING", 10)
    run_flow([log], tmp_path / "alone", *QUICK)
    out, options = tmp_path / "spread", {"dashboard_address": None, "silence_logs": logging.CRITICAL}

    def kill_midway(pid):
        while not (out / "step-cache" / "steps" / "shingle").exists() and not (out / "latest").exists():
            time.sleep(0.05)
        os.kill(pid, signal.SIGKILL)

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", preload=SMALL_SHARDS, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        victim = min(client.run(os.getpid).values())
        (killer := threading.Thread(target=kill_midway, args=[victim], daemon=True)).start()
        steps = run_flow([log], out, *QUICK, f"cluster.address={cluster.scheduler_address}")["steps"]
        assert not killer.is_alive() and victim not in client.run(os.getpid).values()
    assert len(list((out / "latest" / "features.parquet").iterdir())) == 2
    assert_same_tables(tmp_path / "alone", out)
    assert {path.name for path in (out / "step-cache" / "steps").iterdir()} == set(steps) - {"publish"}

    prefect_server.server.flush()
    (run,) = prefect_server.client.post("/flow_runs/filter", json={"sort": "START_TIME_DESC", "limit": 1}).json()
    shown = prefect_server.client.post("/task_runs/filter", json={"flow_runs": {"id": {"any_": [run["id"]]}}}).json()
    assert {task["name"] for task in shown if task["state_type"] == "COMPLETED"} == set(steps)


def test_a_scheduler_that_does_not_answer_is_named(prefect_server, log, tmp_path, monkeypatch):
    monkeypatch.setattr("flows.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler"):
            run_flow([log], tmp_path / "out", f"cluster.address=tcp://127.0.0.1:{closed.getsockname()[1]}")
