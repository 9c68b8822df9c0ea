"""The per-user folder that holds Prefect's history, the server's password and the locks."""

import os
import secrets
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from matinee.errors import InputError


def open_home() -> Path:
    """The folder, made if need be, and closed to other users."""
    home = Path(os.environ.get("MATINEE_HOME") or user_state_path("matinee")).expanduser().resolve()
    try:
        (home / "sessions").mkdir(parents=True, exist_ok=True)
        home.chmod(0o700)
    except OSError as error:
        raise InputError(
            f"Cannot keep the run history in {home}: {error.strerror}.\nSet MATINEE_HOME to a folder of your own."
        ) from error
    return home


def auth_string(home: Path) -> str:
    """The server's `user:password`, generated on first use."""
    path = home / "password"
    with FileLock(home / "password.lock"):
        path.touch(0o600)
        if not path.read_text():
            path.write_text(f"matinee:{secrets.token_urlsafe(24)}")
        return path.read_text().strip()


def is_held(lock: Path) -> bool:
    """Whether a live process holds the lock. The system releases it however its holder ends."""
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def session_lock(home: Path, session: str) -> Path:
    return home / "sessions" / f"{session}.lock"
