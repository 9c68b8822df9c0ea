"""The `famd` step."""

from functools import partial

import pandas as pd

from matinee.segments.famd import FamdSettings, fit_projection
from matinee.segments.projection import Projection
from schemas.segments import POINTS
from tasks.segments.sampling import sample_habits
from tasks.step import step
from tasks.stored import Outcome, Table
from tasks.work import Work


class Space(Outcome):
    points: Table
    projection: Projection
    left_out: dict[str, str]


@step
def famd(work: Work, features: Table, viewers: Table, settings: FamdSettings, seed: int) -> Space:
    keys = viewers.only("key")
    sample = sample_habits(work, settings.sample_size, seed, features, keys)
    projection = fit_projection(sample, settings, seed)
    return Space(
        points=work.map(partial(_place, projection), features, keys, into=POINTS),
        projection=projection,
        left_out=dict.fromkeys(sample.columns[sample.isna().all()], "No viewer that was looked at has a value for it."),
    )


def _place(projection: Projection, features: pd.DataFrame, keys: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([features["viewer"], keys, projection.place(features)], axis="columns")
