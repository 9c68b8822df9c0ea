"""The `matinee` command. Each subcommand's module is imported only when it is used, so that `--help` is quick."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from matinee.errors import InputError

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    os.umask(0o077)
    # Imports make millions of lasting objects and little garbage; collecting as often as the default does slows them.
    gc.set_threshold(200_000)
    try:
        import_module(f"flows.cli.{arguments.command}").main(arguments)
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
