"""How titles are compared and described."""

from pydantic import Field

from matinee.settings import Section


class RuleSettings(Section):
    least_support: float = Field(default=0.0001, gt=0, le=1)
    """The share of viewers who must have watched all the titles of a rule."""
    least_viewers: int = Field(default=5, ge=1)
    """The number of viewers who must have, however small the log."""
    least_confidence: float = Field(default=0.05, ge=0, le=1)
    """Of those who watched the antecedent, the share who must have watched the consequent."""
    least_lift: float = Field(default=1.2, ge=0)
    """How many times the consequent's share of all viewers that confidence must be."""
    longest_antecedent: int = Field(default=2, ge=1, le=2)
    """The most titles on the left of a rule."""
    pair_antecedents: int = Field(default=1000, ge=1)
    """Only this many pairs of titles, those with most viewers, are tried on the left of a rule."""
    per_antecedent: int = Field(default=20, ge=1)
    """Rules kept for each antecedent: those whose confidence is furthest above the consequent's share of viewers."""
    longest_history: int = Field(default=500, ge=2)
    """A viewer with more titles than this, such as a crawler, is left out of the rules."""


class SimilarTitleSettings(Section):
    length: int = Field(default=10, ge=1, le=100)
    """Similar titles listed for each title."""
    content_weight: float = Field(default=0.02, gt=0)
    """What identical genres and words are worth, beside the Jaccard similarity of two titles' audiences."""


class CoWatchSettings(Section):
    stretch: int = Field(default=20, ge=2)
    """A long history is cut into stretches of this many titles, and only titles in one stretch are linked."""
    shrinkage_viewers: float = Field(default=50, ge=0)
    """Added to the viewers of either title when they are compared, so that a link of few viewers is weak."""
    least_viewers: int = Field(default=2, ge=1)
    """The shared viewers that a link needs. At 1, a list of similar titles can be one person's history."""
    sample_clicks: int = Field(default=5_000_000, ge=1)
    """In a larger log, links are counted from a sample of viewers who have about this many clicks."""


class CentralitySettings(Section):
    links: int = Field(default=5, ge=1)
    """The graph keeps this many of each title's strongest links."""
    pivots: int = Field(default=128, ge=1)
    """In a part of the graph with more titles, closeness and betweenness are estimated from this many."""


class TitleSettings(Section):
    trend_days: float = Field(default=7, gt=0, le=3650)
    """A title's trend compares this many days, up to the last click, with as many before."""
    co_watch: CoWatchSettings = CoWatchSettings()
    similar: SimilarTitleSettings = SimilarTitleSettings()
    rules: RuleSettings = RuleSettings()
    centrality: CentralitySettings = CentralitySettings()

    @property
    def links_needed(self) -> int:
        """For each title: enough for the graph, and to leave content a choice among the similar titles."""
        return max(3 * self.similar.length, self.centrality.links)
