"""Who the segments are, and whether they are real: a card for each."""

from matinee.report.portraits import shown_portraits
from matinee.report.templating import Section, fill
from matinee.report.wording import trait_value
from matinee.segments.findings import SegmentFindings
from matinee.segments.portraits.findings import Trait

_TRAITS_ON_CARD = 3
_LOOSE_KAPPA = 0.4
_NOTABLE_LAPSE = 0.1
# Features that say much the same: a card shows only the most telling of a kind.
_KINDS = {
    **dict.fromkeys(("most_active_time_day", "most_active_daytime"), "hour"),
    **dict.fromkeys(("avg_click_duration", "mean_duration_peak_hour", "avg_time_per_day"), "length"),
    **dict.fromkeys(("most_common_click_length", "ft_probability"), "length"),
}


def section(findings: SegmentFindings, has_durations: bool, smallest: int) -> Section:
    found = findings.segmentation
    if found is None or findings.portraits is None:
        return fill("no_segments", why=findings.why_none)
    portraits = shown_portraits(found.segments, findings.portraits.portraits, smallest)
    viewers = sum(segment.viewers for segment in found.segments) + found.unsegmented
    shown = [segment for segment in found.segments if segment.segment in portraits]
    return fill(
        "segments",
        found=found,
        portraits=portraits,
        telling={segment: _telling(portrait.traits) for segment, portrait in portraits.items()},
        viewers=viewers,
        shown=shown,
        heaviest=max(shown, key=lambda one: portraits[one.segment].watch_share, default=None),
        watching="watch time" if has_durations else "plays",
        agreement=findings.agreement,
        loose_kappa=_LOOSE_KAPPA,
        notable_lapse=_NOTABLE_LAPSE,
        smallest=smallest,
    )


def _telling(traits: list[Trait]) -> list[Trait]:
    kinds: dict[str, Trait] = {}
    for trait in traits:
        if trait_value(trait.value, trait) != trait_value(trait.overall, trait):
            kinds.setdefault(_KINDS.get(trait.feature, trait.feature), trait)
    return list(kinds.values())[:_TRAITS_ON_CARD]
