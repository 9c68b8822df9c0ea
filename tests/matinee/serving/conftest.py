import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from matinee.simulate import simulate
from tests.support.runs import COMMAND, run_flow

MARKUP = '<img src=x onerror="console.error(1)">'
ODD_IDS = ["007", "7", "a/b c", "tail/", "Zoë 雪", "50%2F?#+", MARKUP, ".."]


@pytest.fixture(scope="session")
def odd_ids():
    return ODD_IDS


@pytest.fixture(scope="session")
def log():
    clicks = simulate(viewers=300)[0]
    busiest = clicks["user_id"].value_counts().index
    clicks["user_id"] = clicks["user_id"].astype("str").replace(dict(zip(busiest, ODD_IDS, strict=False)))
    clicks["title"] = MARKUP + clicks["title"].astype("str")
    return clicks


@pytest.fixture(scope="session")
def published(prefect_server, log, tmp_path_factory):
    """A run in which the second most watched title may not be offered."""
    folder = tmp_path_factory.mktemp("served")
    log.to_csv(folder / "log.csv", index=False)
    (folder / "excluded.txt").write_text(log["title"].value_counts().index[1])
    run_flow([folder / "log.csv"], folder / "out", f"catalogue.excluded={folder / 'excluded.txt'}")
    return folder / "out"


@pytest.fixture
def copy_run(published):
    def copy(out, name):
        shutil.copytree(published / "latest", out / "runs" / name)
        summary = out / "runs" / name / "summary.json"
        summary.write_text(re.sub(r'"run": "[^"]*"', f'"run": "{name}"', summary.read_text(), count=1))
        return summary.parent

    return copy


@pytest.fixture(scope="session")
def serving():
    """A client of the real command. Ctrl-C must end it quietly, and its output must name no viewer."""

    @contextmanager
    def serve(out, token=""):
        arguments = [COMMAND, "serve", "--out", str(out), "--port", "0"]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(arguments, env=os.environ | {"MATINEE_TOKEN": token}, **options) as process:
            try:
                url = process.stdout.readline().split()[-1]
                with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                    yield client
            finally:
                process.send_signal(signal.SIGINT)
                output = process.stdout.read()
        assert process.returncode == 130
        assert not re.search("Traceback|Zo|/viewer", output), output

    return serve


@pytest.fixture(scope="session")
def api(serving, published):
    with serving(published) as client:
        yield client
