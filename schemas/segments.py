"""Viewers' features, their places on the FAMD axes, and their segments."""

from schemas.columns import column, table
from schemas.log import KEY, USER_ID, VIEWER

OPTIONAL = {"nullable": True, "required": False}
AXES = {r"famd_\d+": column("float64", "The viewer's place on one FAMD axis.", regex=True)}
SEGMENT = column("int32", "The segment's id, from 1; 0 for a viewer whom DBSCAN leaves unsegmented.", least=0)
NAME = column("str", "The segment's name.")

FEATURES = table(
    "features",
    "Per shard: each viewer's habits, before imputation. A feature that the log cannot give is absent.",
    viewer=VIEWER,
    most_active_time_day=column("str", "Morning, Afternoon or Night, by time watched.", required=False),
    most_active_daytime=column("str", "Daytime or Nighttime, by time watched.", required=False),
    most_active_time_week=column("str", "Weekday or Weekend, by time watched."),
    most_active_season=column("str", "Winter, Spring, Summer or Autumn, by time watched."),
    favourite_genre=column("str", "The genre watched longest.", **OPTIONAL),
    genre_diversity=column("float64", "The viewer's share of the log's genres.", least=0, most=1, **OPTIONAL),
    is_old_movie_lover=column("boolean", "Whether old titles were watched longer than new ones.", **OPTIONAL),
    total_time_spent=column("float64", "Seconds watched.", least=0, **OPTIONAL),
    avg_click_duration=column("float64", "Mean seconds per click.", least=0, **OPTIONAL),
    avg_time_per_day=column("float64", "Seconds per active day.", least=0, **OPTIONAL),
    mean_duration_peak_hour=column("float64", "Mean seconds per click in the peak hours.", least=0, **OPTIONAL),
    ft_probability=column("float64", "The share of clicks that were followed through.", least=0, most=1, **OPTIONAL),
    most_common_click_length=column("str", "Short, Medium or Long, by count.", **OPTIONAL),
    consistency_ratio=column("float64", "The share of the log's days on which the viewer clicked.", least=0, most=1),
    avg_click_per_movie=column("float64", "Clicks per distinct title.", least=1),
)
HABITS = table(
    "habits", "Per shard: the features over a window that ends at the viewer's last click.",
    **FEATURES.columns | {"most_active_season": column("str", "Only where the window is the whole log.", **OPTIONAL)},
)  # fmt: skip
POINTS = table("points", "Per shard: each viewer's place on the FAMD axes.", viewer=VIEWER, key=KEY, **AXES)
SEGMENTS = table(
    "segments",
    "Per shard: each viewer's segment; no rows when the log has no segments.",
    viewer=VIEWER,
    segment=SEGMENT,
    name=NAME,
    **AXES,
    lapsed=column("bool", "Whether the viewer has not clicked for a long time."),
)
EARLIER_SEGMENTS = table(
    "earlier_segments", "Per shard: the segments of the last run on different input.",
    user_id=USER_ID, segment=SEGMENT, name=NAME,
)  # fmt: skip
SEGMENT_MOVES = table(
    "segment_moves", "Per shard: the viewers whose segment has changed since the last run on different input.",
    viewer=VIEWER, from_segment=SEGMENT, from_name=NAME, to_segment=SEGMENT, to_name=NAME,
)  # fmt: skip
