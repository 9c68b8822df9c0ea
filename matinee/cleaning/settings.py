"""How rows become clean clicks."""

from pydantic import Field

from matinee.settings import Section


class CleaningSettings(Section):
    negative_duration_is_seen: bool = True
    """A row with a negative duration is rejected, but its title is not offered to that viewer."""
    split_remakes: bool = True
    """Films that share a name and differ in release year stay apart, as `Hamlet (1996)`."""
    reject_repeats: bool = True
    """A row that repeats another's viewer, title, time and duration is rejected."""
    longest_duration_seconds: float = Field(default=14_400, ge=0)
    """A longer duration counts as this; 0 for no limit. In click logs a duration is the gap to the next click."""
