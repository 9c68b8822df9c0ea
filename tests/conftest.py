"""Shared by all tests: seeded Hypothesis, a throwaway home, and one real Prefect server."""

import atexit
import gc
import os
import shutil
import tempfile
from dataclasses import dataclass
from typing import Any

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from flows.cli.main import GC_THRESHOLD
from flows.server.environment import NO_TELEMETRY, QUIET_TERMINAL
from flows.server.session import Server, prefect_session

gc.set_threshold(GC_THRESHOLD)
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# Done on import, because collecting a test module may import Prefect, which reads its settings at once.
HOME = tempfile.mkdtemp(prefix="matinee-tests-")
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("PREFECT_")]:
    del os.environ[name]
# Without bytecode, every command that a test starts would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(NO_TELEMETRY | QUIET_TERMINAL, MATINEE_HOME=HOME, PREFECT_HOME=HOME)


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """As in the flow. Tests that run steps inline may have loaded NumPy before `tasks` could ask for this."""
    threadpool_limits(1)


@dataclass
class RunningServer:
    server: Server
    """Call `server.flush()` after an in-process flow, before reading its task runs."""
    client: Any
    """An httpx client for the API: `client.post("/task_runs/filter", json={})`."""


@pytest.fixture(scope="session")
def prefect_server():
    """One server for each test process. Subprocesses join it through os.environ, and in-process flows use it too."""
    with prefect_session(port=0) as server:
        import httpx
        from prefect.context import SettingsContext, get_settings_context
        from prefect.settings import Settings

        auth = tuple(os.environ["PREFECT_API_AUTH_STRING"].split(":"))
        with (
            SettingsContext(profile=get_settings_context().profile, settings=Settings()),
            httpx.Client(base_url=server.api_url, auth=auth, timeout=60, trust_env=False) as client,
        ):
            server.wait()
            yield RunningServer(server, client)
