"""The server's process: `python -m flows.server.process SOCKET FULL`. It stops when its input gives a line or ends."""

import gc
import os
import socket
import sys
import threading
from concurrent.futures import Future

STOP_SECONDS = 30


def main() -> None:
    serving = threading.Event()
    stop: Future[None] = Future()
    threading.Thread(target=_watch_parent, args=(serving, stop), daemon=True).start()
    # Start-up makes a great many objects and next to no garbage.
    gc.disable()
    import asyncio

    from flows.server.app import serve

    asyncio.run(serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2] == "True", serving, stop))


def _watch_parent(serving: threading.Event, stop: Future[None]) -> None:
    """The system closes the pipe however the parent ends, `kill -9` included."""
    os.read(sys.stdin.fileno(), 1)
    if serving.is_set():
        stop.set_result(None)
        threading.Event().wait(STOP_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
