"""`matinee schedule`."""

import asyncio
import hashlib
import re
import socket
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from filelock import FileLock, Timeout
from tzlocal import get_localzone_name

from flows.cli.terminal import show
from flows.server.home import open_home
from flows.server.session import Server, prefect_session
from matinee.errors import InputError
from schemas.settings_file import load_settings
from tasks.sources import absolute, find_sources, find_title_lists


def main(arguments: Namespace) -> None:
    zone = _zone(arguments.time_zone)
    _next_time(arguments.cron, zone)
    parameters, name = _parameters(arguments), deployment_name(arguments.out)
    with _only_schedule(name, arguments.out), prefect_session(port=arguments.port, ui=True) as server:
        from flows.schedule import nightly, serve

        def announce() -> None:
            show(*_ways_in(server), f"Deployment: matinee/{name}")
            show(f"Next run: {_next_time(arguments.cron, zone):%Y-%m-%d %H:%M} {zone}. Ctrl-C stops the schedule.")

        deployment = nightly(name, arguments.cron, zone, parameters)
        server.wait()
        # Prefect puts the working folder first on a run's import path, where a tasks.py would hide matinee's own.
        with chdir(open_home()):
            asyncio.run(serve(deployment, server, announce, show))


def deployment_name(out: Path) -> str:
    """One for each results folder, also when several machines share a server."""
    folder = out.resolve()
    digest = hashlib.sha256(socket.gethostname().encode() + bytes(folder)).hexdigest()
    return re.sub(r"[^\w-]", "-", folder.name) + "-" + digest[:6]


def _zone(name: str | None) -> ZoneInfo:
    name = name or get_localzone_name() or "UTC"
    if name not in available_timezones():
        raise InputError(f"There is no time zone {name!r}.\nGive --time-zone a name such as Europe/Paris or UTC.")
    return ZoneInfo(name)


def _next_time(cron: str, zone: ZoneInfo) -> datetime:
    try:
        # cronsim reads a sixth field as leading seconds, and Prefect as trailing ones.
        if len(cron.split()) != 5:
            raise CronSimError("It needs five fields")
        return next(CronSim(cron, datetime.now(zone)))
    except (CronSimError, StopIteration) as error:
        raise InputError(
            f"Cannot use --cron {cron!r}. {str(error) or 'That time never comes'}.\n"
            "Give minute, hour, day, month and weekday, in quotes: '0 4 * * *' is 04:00 every day."
        ) from None


def _parameters(arguments: Namespace) -> dict[str, Any]:
    settings = load_settings(arguments.config, arguments.set)
    find_sources(arguments.logs, arguments.titles, settings.files, settings.columns)
    find_title_lists(dict(settings.catalogue))
    return {
        "logs": [absolute(log) for log in arguments.logs],
        "titles": arguments.titles and absolute(arguments.titles),
        "out": str(arguments.out.absolute()),
        "settings": settings.model_dump(mode="json"),
    }


@contextmanager
def _only_schedule(name: str, out: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(open_home() / f"schedule-{name}.lock", blocking=False))
        except Timeout:
            raise InputError(f"Another schedule is writing to {out}.\nStop it, or choose another --out.") from None
        yield


def _ways_in(server: Server) -> Iterator[str]:
    if server.ui_url:
        yield f"Prefect UI: {server.ui_url}"
    if server.ui_url and server.home:
        yield f"To sign in, paste the whole of {server.home / 'password'}"
