"""Running matinee as a user does, and reading what it published."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

COMMAND = str(Path(sys.executable).with_name("matinee"))
PROJECT = Path(__file__).parents[2]
FEW_PERIODS = ("backtest.judged_periods=2", "backtest.training_periods=4")


def command(*arguments, status=0, **options):
    done = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def into_closed_pipe(*arguments):
    """The exit status and the errors of a command whose reader has gone."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run([COMMAND, *map(str, arguments)], stdout=pipe, stderr=subprocess.PIPE, timeout=300)
    return done.returncode, done.stderr.decode()


def run_flow(logs, out, *overrides, **options):
    """The flow in this process, which spares each test the imports. Needs the `prefect_server` fixture."""
    from flows.main import matinee
    from schemas.settings_file import load_settings

    matinee([str(log) for log in logs], out=str(out), settings=load_settings(None, overrides), **options)
    return summary(out)


def summary(out):
    return json.loads((out / "latest" / "summary.json").read_text())


def computed(out):
    return {name for name, step in summary(out)["steps"].items() if not step["cached"]}


def table(out, name):
    return pd.read_parquet(out / "latest" / f"{name}.parquet")


def assert_same_tables(one, other, but=()):
    names = sorted(path.stem for path in (one / "latest").glob("*.parquet") if path.stem not in but)
    assert len(names) >= 6
    for name in names:
        pd.testing.assert_frame_equal(table(one, name), table(other, name), check_exact=True, obj=name)
