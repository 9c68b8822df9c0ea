"""A PostgreSQL server of the test's own, on a loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def postgres(user, password):
    """Yields `host:port`."""
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
    owner = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            subprocess.run([programs / program, "-D", "data", *arguments], cwd=folder, user=owner, check=True)

        Path(folder, "password").write_text(password)
        if owner:
            shutil.chown(folder, owner)
            shutil.chown(Path(folder, "password"), owner)
        run("initdb", "-U", user, "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "-E", "UTF8", "--no-locale")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield f"127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
