"""How the API's list for a new viewer does against trending: `new_viewers.py DIR PAST.csv NEXT.csv`.

DIR holds a run on PAST.csv, and NEXT.csv the clicks that followed. Both have user_id, title and an ISO datetime. Each
returning viewer's history is sent as a new viewer's would be.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from matinee.backtest.metrics import case_scores
from matinee.serving.lists import for_newcomer, trending
from matinee.serving.loaded import LoadedRun
from matinee.serving.models import MOST_NAMES, Filters, Watched


def ndcg(run: LoadedRun, past: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
    histories = past.sort_values(["datetime", "title"], ascending=False).groupby("user_id")["title"].unique()
    new = later[later["user_id"].isin(histories.index)].merge(past, "left", ["user_id", "title"], indicator=True)
    new = new[new["_merge"] == "left_only"]
    case, viewers = pd.factorize(new["user_id"])
    numbers = {title: item for item, title in enumerate(dict.fromkeys([*run.catalogue.titles, *new["title"]]))}
    wanted = pd.DataFrame({"case": case, "item": new["title"].map(numbers).to_numpy()})
    sent = [list(histories[viewer][:MOST_NAMES]) for viewer in viewers]
    answers = {
        "trending": [trending(run, Filters(exclude=titles)) for titles in sent],
        "blend": [for_newcomer(run, Watched(titles=titles)) for titles in sent],
    }
    scores = {}
    for name, each in answers.items():
        lists = np.array([[numbers[offer["title"]] for offer in answer["recommendations"]] for answer in each])
        scores[name] = case_scores(lists, wanted)["ndcg"]
    return pd.DataFrame(scores)


if __name__ == "__main__":
    out, past, later = sys.argv[1:]
    run = LoadedRun(Path(out, "latest").resolve())
    scores = ndcg(run, pd.read_csv(past, dtype=str), pd.read_csv(later, dtype=str))
    gain = scores["blend"] - scores["trending"]
    print(
        f"{len(scores):,} lists. NDCG@10: trending {scores['trending'].mean():.4f}, blend {scores['blend'].mean():.4f}"
    )
    print(f"Gain {gain.mean():.4f} ± {1.96 * gain.sem():.4f} (95%)")
