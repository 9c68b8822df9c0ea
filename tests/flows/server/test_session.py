"""Whole sessions, each in a process of its own with a real server."""

import json
import os
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from flows.server.environment import configured_api_url
from flows.server.session import prefect_session
from matinee.errors import InputError

CHAIN = """
import sys
from flows.server.session import prefect_session

assert "prefect" not in sys.modules
with prefect_session() as server:
    from prefect import flow, get_run_logger, task
    from prefect.artifacts import create_table_artifact

    @task
    def link(before):
        create_table_artifact([{"length": len(before)}], key="length")
        get_run_logger().warning("one more link")
        if sys.argv[2] == "hang":
            server.flush()
            print(server.api_url, flush=True)
            sys.stdin.read()
        return [*before, 0]

    @flow(flow_run_name=sys.argv[1])
    def chain():
        links = []
        for _ in range(int(sys.argv[3])):
            links = link(links)

    server.wait()
    chain()
"""


def start(name, *, ending="finish", links=30, home=None):
    env = dict(os.environ)
    if home:
        env = {key: value for key, value in env.items() if not key.startswith("PREFECT_")}
        env |= {"MATINEE_HOME": str(home / "state"), "HOME": str(home)}
    command = [sys.executable, "-c", CHAIN, name, ending, str(links)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True)


def finish(process):
    assert (process.communicate(timeout=120)[0], process.returncode) == ("", 0)


def query(home, sql):
    with closing(sqlite3.connect(home / "state" / "prefect.db")) as database:
        return database.execute(sql).fetchall()


def test_two_first_runs_at_once_store_every_record_and_print_nothing(tmp_path):
    for process in [start(name, home=tmp_path) for name in "ab"]:
        finish(process)

    assert query(tmp_path, "SELECT state_type FROM flow_run") == [("COMPLETED",)] * 2
    steps = query(tmp_path, "SELECT state_type, task_inputs FROM task_run")
    assert [state for state, _ in steps] == ["COMPLETED"] * 60
    assert sum(len(json.loads(inputs)["before"]) for _, inputs in steps) == 58
    assert query(tmp_path, "SELECT count(*) FROM artifact") == [(60,)]
    assert query(tmp_path, "SELECT count(*) FROM log WHERE message = 'one more link'") == [(60,)]
    assert stat.S_IMODE((tmp_path / "state").stat().st_mode) == 0o700
    assert not (tmp_path / ".prefect").exists()


def test_the_server_dies_with_a_killed_parent(tmp_path):
    with start("killed", ending="hang", home=tmp_path) as process:
        port = int(process.stdout.readline().strip().removesuffix("/api").rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
            # A half-sent request stays open for as long as the server lives.
            connection.sendall(b"GET /")
            process.kill()
            assert connection.recv(1) == b""


def test_a_killed_run_is_marked_crashed_and_a_live_one_is_not(prefect_server):
    def states():
        prefect_server.server.wait()
        only = {"flow_runs": {"name": {"any_": ["hanging"]}}}
        found = [prefect_server.client.post(f"/{kind}/filter", json=only).json() for kind in ("flow_runs", "task_runs")]
        return [run["state_type"] for runs in found for run in runs]

    with start("hanging", ending="hang") as process:
        assert process.stdout.readline().strip() == prefect_server.server.api_url
        assert states() == ["RUNNING", "RUNNING"]
        process.kill()
    assert states() == ["CRASHED", "CRASHED"]


def test_a_session_that_joins_has_its_task_runs_stored_when_it_ends(prefect_server):
    finish(start("joined"))
    only = {"flow_runs": {"name": {"any_": ["joined"]}}}
    steps = prefect_server.client.post("/task_runs/filter", json=only).json()
    assert [step["state_type"] for step in steps] == ["COMPLETED"] * 30


def test_a_lasting_server_is_found_through_its_folder(prefect_server, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL")
    with prefect_session() as server:
        assert server.api_url == prefect_server.server.api_url


def test_a_flow_in_the_test_process_uses_the_shared_server(prefect_server):
    from prefect import flow

    state = flow(lambda: 1, name="in-process")(return_state=True)
    stored = prefect_server.client.get(f"/flow_runs/{state.state_details.flow_run_id}").json()
    assert stored["state_type"] == "COMPLETED"


def test_a_dead_configured_server_is_explained_in_a_few_lines(tmp_path, monkeypatch):
    from prefect.settings import PREFECT_API_URL, temporary_settings

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/api"
        monkeypatch.setenv("PREFECT_API_URL", url)
        with (
            temporary_settings({PREFECT_API_URL: url}),
            prefect_session() as server,
            pytest.raises(InputError) as error,
        ):
            server.wait()
    assert "PREFECT_API_URL" in str(error.value)
    assert len(str(error.value).splitlines()) == 3


def test_a_taken_port_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("MATINEE_HOME", str(tmp_path))
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}"), prefect_session(port=port):
            pass


def test_the_active_profile_names_the_server(tmp_path, monkeypatch):
    profiles = tmp_path / "profiles.toml"
    profiles.write_text(
        'active = "team"\n[profiles.team]\nPREFECT_API_URL = "http://team.invalid/api"\n[profiles.solo]'
    )
    monkeypatch.setenv("PREFECT_PROFILES_PATH", str(profiles))
    for name in ("PREFECT_API_URL", "PREFECT_PROFILE"):
        monkeypatch.delenv(name, raising=False)
    assert configured_api_url() == "http://team.invalid/api"
    monkeypatch.setenv("PREFECT_PROFILE", "solo")
    assert configured_api_url() is None
