"""Kills, failed writes and two runs at once, each with a server of its own. MATINEE_TEST_KILLS sets the kills."""

import math
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from matinee.results.folder import ResultsFolder
from matinee.results.kept_runs import kept_runs
from matinee.simulate import simulate
from tests.support.runs import COMMAND, FEW_PERIODS, assert_same_tables, computed

ROUNDS = math.ceil(int(os.environ.get("MATINEE_TEST_KILLS", "3")) / 3)
QUICK = ("ranker.sources=", "segments.k=3", "publish.keep_runs=1", *FEW_PERIODS)


class Site:
    """A log, a clean run on it, and a second results folder to which things happen."""

    def __init__(self, root):
        self.log, self.home, self.clean, self.out = (root / name for name in ("log.csv", "home", "clean", "out"))
        self.folder = ResultsFolder(self.out)
        simulate(100, dirt=0.02)[0].to_csv(self.log, index=False)
        with self.start(out=self.clean) as process:
            self.seconds = run_for(process, math.inf)
            finish(process)
        shutil.copytree(self.clean, self.out, symlinks=True, ignore=shutil.ignore_patterns("step-cache"))

    def start(self, *options, out=None):
        env = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        env |= {"MATINEE_HOME": str(self.home), "PREFECT_HOME": str(self.home)}
        command = [COMMAND, "run", self.log, "--out", out or self.out, *options, "--set", *QUICK]
        return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def empty_cache(self):
        shutil.rmtree(self.folder.cache, ignore_errors=True)

    def is_publishing(self):
        with suppress(OSError):
            return any(self.folder.cache.glob("scratch/*/*Z"))

    def assert_whole(self):
        runs = kept_runs(self.folder)
        assert self.folder.live_run().name in runs
        for name, summary in runs.items():
            run = self.folder.runs / name
            found = {str(path.relative_to(run)) for path in run.rglob("*") if path.is_file()}
            assert found == {*summary["files"], "summary.json"}
        assert_same_tables(self.out, self.clean)

    def assert_recovered(self):
        self.assert_whole()
        assert list(self.folder.runs.iterdir()) == [self.folder.live_run()]
        assert not list(self.folder.cache.glob("scratch/*"))
        assert not self.servers()
        with closing(sqlite3.connect(self.home / "prefect.db")) as database:
            for table in ("flow_run", "task_run"):
                assert not database.execute(f"SELECT name FROM {table} WHERE state_type = 'RUNNING'").fetchall()

    def servers(self):
        found = []
        for link in Path("/proc").glob("[0-9]*/cwd"):
            with suppress(OSError):
                if link.readlink() == self.home:
                    found.append(link.parent.name)
        return found


def finish(process, status=0):
    output, errors = process.communicate(timeout=300)
    assert process.returncode == status, output + errors
    return output, errors


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("mishaps").resolve())


def kill_while_publishing(site, share):
    with site.start() as process:
        while process.poll() is None and not site.is_publishing():
            time.sleep(0.001)
        time.sleep(0.05 * share**2)
        process.kill()
    assert process.returncode == -signal.SIGKILL


def run_for(process, seconds):
    """Gives the CPU seconds used when the process ends or is killed. Unlike the clock, they ignore a busy machine."""
    used = 0
    while used < seconds and process.poll() is None:
        time.sleep(0.02)
        ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        used = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    process.kill()
    return used


def kill_at(site, share):
    """A run that ends before its kill sets the pace for another try."""
    while True:
        with site.start("--from", "ingest") as process:
            used = run_for(process, site.seconds * share)
        if process.returncode == -signal.SIGKILL:
            return
        assert process.returncode == 0
        site.seconds = used


def fail_writes(site):
    live = site.folder.live_run()
    with site.start() as process:
        # After the first step, so that the limit binds the run and not its server.
        process.stdout.readline()
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (16_000, 16_000))
        _, errors = finish(process, status=1)
    assert errors.splitlines()[0] == f"Cannot write to {site.out}: File too large."
    assert len(errors.splitlines()) == 2
    assert site.folder.live_run() == live


def interrupt(site):
    live = site.folder.live_run()
    with site.start("--from", "ingest") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = finish(process, status=130)
    assert errors == ""
    assert site.folder.live_run() == live


def run_two_at_once(site):
    """The first is paused after its first step until the second has come, however quick it would be."""
    with site.start() as first:
        assert "Waiting" not in first.stdout.readline()
        first.send_signal(signal.SIGSTOP)
        try:
            second = site.start()
            told = second.stdout.readline()
        finally:
            first.send_signal(signal.SIGCONT)
        finish(first)
    finish(second)
    assert "Waiting for another run" in told
    assert computed(site.out) == {"publish"}


@pytest.mark.parametrize("number", range(ROUNDS))
def test_failed_writes_and_kills_leave_a_whole_run_and_two_runs_at_once_then_end_as_a_clean_one(site, number):
    share = (number + random.Random(number).random()) / ROUNDS
    site.empty_cache()
    fail_writes(site)
    interrupt(site)
    site.assert_whole()
    for kill, moment in (kill_at, share / 2), (kill_at, 0.5 + share / 2), (kill_while_publishing, share):
        kill(site, moment)
        site.assert_whole()
    run_two_at_once(site)
    site.assert_recovered()
