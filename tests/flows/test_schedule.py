"""`matinee schedule` with a real server, and its UI in Chromium."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from flows.cli.main import main
from flows.cli.schedule import deployment_name
from matinee.simulate import simulate
from tests.support.runs import COMMAND, PROJECT, command, computed, summary

PATIENCE = 180


def until(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return result


class Schedule:
    """The command, started in a folder that has modules named as matinee's are."""

    def __init__(self, folder):
        self.folder, self.home, self.out = folder, folder / "home", folder / "results"
        for name in ("tasks", "flows", "schemas"):
            (folder / f"{name}.py").write_text("raise SystemExit('The user wrote this.')")
        simulate(100)[0].to_csv(folder / "day-1.csv", index=False)
        (folder / "available.txt").write_text("No such title")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        self.env |= {"MATINEE_HOME": str(self.home), "HOME": str(folder)}
        arguments = ["day-*.csv", "--cron", "0 4 * * *", "--time-zone", "Asia/Tokyo", "--port", "0"]
        arguments += ["--set", "ranker.sources=", "catalogue.available=available.txt"]
        with (folder / "printed").open("w") as printed:
            options = {"cwd": folder, "env": self.env, "stdout": printed, "stderr": printed, "umask": 0o022}
            self.process = subprocess.Popen([COMMAND, "schedule", *arguments], start_new_session=True, **options)

    def connect(self):
        self.ui = self.line("Prefect UI").split()[-1]
        self.password = (self.home / "password").read_text()
        auth = tuple(self.password.split(":"))
        self.api = httpx.Client(base_url=f"{self.ui}/api", auth=auth, timeout=PATIENCE, trust_env=False)
        (self.deployment,) = self.find("deployments")
        self.path = f"/deployments/{self.deployment['id']}"

    def printed(self):
        return (self.folder / "printed").read_text()

    def line(self, text):
        def found():
            assert self.process.poll() is None, self.printed()
            return [line for line in self.printed().splitlines() if text in line]

        return until(found)[0]

    def find(self, kind, **filters):
        return self.api.post(f"/{kind}/filter", json=filters).raise_for_status().json()

    def change(self, method, route="", **options):
        self.api.request(method, self.path + route, **options).raise_for_status()

    def runs(self, *types):
        return self.find("flow_runs", flow_runs={"state": {"type": {"any_": types}}}, sort="EXPECTED_START_TIME_ASC")


@pytest.fixture
def schedule(tmp_path):
    started = Schedule(tmp_path)
    try:
        started.connect()
        yield started
    finally:
        with suppress(ProcessLookupError):
            os.killpg(started.process.pid, signal.SIGKILL)
        started.process.wait()


