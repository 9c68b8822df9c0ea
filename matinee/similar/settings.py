"""The settings of the search for similar viewers."""

from typing import Self

from pydantic import Field, model_validator

from matinee.settings import Section


class NeighbourSettings(Section):
    """How a viewer's neighbours are chosen from those who share a bucket."""

    count: int = Field(default=2, ge=1)
    """How many neighbours a viewer gets."""
    prefer_higher_jaccard: bool = True
    """Among those who share as many buckets, prefer the higher exact Jaccard."""
    prefer_more_to_offer: bool = True
    """Among those still tied, prefer whoever has titles in common with the viewer, and titles new to them."""
    candidates: int = Field(default=8, ge=1)
    """How many of the nearest viewers are compared by what they have to offer. Never fewer than `count`."""
    search_limit: int = Field(default=5_000, ge=1)
    """The most bucket entries that one search reads. It bounds the time that a crowded bucket can take."""

    @property
    def places(self) -> int:
        """The length of a shortlist. One place is spare, since a viewer can be on their own set's shortlist."""
        return (max(self.candidates, self.count) if self.prefer_more_to_offer else self.count) + 1


class SimilarSettings(Section):
    """Similar viewers, found by MinHash and locality-sensitive hashing (LSH)."""

    top_titles: int = Field(default=10, ge=1)
    """How many of a viewer's most clicked titles describe them."""
    hashes: int = Field(default=100, ge=1)
    """How many MinHash functions make a signature."""
    bands: int = Field(default=20, ge=1)
    """How many bands a signature is cut into. It must divide `hashes`. More bands find less alike viewers."""
    curve_sample: int = Field(default=1_500, ge=2, le=5_000)
    """How many distinct sets are compared, each with every other, for the report's measured curve."""
    neighbours: NeighbourSettings = NeighbourSettings()
    """How neighbours are chosen."""
    list_length: int = Field(default=5, ge=1)
    """The most titles that a viewer gets from their neighbours."""
    skip_seen: bool = True
    """Never list a title that the viewer has clicked."""

    @model_validator(mode="after")
    def bands_divide_hashes(self) -> Self:
        if self.hashes % self.bands:
            raise ValueError(f"bands ({self.bands}) must divide hashes ({self.hashes})")
        return self
