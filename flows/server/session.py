"""The Prefect server that a command runs its flows against. Importing this module does not import Prefect."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from filelock import FileLock

from flows.server.environment import NO_TELEMETRY, QUIET_TERMINAL, client_environment, configured_api_url, exported
from flows.server.home import open_home, session_lock
from flows.server.launch import joined_or_started, lasting_address
from matinee.errors import InputError

ANSWER_SECONDS = 180


@dataclass
class Server:
    """A Prefect server that may still be starting."""

    api_url: str
    ui_url: str | None = None
    home: Path | None = None
    """Where matinee's own server keeps its history and password. None for the user's server."""
    ready: bool = False

    def wait(self) -> None:
        """Return once the server answers, or raise InputError."""
        if self.home:
            self._settle()
        else:
            self._greet()
        self.ready = True

    def flush(self) -> None:
        """Send all that this process has queued. On matinee's own server, return only once it is stored."""
        if not self.ready:
            return
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogWorker

        APILogWorker.drain_all(timeout=ANSWER_SECONDS, at_exit=False)
        EventsWorker.drain_all(timeout=ANSWER_SECONDS, at_exit=False)
        if self.home:
            self._settle()

    def _settle(self) -> None:
        import httpx

        user, _, password = os.environ["PREFECT_API_AUTH_STRING"].partition(":")
        try:
            # Plain HTTP on loopback needs neither certificates nor a proxy.
            with httpx.Client(auth=(user, password), timeout=ANSWER_SECONDS, verify=False, trust_env=False) as client:
                client.post(f"{self.api_url}/matinee/settle").raise_for_status()
        except httpx.HTTPError as error:
            raise InputError(
                f"matinee's Prefect server does not answer. The cause is at the end of {self.home}/server.log.\n"
                f"If the run history is damaged, delete {self.home}/prefect.db. It holds no results."
            ) from error

    def _greet(self) -> None:
        import httpx
        from prefect.client.orchestration import get_client
        from prefect.settings import get_current_settings

        try:
            with get_client(sync_client=True) as client:
                client.hello()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else error
            raise InputError(
                f"Cannot use the Prefect server at {urlsplit(self.api_url).netloc.rpartition('@')[2] or self.api_url}"
                f" ({cause}).\n"
                "Start it, or check PREFECT_API_URL and its credentials (PREFECT_API_AUTH_STRING or PREFECT_API_KEY).\n"
                "To let matinee start its own, remove PREFECT_API_URL from the environment and your Prefect profile."
            ) from error
        self.ui_url = get_current_settings().ui_url


@contextmanager
def prefect_session(*, port: int | None = None, ui: bool = False) -> Iterator[Server]:
    """Point Prefect at a server, starting one if need be, without waiting for it. Enter before importing Prefect.

    With a `port` (0 for any free one), a server started here also runs schedules, and other sessions join it.
    """
    with ExitStack() as stack:
        stack.enter_context(exported(NO_TELEMETRY | QUIET_TERMINAL))
        home, url = open_home(), configured_api_url()
        lasting = lasting_address(home)
        if url and not (lasting and url == f"{lasting.origin}/api"):
            server = Server(url)
        else:
            server = stack.enter_context(_own_server(home, port, ui))
        stack.callback(server.flush)
        yield server


@contextmanager
def _own_server(home: Path, port: int | None, ui: bool) -> Iterator[Server]:
    session = uuid4().hex
    lock = session_lock(home, session)
    try:
        with (
            FileLock(lock),
            joined_or_started(home, port, ui) as address,
            exported(client_environment(home, address.origin, session)),
        ):
            yield Server(f"{address.origin}/api", address.origin if address.ui else None, home)
    finally:
        lock.unlink(missing_ok=True)
