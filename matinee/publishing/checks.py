"""A run's summary, set against the live run's."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

Summary = dict[str, Any]
MOSTLY = 0.5


class LogFile(BaseModel):
    name: str
    read: int
    rejected: int
    """Rows that are invalid. Repeats are not, so an export that overlaps another is as good as any."""
    forgotten: int = 0

    def is_mostly_rejected(self, allowed_share: float) -> bool:
        return self.rejected > max(MOSTLY, allowed_share) * self.read


def shrinkage(run: Summary, live: Summary | None, most_share: float) -> list[str]:
    if live is None:
        return []
    erased = {what: max(0, count - live["forgotten"][what]) for what, count in run["forgotten"].items()}
    sizes = {
        "clicks": (run["rows"]["kept"], live["rows"]["kept"] - erased["rows"]),
        "viewers": (run["viewers"], live["viewers"] - erased["ids"]),
    }
    lost = [
        f"{now:,} {what} against {before:,} ({1 - now / before:.0%} fewer)"
        for what, (now, before) in sizes.items()
        if before - now > most_share * before
    ]
    return [f"The log has shrunk since the live run: {', and '.join(lost)}."] if lost else []


def bad_new_files(run: Summary, live: Summary | None, files: list[LogFile]) -> list[str]:
    accepted = {source["sha256"] for source in live["inputs"]} if live else set()
    new = {source["name"] for source in run["inputs"] if source["sha256"] not in accepted}
    return [
        f"The new file {file.name} is mostly rejected: {file.rejected:,} of {file.read:,} rows."
        for file in files
        if file.name in new and file.is_mostly_rejected(run["settings"]["values"]["most_rejected_share"])
    ]


def last_growth(run: Summary, live: Summary | None, now: datetime) -> datetime:
    """When a run last brought a later click, or more clicks, than the run before it."""
    if live is None or run["simulated"]:
        return now
    later = datetime.fromisoformat(run["last_click"]) > datetime.fromisoformat(live["last_click"])
    if later or run["rows"]["kept"] > live["rows"]["kept"]:
        return now
    return datetime.fromisoformat(live.get("grown_at") or live["published_at"])


def staleness(run: Summary, grown_at: datetime, now: datetime, stale_hours: float) -> list[str]:
    if (now - grown_at) / timedelta(hours=1) <= stale_hours:
        return []
    since, last = f"{grown_at:%Y-%m-%d %H:%M} UTC", datetime.fromisoformat(run["last_click"])
    return [f"The log has stopped growing: nothing new since the run of {since}, and no click after {last:%Y-%m-%d}."]
