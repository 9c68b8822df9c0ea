"""The time and memory of a command, and the machine that it ran on."""

import platform
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.1


class Timed(NamedTuple):
    seconds: float
    peak_gb: float
    output: str


def timed(*command: object) -> Timed:
    started = time.perf_counter()
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        with ThreadPoolExecutor(1) as pool:
            peak = pool.submit(_peak_bytes, process)
            output = process.communicate()[0]
            seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"{output}\n{process.args} ended with status {process.returncode}.")
    return Timed(seconds, peak.result() / 1e9, output)


def median_seconds(commands: dict[str, list[object]], repeats: int) -> dict[str, float]:
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: timed(*words).seconds for name, words in commands.items()} for _ in range(repeats)]
    return {name: statistics.median(one[name] for one in rounds) for name in commands}


def _peak_bytes(process: psutil.Popen) -> int:
    """The most that the process and its descendants held together. Pages that they share count for each."""
    peak = 0
    while process.is_running():
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
        time.sleep(SAMPLE_SECONDS)
    return peak


def hardware() -> str:
    """On Linux."""
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(psutil.Process().cpu_affinity())} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB of memory, Python {platform.python_version()}"
    )
