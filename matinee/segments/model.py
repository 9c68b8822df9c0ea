"""The published model: plain data that gives any viewer a segment from their own clicks."""

from datetime import datetime
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel

from matinee.segments.clustering import Clustering
from matinee.segments.findings import UNSEGMENTED, UNSEGMENTED_NAME
from matinee.segments.habits import Yardstick
from matinee.segments.projection import Projection, coordinates

MODEL_FILE = "segment_model.json"


class SegmentModel(BaseModel):
    yardstick: Yardstick
    projection: Projection
    clustering: Clustering
    variant: str
    fitted_until: datetime
    recipe: dict[str, Any]
    """The settings of the fit that are not at their defaults."""
    explained: dict[str, float] = {}
    """The share of each feature's variance that lay between the segments when they were fitted."""
    ids: list[int] = []
    """The segment of each of the clustering's labels."""
    hallmarks: list[dict[str, str]] = []
    """For each label, the categories that most of its viewers were in."""
    names: dict[int, str] = {}
    own_names: dict[int, str] = {}
    """The user's, which take the place of `names`."""
    next_id: int = 1
    """No id is used twice, so that an old export can never mean a different segment."""

    @classmethod
    def published_in(cls, run: Path) -> Self | None:
        path = run / MODEL_FILE
        return cls.model_validate_json(path.read_bytes()) if path.is_file() else None

    def name_of(self, segment: int) -> str:
        return ({UNSEGMENTED: UNSEGMENTED_NAME} | self.names | self.own_names)[segment]

    def labels(self, habits: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
        """Each viewer's place on the axes, and the clustering's label."""
        points = self.projection.place(habits)
        return points, self.clustering.assign(habits, coordinates(points))

    def place(self, habits: pd.DataFrame) -> pd.DataFrame:
        """`segment`, `name` and the axes."""
        points, labels = self.labels(habits)
        ids = [*self.ids, UNSEGMENTED]
        names = pd.array([self.name_of(segment) for segment in ids], dtype="str")
        return pd.DataFrame(
            {"segment": np.array(ids, np.int32)[labels], "name": names.take(labels)}, index=habits.index
        ).join(points)
