"""The map of the audience as counts in cells, so that it names nobody and does not grow with the log."""

import numpy as np
import pandas as pd

from matinee.segments.portraits.findings import MapCell, SegmentMap
from matinee.segments.projection import coordinates

CELLS_ACROSS = 40


def cell_size(sample: np.ndarray) -> np.ndarray:
    extent = np.ptp(_plane(sample), axis=0)
    return np.where(extent > 0, extent, 1) / CELLS_ACROSS


def count_cells(assigned: pd.DataFrame, size: np.ndarray) -> pd.Series:
    column, row = np.rint(_plane(coordinates(assigned)) / size).astype(np.int64).T
    return pd.DataFrame({"segment": assigned["segment"].to_numpy(), "column": column, "row": row}).value_counts()


def add_cells(shards: list[pd.Series], size: np.ndarray) -> SegmentMap:
    width, height = size
    counts = pd.concat(shards).groupby(level=["segment", "column", "row"]).sum()
    cells = [
        MapCell(segment=segment, x=column * width, y=row * height, viewers=viewers)
        for (segment, column, row), viewers in counts.items()
    ]
    return SegmentMap(cell_width=width, cell_height=height, cells=cells)


def _plane(points: np.ndarray) -> np.ndarray:
    return np.pad(points, ((0, 0), (0, 1)))[:, :2]
