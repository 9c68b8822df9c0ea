"""What each viewer feature is called, and the unit that it is read in."""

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
_SHARES = ("genre_diversity", "ft_probability", "consistency_ratio")
_SECONDS = ("avg_click_duration", "avg_time_per_day", "mean_duration_peak_hour", "total_time_spent")


def feature_label(feature: str) -> str:
    return _LABELS.get(feature, feature.replace("_", " "))


def rounded(feature: str, value: float) -> tuple[float, str]:
    """The value to two figures of the unit that suits it: as a number in the feature's own unit, and in words."""
    times, per, unit = _unit(feature, value)
    shown = float(f"{value * per / times:.2g}")
    return shown * times / per, f"{shown:,.10g}{unit.removesuffix('s') if shown == 1 else unit}"


def _unit(feature: str, value: float) -> tuple[int, int, str]:
    if feature in _SHARES:
        return 1, 100, "%"
    if feature not in _SECONDS:
        return 1, 1, ""
    return (3600, 1, " hours") if value >= 6000 else (60, 1, " minutes") if value >= 60 else (1, 1, " seconds")
