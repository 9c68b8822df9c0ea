"""How ratings are predicted. Ratings are standardised first, so no setting depends on their scale."""

from pydantic import Field

from matinee.settings import Section


class RatingSettings(Section):
    later_share: float = Field(default=0.2, gt=0, lt=1)
    """The share of the ratings, the latest, on which the models are compared."""
    sample_ratings: int = Field(default=1_000_000, ge=1_000)
    """About this many ratings, of a sample of viewers, compare the models and fit the titles' factors and rules."""
    offset_damping: float = Field(default=3, gt=0)
    """A viewer's or title's offset is pulled to zero as if by this many average ratings."""
    factors: int = Field(default=48, ge=1, le=256)
    """Factors for each viewer and title in matrix factorisation."""
    epochs: int = Field(default=40, ge=1)
    """Passes of stochastic gradient descent over the ratings."""
    learning_rate: float = Field(default=0.02, gt=0, le=0.05)
    """The size of a step of gradient descent."""
    regularisation: float = Field(default=0.1, gt=0, le=1)
    """The penalty on the factors' squares, for each rating."""
    rule_triggers: int = Field(default=50, ge=1, le=500)
    """How many of a viewer's ratings, the latest, can trigger a rating rule."""
    rule_support: int = Field(default=2, ge=1)
    """The fewest viewers that a rating rule rests on."""
    rule_damping: float = Field(default=50, gt=0)
    """What the rules add to the baseline is pulled to zero as if by a rule with this much support."""
