"""Every source, by the name that it has in the settings."""

from matinee.recommending.settings import SourceName
from matinee.recommending.sources.content import Content
from matinee.recommending.sources.factors import Factors
from matinee.recommending.sources.neighbours import Neighbours
from matinee.recommending.sources.rules import Rules
from matinee.recommending.sources.source import Source
from matinee.recommending.sources.walks import CoWatch, Sequence

SOURCES: dict[SourceName, type[Source]] = {
    "cowatch": CoWatch,
    "sequence": Sequence,
    "factors": Factors,
    "content": Content,
    "rules": Rules,
    "neighbours": Neighbours,
}
