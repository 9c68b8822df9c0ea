"""`matinee serve`."""

import logging
import os
from argparse import Namespace

from flows.cli.terminal import show
from matinee.listening import listen
from matinee.results.folder import ResultsFolder
from matinee.serving.server import TOKEN_VARIABLE, Address, serve


def main(arguments: Namespace) -> None:
    address = Address(arguments.host, os.environ.get(TOKEN_VARIABLE) or None)
    folder = ResultsFolder(arguments.out.absolute())
    logging.basicConfig(format="%(message)s")
    logging.getLogger("matinee").setLevel(logging.INFO)
    with listen(address.host, arguments.port, "--host or --port") as listener:
        url = f"http://{address.name}:{listener.getsockname()[1]}"
        show(f"Look up a viewer: {url}/", f"The API: {url}/docs", "Ctrl-C stops the server.")
        if folder.live_run() is None:
            show(f"Nothing has been published in {arguments.out} yet. The API answers 503 until a run is.")
        serve(folder, address, listener)
