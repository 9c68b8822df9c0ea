"""Runs matinee's steps one after another, and prints each stage's seconds as JSON: `python bench/stages.py LOG`."""

import tasks  # noqa: F401  It sets up the process as a run does, which must happen before NumPy loads.

# isort: split
import gc
import json
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from sklearn.cluster import KMeans

from flows.cli.main import GC_THRESHOLD
from flows.dag import wire
from flows.given import Given
from matinee.backtest.findings import BacktestFindings
from matinee.segments.projection import coordinates
from schemas.settings import Settings
from tasks.calls import Record
from tasks.plan import Plan
from tasks.segments.evaluate import Evaluation
from tasks.segments.famd import Space
from tasks.step import scheduled_by
from tasks.work import Work

SETTINGS = Settings()
STAGES = {
    "reading": ["ingest", "validate", "dedupe_titles", "top_titles", "features"],
    "lsh": ["shingle", "minhash", "band", "neighbours", "lsh_recommendations"],
    "segments": ["famd", "select_k", *SETTINGS.segments.variants(), "evaluate"],
    "scoring": ["recommendations"],
    "training": ["periods", "ranker"],
}
# The baseline loads its libraries before its stages, too.
LIBRARIES = ("kneed", "numba", "pandera.pandas", "prince", "scipy.sparse")


def run_steps(log: str, work: Work) -> dict[str, Record]:
    with scheduled_by(plan := Plan()):
        wire(Given.found([log], None, SETTINGS), SETTINGS)
    records: dict[str, Record] = {}
    for name, call in plan.calls.items():
        if name == "recommendations":
            with patch.object(BacktestFindings, "uses_ranker", True):
                records[name] = call.run(work, records)
        else:
            records[name] = call.run(work, records)
    if not json.loads(records["ranker"]["outcome"])["ranker"]:
        raise SystemExit("The log is too small to train a ranker on.")
    return records


def inertias(records: dict[str, Record]) -> dict[str, float]:
    """The chosen variant's, and the best of ten starts of scikit-learn's k-means on the same points."""
    fitting = Evaluation.model_validate_json(records["evaluate"]["outcome"]).fitting
    points = coordinates(Space.model_validate_json(records["famd"]["outcome"]).points.read())
    rival = KMeans(fitting.best.segments, n_init=10, random_state=0).fit(points)
    return {"k": fitting.best.segments, "inertia": fitting.best.inertia, "rival_inertia": float(rival.inertia_)}


def main(log: str) -> None:
    gc.set_threshold(GC_THRESHOLD)
    for library in LIBRARIES:
        import_module(library)
    with tempfile.TemporaryDirectory() as cache:
        records = run_steps(log, Work(Path(cache)))
        seconds = {stage: sum(records[step]["seconds"] for step in steps) for stage, steps in STAGES.items()}
        print(json.dumps(seconds | inertias(records)))


if __name__ == "__main__":
    main(sys.argv[1])
