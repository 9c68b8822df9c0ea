"""`matinee runs`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from flows.cli.terminal import show, show_json
from matinee.errors import InputError
from matinee.results.folder import ResultsFolder
from matinee.results.kept_runs import kept_runs

HEADINGS = ("run", "clicks", "rejected", "viewers", "titles", "last click", "segments", "NDCG", "")


def main(arguments: Namespace) -> None:
    folder = published_folder(arguments.out)
    live = folder.live_run()
    runs = [_figures(run, live) for run in kept_runs(folder).values()]
    if arguments.json:
        show_json(runs)
        return
    rows = [HEADINGS, *map(_cells, runs)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for (name, *figures, marks), remarks in zip(rows, [[], *map(_remarks, runs)], strict=True):
        show("  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), marks]).rstrip(), *remarks)


def published_folder(out: Path) -> ResultsFolder:
    folder = ResultsFolder(out.absolute())
    if not kept_runs(folder):
        raise InputError(f"{out} holds no published run.\nUse `matinee run`, or name another folder with --out.")
    return folder


def _figures(summary: dict[str, Any], live: Path | None) -> dict[str, Any]:
    return {
        "run": summary["run"],
        "live": live is not None and live.name == summary["run"],
        **{key: summary[key] for key in ("published_at", "simulated", "viewers", "titles", "last_click")},
        "clicks": summary["rows"]["kept"],
        "rejected": summary["rows"]["read"] - summary["rows"]["kept"],
        "segments": (summary["segments"] or {}).get("k"),
        "ndcg": (summary["backtest"] or {}).get("ndcg"),
        **{key: summary.get(key, []) for key in ("warnings", "overridden")},
    }


def _cells(run: dict[str, Any]) -> tuple[str, ...]:
    return (
        run["run"],
        *(f"{run[key]:,}" for key in ("clicks", "rejected", "viewers", "titles")),
        run["last_click"][:10],
        str(run["segments"] or "-"),
        "-" if run["ndcg"] is None else f"{run['ndcg']:.4f}",
        ", ".join(mark for mark in ("live", "simulated") if run[mark]),
    )


def _remarks(run: dict[str, Any]) -> list[str]:
    return [*(f"  Forced: {line}" for line in run["overridden"]), *(f"  Warning: {line}" for line in run["warnings"])]
