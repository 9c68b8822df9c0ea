"""The RMSE of each rating model, on a random split and on the later period: `python bench/ratings.py ratings.csv`."""

import argparse

import numpy as np
import pandas as pd

from flows.inline import inline
from flows.reading import read_log
from matinee.ratings import sampling
from matinee.ratings.comparison import errors
from matinee.ratings.history import split_in_time, standing
from schemas.settings import Settings
from schemas.settings_file import load_settings
from tasks.sources import find_sources

HELD_SHARE = 0.2


def read_ratings(path: str, settings: Settings) -> tuple[pd.DataFrame, int]:
    """The ratings, read and cleaned as a run does it, and the number of titles."""
    with inline() as work:
        log = read_log(*find_sources([path], None), settings).clean
        if "rating" in log.findings.missing_columns:
            raise SystemExit(f"{path} has no ratings.")

        def everyone(clicks: pd.DataFrame, viewers: pd.DataFrame) -> pd.DataFrame:
            return sampling.draw(clicks, viewers, settings.ratings.sample_ratings, share=1, seed=settings.seed)

        return sampling.merge(work.gather(everyone, log.clicks, log.viewers)), log.titles.rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting, such as seed=1")
    arguments = parser.parse_args()
    settings = load_settings(None, arguments.set)
    ratings, titles = read_ratings(arguments.log, settings)
    current = standing(ratings)
    held = np.random.default_rng(settings.seed).permutation(len(current)) < HELD_SHARE * len(current)
    splits = {
        "random 80/20": (current[~held], current[held]),
        "later period": split_in_time(ratings, settings.ratings.later_share),
    }
    rmse = {name: errors(*split, titles, settings.ratings, settings.seed) for name, split in splits.items()}
    print(pd.DataFrame(rmse).T.to_string(float_format="{:.4f}".format))


if __name__ == "__main__":
    main()
