"""Times matinee beside the usual libraries, as a Markdown table: `uv run --group bench python bench/speed.py`."""

import argparse
import hashlib
import json
import os
import sys
import tempfile
from pathlib import Path

import pandas as pd
from simulated_log import ROWS, netflix_shaped
from speed_table import Figures, speed_table
from timing import hardware, median_seconds, timed

from flows.server.session import prefect_session
from matinee.results.folder import read_summary

BENCH = Path(__file__).parent
MATINEE = Path(sys.executable).with_name("matinee")
SMALL_ROWS = 1000
EMPTY_FLOW = "from prefect import flow\nflow(lambda: None, name='empty')()"


def baseline_figures(log: Path, folder: Path, python: str, kept: Path | None) -> Figures:
    with log.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if kept and kept.exists():
        stored = json.loads(kept.read_text())
        if stored["log"] != digest:
            raise SystemExit(f"{kept} holds the times for another log. Delete it, or name another file.")
        return stored["figures"]
    run = timed(python, BENCH / "baseline.py", log, folder / "baseline")
    figures = json.loads(run.output) | {"whole": run.seconds, "whole_gb": run.peak_gb}
    if kept:
        kept.write_text(json.dumps({"log": digest, "figures": figures}, indent=2))
    return figures


def matinee_figures(log: Path, folder: Path, repeats: int) -> Figures:
    first = timed(MATINEE, "run", log, "--out", folder / "first")
    out = folder / "results"
    whole = timed(MATINEE, "run", log, "--out", out)
    figures = {"first": first.seconds, "first_gb": first.peak_gb, "whole": whole.seconds, "whole_gb": whole.peak_gb}
    figures |= json.loads(timed(sys.executable, BENCH / "stages.py", log).output)

    small = pd.read_csv(log, nrows=SMALL_ROWS, dtype=str)
    small.to_csv(folder / "small.csv", index=False)
    commands = {
        "help": [MATINEE, "--help"],
        "check": [MATINEE, "check", folder / "small.csv"],
        "recommend": [MATINEE, "recommend", small["user_id"][0], "--out", out],
    }
    figures |= median_seconds(commands, repeats)
    with prefect_session(port=0) as server:
        server.wait()
        flows = {"empty_flow": [sys.executable, "-c", EMPTY_FLOW], "rerun": [MATINEE, "run", log, "--out", out]}
        figures |= median_seconds(flows, repeats)
    if [name for name, step in read_summary(out / "latest")["steps"].items() if not step["cached"]] != ["publish"]:
        print("The rerun computed steps again, so its time is void. Did the code or the log change?\n")
    return figures


def isolate(folder: Path) -> None:
    """Runs start with no history and no compiled kernels, and reach no Prefect server of the user's."""
    for name in [name for name in os.environ if name.startswith("PREFECT_")]:
        del os.environ[name]
    os.environ.update({name: str(folder / name.lower()) for name in ("MATINEE_HOME", "NUMBA_CACHE_DIR")})
    os.environ["PREFECT_HOME"] = tempfile.mkdtemp(dir=folder)
    # An installed matinee has its bytecode, as the libraries do.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--rows", type=int, default=ROWS, help="the size of the simulated log (default: %(default)s)")
    source.add_argument("--log", type=Path, metavar="FILE", help="a CSV log with the Netflix UK log's columns")
    parser.add_argument("--baseline-python", default=sys.executable, metavar="PYTHON", help="has the bench group")
    parser.add_argument("--baseline-seconds", type=Path, metavar="FILE", help="keeps the baseline's times, for reuse")
    parser.add_argument("--repeats", type=int, default=7, help="runs of each short command (default: %(default)s)")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        isolate(folder)
        log = arguments.log or folder / "log.csv"
        if not arguments.log:
            netflix_shaped(arguments.rows).to_csv(log, index=False)
        ours = matinee_figures(log, folder, arguments.repeats)
        theirs = baseline_figures(log, folder, arguments.baseline_python, arguments.baseline_seconds)
        summary = read_summary(folder / "results" / "latest")
    print(
        f"{log.name if arguments.log else 'A simulated log'}: {summary['rows']['read']:,} rows, "
        f"{summary['viewers']:,} viewers, {summary['titles']:,} titles. {hardware()}.\n"
    )
    print(speed_table(ours, theirs))


if __name__ == "__main__":
    main()