@pytest.fixture
def notices(schedule):
    """What a webhook receives, once the example has set up its automation."""
    received = Queue()

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.put(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = schedule.env | {"PREFECT_API_URL": f"{schedule.ui}/api", "PREFECT_API_AUTH_STRING": schedule.password}
        example = PROJECT / "examples" / "failure_notice.py"
        subprocess.run([sys.executable, example, f"http://127.0.0.1:{server.server_port}"], env=env, check=True)
        yield received
        server.shutdown()


@pytest.fixture
def page(schedule):
    """Signed in, in a browser that can find no host but the server."""
    asked = []
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        # Drawing the graph without a GPU would take both cores.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[only_loopback, "--disable-3d-apis"]
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(schedule.ui)
        page.locator("input[type=password]").fill(schedule.password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/dashboard*")
        yield page
    assert [url for url in asked if not url.startswith((schedule.ui, "blob:", "data:"))] == []


def fire_once(schedule):
    """Tomorrow is too long to wait, so the schedule is moved to every few seconds, and then paused."""
    (nightly,) = [one["schedule"] for one in schedule.deployment["schedules"]]
    assert (nightly["cron"], nightly["timezone"]) == ("0 4 * * *", "Asia/Tokyo")
    often = {"schedules": [{"schedule": {"cron": "* * * * * */3"}, "active": True}]}
    schedule.change("PATCH", json=often)
    (run,) = until(lambda: schedule.runs("PENDING", "RUNNING"))
    schedule.change("POST", "/pause_deployment")
    assert run["auto_scheduled"]
    return run


def retry(schedule, page, run):
    page.goto(f"{schedule.ui}/runs/flow-run/{run['id']}")
    page.get_by_role("button", name="Open menu").first.click()
    page.get_by_role("menuitem", name="Retry").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Retry").click()
    page.get_by_role("alertdialog").wait_for(state="hidden")
    page.goto("about:blank")
    schedule.line(f"{run['name']}  Completed")


def check_the_graph(schedule, page, run):
    def published():
        nodes = [node for _, node in schedule.api.get(f"/flow_runs/{run['id']}/graph-v2").json()["nodes"]]
        return any("publish" in node["label"] and node["state_type"] == "COMPLETED" for node in nodes) and nodes

    nodes = until(published)
    names = {node["id"]: node["label"].split()[-1] for node in nodes}
    assert set(names.values()) >= {*summary(schedule.out)["steps"], "publish"}
    assert {names[node["id"]] for node in nodes if not node["parents"]} == {"ingest"}
    artifact = next(artifact for node in nodes for artifact in node["artifacts"])
    page.goto(f"{schedule.ui}/runs/flow-run/{run['id']}")
    page.get_by_role("tab", name="Artifacts").click()
    expect(page.get_by_text(artifact["key"]).first).to_be_visible(timeout=PATIENCE * 1000)


def start_from_the_form(schedule, page):
    page.goto(f"{schedule.ui}/deployments/deployment/{schedule.deployment['id']}/run")
    page.get_by_role("spinbutton", name="Seed").first.fill("7")
    page.get_by_role("button", name="Submit").click()
    (run,) = until(lambda: schedule.runs("RUNNING"))
    page.goto("about:blank")
    assert run["parameters"]["settings"] == schedule.deployment["parameters"]["settings"] | {"seed": 7}
    until(lambda: schedule.find("task_runs", task_runs={"state": {"type": {"any_": ["RUNNING"]}}}))


def check_that_ctrl_c_leaves_nothing(schedule):
    schedule.change("POST", "/resume_deployment")
    os.killpg(schedule.process.pid, signal.SIGINT)
    assert schedule.process.wait(PATIENCE) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(schedule.process.pid, 0)
    with pytest.raises(httpx.ConnectError):
        httpx.get(schedule.ui, trust_env=False)
    with closing(sqlite3.connect(schedule.home / "prefect.db")) as database:
        assert database.execute("SELECT paused FROM deployment").fetchall() == [(1,)]
        states = database.execute(
            "SELECT state_type FROM flow_run WHERE state_type != 'SCHEDULED' ORDER BY start_time"
        ).fetchall()
        assert states in ([("COMPLETED",), ("CANCELLED",)], [("COMPLETED",), ("CRASHED",)])
        assert database.execute("SELECT name FROM task_run WHERE state_type = 'RUNNING'").fetchall() == []
    assert "Traceback" not in schedule.printed()
    assert schedule.password.partition(":")[2] not in schedule.printed()


def test_a_scheduled_run_fails_is_retried_in_the_ui_and_the_schedule_stops_cleanly(schedule, notices, page):
    for address in (schedule.ui, f"{schedule.ui}/api/flows/count"):
        assert schedule.api.post(address, headers={"origin": "http://other.invalid"}).status_code == 403
        assert schedule.api.get(address, headers={"host": "other.invalid"}).status_code == 403
    assert httpx.post(f"{schedule.ui}/api/flows/count", trust_env=False).status_code == 401
    again = ("schedule", "day-1.csv", "--cron", "0 5 * * *")
    assert "Another schedule" in command(*again, status=2, cwd=schedule.folder, env=schedule.env).stderr

    run = fire_once(schedule)
    assert "available.txt" in schedule.line(f"{run['name']}  Failed")
    assert "available.txt" in notices.get(timeout=PATIENCE)["text"]

    (schedule.folder / "available.txt").write_text("\n".join(simulate(100)[0]["title"].dropna().unique()))
    retry(schedule, page, run)
    assert "offerable" in computed(schedule.out)
    assert not computed(schedule.out) & {"ingest", "validate", "dedupe_titles", "minhash", "famd", "select_k"}
    assert [path for path in schedule.out.rglob("*") if path.stat().st_mode & 0o077] == []
    check_the_graph(schedule, page, run)

    start_from_the_form(schedule, page)
    check_that_ctrl_c_leaves_nothing(schedule)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--cron", "daily"], "five fields"),
        (["--cron", "0 25 * * *"], "Bad hour"),
        (["--cron", "0 4 30 2 *"], "Bad day"),
        (["--time-zone", "Mars/Olympus"], "no time zone"),
        (["--set", "segments.kk=3"], "no setting"),
        (["--set", "catalogue.available=gone.txt"], "gone.txt"),
        (["gone.csv"], "gone.csv"),
    ],
)
def test_a_mistake_is_refused_before_anything_starts(arguments, told, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MATINEE_HOME", "home")
    Path("log.csv").write_text("user_id,title\na,b\n")
    assert main(["schedule", "--cron", "0 4 * * *", "log.csv", *arguments]) == 2
    assert told in capsys.readouterr().err
    assert not Path("home").exists()


def test_a_taken_port_gives_two_lines(tmp_path):
    (tmp_path / "log.csv").write_text("user_id,title\na,b\n")
    env = {"MATINEE_HOME": str(tmp_path / "home"), "HOME": str(tmp_path)}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ("log.csv", "--cron", "0 4 * * *", "--port", taken.getsockname()[1])
        told = command("schedule", *arguments, status=2, cwd=tmp_path, env=env).stderr
    assert "--port" in told
    assert len(told.splitlines()) == 2


def test_each_results_folder_has_its_own_deployment(tmp_path):
    assert deployment_name(tmp_path / "a" / "results") != deployment_name(tmp_path / "b" / "results")
    assert deployment_name(tmp_path / "a" / ".." / "50% <b>") == deployment_name(tmp_path / "50% <b>")
    assert deployment_name(tmp_path / "50% <b>").startswith("50---b--")
