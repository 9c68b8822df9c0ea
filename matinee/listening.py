"""Opening a server's port, with plain words where that fails."""

import errno
import socket

from matinee.errors import InputError


def listen(host: str, port: int, options: str = "--port") -> socket.socket:
    """`options` are those with which the user can choose another address."""
    if not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}.\nGive a --port from 1 to 65535.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        taken = error.errno == errno.EADDRINUSE
        remedy = "Stop what is using it, or give another --port." if taken else f"Give another {options}."
        raise InputError(f"Cannot listen on port {port} of {host}: {cause}.\n{remedy}") from None
    # Without this, every small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
