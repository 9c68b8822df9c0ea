"""Start the server's process, or find the long-lived one that is already up."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from flows.server.environment import server_environment
from flows.server.home import is_held
from matinee.listening import listen

STOP_SECONDS = 60


class Address(NamedTuple):
    origin: str
    ui: bool


def lasting_address(home: Path) -> Address | None:
    """Where the long-lived server on this folder listens, if one is up."""
    with _address_lock(home):
        if is_held(home / "server.lock"):
            return Address(**json.loads((home / "address.json").read_text()))
    return None


@contextmanager
def joined_or_started(home: Path, port: int | None, ui: bool) -> Iterator[Address]:
    """The long-lived server if one is up, else a new one, which is long-lived when it is given a port."""
    with ExitStack() as stack:
        with _address_lock(home):
            address = lasting_address(home)
            if address is None:
                address = stack.enter_context(_started(home, port, ui))
                if port is not None:
                    (home / "address.json").write_text(json.dumps(address._asdict()))
                    stack.enter_context(FileLock(home / "server.lock"))
        yield address


def _address_lock(home: Path) -> FileLock:
    return FileLock(home / "address.lock", is_singleton=True)


@contextmanager
def _started(home: Path, port: int | None, ui: bool) -> Iterator[Address]:
    # The socket is opened here, so the address is known at once and early requests wait in its queue.
    with listen("127.0.0.1", port or 0) as listener, (home / "server.log").open("ab") as log:
        address = Address(f"http://127.0.0.1:{listener.getsockname()[1]}", ui)
        lasting = port is not None
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "flows.server.process", str(listener.fileno()), str(lasting or ui)],
            env=server_environment(home, lasting=lasting, ui=ui),
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            pass_fds=[listener.fileno()],
            # Ctrl-C must not reach the server, which has yet to record the interrupted run.
            start_new_session=True,
        )
    try:
        yield address
    finally:
        with suppress(subprocess.TimeoutExpired):
            process.communicate(b"stop\n", timeout=STOP_SECONDS)
        process.kill()
        process.wait()
