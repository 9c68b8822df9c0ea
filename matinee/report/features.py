"""What the report calls each viewer feature."""

from matinee.report.wording import plain

_LABELS = {
    "favourite_genre": "Favourite genre",
    "avg_click_duration": "Average time per play",
    "most_active_time_day": "Time of day",
    "is_old_movie_lover": "Prefers older titles",
    "avg_time_per_day": "Time per active day",
    "most_active_time_week": "Part of the week",
    "most_active_season": "Season",
    "genre_diversity": "Range of genres",
    "ft_probability": "Follow-through",
    "most_common_click_length": "Usual play length",
    "mean_duration_peak_hour": "Time per evening play",
    "most_active_daytime": "Day or night",
    "total_time_spent": "Total time watched",
    "consistency_ratio": "Share of days active",
    "avg_click_per_movie": "Plays per title",
}


def feature_label(feature: str) -> str:
    return _LABELS.get(feature, plain(feature))
