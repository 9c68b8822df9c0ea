"""Numbers and categories onto a few axes, by factor analysis of mixed data or by principal components."""

from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from matinee.segments.coding import Coded, code
from matinee.segments.fitting import Axis, Loading
from matinee.segments.projection import Projection, axis_names
from matinee.settings import Section

NEGLIGIBLE = 1e-9
MOST_AXES = 20


class FamdSettings(Section):
    """How the features become the axes on which viewers are clustered."""

    method: Literal["famd", "pca"] = "famd"
    """famd, or pca: principal components of the standardised numbers and one standardised column per category."""
    components: Annotated[int, Field(ge=1, le=MOST_AXES)] | Literal["auto"] = 2
    """How many axes to keep. With auto, those that hold more variance than in shuffled features, and at least 2."""
    clip_quantile: float = Field(default=0.99, gt=0.5, le=1)
    """Numbers are clipped at this quantile, so that one heavy account is not a segment; 1 clips nothing."""
    rare_share: float = Field(default=0.01, ge=0, lt=0.5)
    """Categories with a smaller share of viewers are folded into one; 0 folds nothing."""
    sample_size: int = Field(default=50_000, ge=100)
    """The axes are fitted on a seeded sample of at most this many viewers; every viewer is then placed."""

    @field_validator("components", mode="wrap")
    @classmethod
    def _one_message(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        try:
            return check(value)
        except ValidationError:
            raise ValueError(f"it must be auto, or a whole number from 1 to {MOST_AXES}") from None


def fit_projection(features: pd.DataFrame, settings: FamdSettings, seed: int = 0) -> Projection:
    coded = code(features, settings.clip_quantile, settings.rare_share)
    count = _axes_above_chance(coded, settings, seed) if settings.components == "auto" else settings.components
    model = _fit(coded, settings.method, count)
    weights = _weights(model.column_coordinates_.loc[_column_names(coded)].to_numpy(), model.eigenvalues_)
    spread = coded.table.std(ddof=0).to_numpy()
    scale = spread.copy()
    if settings.method == "famd":
        # FAMD codes a category with share p as (indicator - p) / sqrt(p).
        scale[coded.is_category] = np.sqrt(coded.table.mean()[coded.is_category])
    varies = coded.ranges > 0
    correlations = (weights * np.sqrt(model.eigenvalues_))[varies] * (scale[varies] / spread[varies])[:, None]
    shares = model.eigenvalues_ / max(model.total_inertia_, NEGLIGIBLE)
    axes = [
        Axis(name=name, variance_share=share, loadings=_loadings(coded.table.columns[varies], column))
        for name, share, column in zip(axis_names(count), shares, correlations.T, strict=True)
    ]
    slopes = weights / np.where(varies, scale, np.inf)[:, None]
    return coded.projection(slopes, axes).model_copy(update={"method": settings.method})


def _fit(coded: Coded, method: str, count: int) -> Any:
    import prince

    if method == "pca":
        # prince's own scaling can give a constant column a negative variance.
        table = coded.table.set_axis(_column_names(coded), axis="columns")
        standard = (table - table.mean()) / np.where(coded.ranges > 0, table.std(ddof=0), np.inf)
        return prince.PCA(n_components=count, engine="scipy", rescale_with_std=False).fit(standard)
    model = prince.FAMD(n_components=count, engine="scipy", categorical_columns=list(coded.categories))
    return model.fit(coded.numbers.join(coded.categories))


def _column_names(coded: Coded) -> list[str]:
    """As prince names them."""
    return [f"{name}_{category}" if name in coded.categories else name for name, category in coded.table.columns]


def _axes_above_chance(coded: Coded, settings: FamdSettings, seed: int) -> int:
    """Horn's parallel analysis: shuffling each feature alone leaves the variance that chance gives an axis."""
    rng, features = np.random.default_rng(seed), coded.numbers.join(coded.categories)
    shuffled = pd.DataFrame({name: values.array[rng.permutation(len(values))] for name, values in features.items()})
    real, chance = (_fit(one, settings.method, MOST_AXES).eigenvalues_ for one in (coded, code(shuffled, 1, 0)))
    return max(2, int(np.cumprod(real > chance + NEGLIGIBLE).sum()))


def _weights(column_coordinates: np.ndarray, eigenvalues: np.ndarray) -> np.ndarray:
    """The unit axes, each turned so that it rises with its weights; an axis with no variance is all zeros."""
    weights = column_coordinates / np.sqrt(np.where(eigenvalues > NEGLIGIBLE, eigenvalues, np.inf))
    return weights * np.where((weights**3).sum(axis=0) < 0, -1, 1)


def _loadings(columns: pd.Index, correlations: np.ndarray) -> list[Loading]:
    found = [
        Loading(feature=feature, category=category or None, correlation=correlation)
        for (feature, category), correlation in zip(columns, correlations, strict=True)
    ]
    return sorted(found, key=lambda loading: -abs(loading.correlation))
