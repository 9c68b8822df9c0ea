"""The segments branch on a log, without Prefect, and after an earlier run if need be."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from flows.reading import read_log
from flows.segments import segment_viewers
from matinee.backtest.findings import judge
from matinee.segments.findings import SegmentFindings
from matinee.segments.model import MODEL_FILE, SegmentModel
from schemas.backtest import BACKTEST_SCORES
from schemas.settings_file import load_settings
from tasks.segments.history import History
from tasks.sources import find_sources
from tasks.spelling import spell_out
from tasks.step import Inline, scheduled_by
from tasks.work import Work


@dataclass
class Segmented:
    findings: SegmentFindings
    segments: pd.DataFrame
    features: pd.DataFrame
    moves: pd.DataFrame
    history: History


def segment(log, folder, *overrides, after=None):
    log.to_csv(folder / "log.csv", index=False)
    work, settings = Work(folder), load_settings(None, overrides)
    with scheduled_by(Inline(work)):
        clean = read_log(*find_sources([str(folder / "log.csv")], None), settings).clean
        no_backtest = work.save(judge(None, 1, 0)[1], BACKTEST_SCORES)
        made = segment_viewers(clean, after.history if after else History(), no_backtest, settings)
        coded = {"segments": made.segments, "features": made.features, "segment_moves": made.moves}
        tables = spell_out(coded, clean.viewers, clean.titles).tables
    model = made.files and SegmentModel.model_validate_json(made.files[MODEL_FILE].stored_at.read_bytes())
    return Segmented(
        SegmentFindings.model_validate(made.findings),
        *(table.read().set_index("user_id").sort_index() for table in tables.values()),
        History(model=model or None, earlier=tables["segments"].parts, since=clean.findings.last_click),
    )


def dealt(log, seed=0):
    return log.assign(user_id=np.random.default_rng(seed).permutation(log["user_id"]))
