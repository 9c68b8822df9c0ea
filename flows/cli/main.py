"""The `matinee` command. Each subcommand's module is imported only when it is used, so that `--help` is quick."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from flows.cli.imports import uncollected
from matinee.errors import InputError

INTERRUPTED, PIPE_CLOSED = 130, 141
# Steps import their libraries as they go, and collecting as often as the default does slows that.
GC_THRESHOLD = 200_000


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            return _run(_parser().parse_args(argv))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough. Python flushes once more as it exits, and must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _run(arguments: argparse.Namespace) -> int:
    os.umask(0o077)
    gc.set_threshold(GC_THRESHOLD)
    # Where Hypothesis is installed, pandera spends a quarter of a second on it, for test data that no command needs.
    sys.modules.setdefault("hypothesis", None)  # type: ignore[arg-type]
    try:
        with uncollected():
            command = import_module(f"flows.cli.{arguments.command}")
        command.main(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        gc.freeze()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "matinee", description="Recommendations, segments and a report from a viewing log."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=text, description=text, parents=list(parents))

    out, as_json, reading = (argparse.ArgumentParser(add_help=False) for _ in range(3))
    out.add_argument(
        "--out", type=Path, default=Path("results"), metavar="DIR", help="results folder (default: results)"
    )
    as_json.add_argument("--json", action="store_true", help="print JSON")
    reading.add_argument("--titles", metavar="FILE", help="a catalogue, joined on movie_id")
    reading.add_argument("--config", type=Path, metavar="FILE", help="a TOML file of settings")
    reading.add_argument(
        "--set", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="a setting, such as segments.k=5"
    )

    run = command("run", "Run every step and publish the results.", reading, out)
    run.add_argument("logs", nargs="*", metavar="LOG", help="the viewing log (default: a simulated sample)")
    run.add_argument("--from", dest="from_step", metavar="STEP", help="compute this step, and all after it, afresh")
    run.add_argument("--dry-run", action="store_true", help="only list the steps that would run, and why")
    run.add_argument("--force", action="store_true", help="publish even if a publish check would hold the run back")
    schedule = command("schedule", "Run on a schedule, with the Prefect UI, until Ctrl-C.", reading, out)
    schedule.add_argument("logs", nargs="+", metavar="LOG", help="the viewing log: files, a folder or a pattern")
    schedule.add_argument("--cron", required=True, metavar="EXPR", help="when, such as '0 4 * * *'")
    schedule.add_argument("--time-zone", metavar="ZONE", help="the schedule's time zone (default: this machine's)")
    schedule.add_argument("--port", type=int, default=4200, metavar="N", help="the Prefect UI's port (default: 4200)")
    serve = command("serve", "Serve the published results over HTTP.", out)
    serve.add_argument("--host", default="127.0.0.1", help="any address but loopback needs MATINEE_TOKEN")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    command("runs", "List the kept runs, with their key figures.", out, as_json)
    rollback = command("rollback", "Make an earlier run the live one.", out)
    rollback.add_argument("run", nargs="?", metavar="RUN", help="its id (default: the run before the live one)")
    forget = command("forget", "Erase viewers from the results, and keep them out of later runs.", out)
    forget.add_argument("user_ids", nargs="+", metavar="ID")
    check = command("check", "Read and clean a log, and show how it was understood.", reading, as_json)
    check.add_argument("logs", nargs="+", metavar="LOG", help="the viewing log")
    place = command("place", "Give the viewers of a log their segments, by the published model.", out, as_json)
    place.add_argument("logs", nargs="+", metavar="LOG", help="those viewers' clicks")
    place.add_argument("--titles", metavar="FILE", help="a catalogue, for titles that the published run did not have")
    recommend = command("recommend", "Show a viewer's segment and list.", out, as_json)
    recommend.add_argument("user_id", metavar="USER_ID")
    export = command("export", "Write a published table as CSV.", out)
    export.add_argument("table", metavar="TABLE", help="such as segments or recommendations")
    export.add_argument("--segment", metavar="ID_OR_NAME", help="keep only this segment's viewers")
    export.add_argument("--to", type=Path, metavar="FILE", help="the file to write (default: standard output)")
    return parser
