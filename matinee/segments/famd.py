"""Factor analysis of mixed data: numbers and categories onto a few axes."""

import numpy as np
import pandas as pd
from pydantic import Field

from matinee.segments.fitting import Axis, Loading
from matinee.segments.projection import CategoryTerm, NumberTerm, Projection, axis_names
from matinee.settings import Section

OTHER = "(other)"
NEGLIGIBLE = 1e-9


class FamdSettings(Section):
    """How the features become the axes on which viewers are clustered."""

    components: int = Field(default=2, ge=1, le=20)
    """How many axes to keep."""
    clip_quantile: float = Field(default=0.99, gt=0.5, le=1)
    """Numbers are clipped at this quantile, so that one heavy account is not a segment; 1 clips nothing."""
    rare_share: float = Field(default=0.01, ge=0, lt=0.5)
    """Categories with a smaller share of viewers are folded into one; 0 folds nothing."""
    sample_size: int = Field(default=50_000, ge=100)
    """The axes are fitted on a seeded sample of at most this many viewers; every viewer is then placed."""


def fit_projection(features: pd.DataFrame, settings: FamdSettings) -> Projection:
    """Float columns are numbers and the rest are categories. A column with no value at all is not used."""
    import prince

    features = features.dropna(axis="columns", how="all")
    numbers, categories = features.select_dtypes("float"), features.select_dtypes(exclude="float").astype("str")
    means, modes = numbers.mean(), categories.mode().iloc[0]
    numbers = numbers.fillna(means)
    # Interpolating would let the one outlier of a small log set its own cap.
    caps = numbers.quantile(settings.clip_quantile, interpolation="lower")
    folded = {name: _fold(values.fillna(modes[name]), settings.rare_share) for name, values in categories.items()}
    model = prince.FAMD(n_components=settings.components, engine="scipy", categorical_columns=list(folded))
    model.fit(numbers.clip(upper=caps, axis="columns").assign(**folded))

    weights = _weights(model.column_coordinates_, model.eigenvalues_)
    shares = {name: values.value_counts(normalize=True).sort_index() for name, values in folded.items()}
    number_terms = [
        NumberTerm(
            feature=name,
            fill=means[name],
            cap=caps[name] if settings.clip_quantile < 1 else None,
            mean=mean,
            slope=list(weights.loc[name] / scale),
        )
        for name, mean, scale in zip(numbers, model.num_scaler_.mean_, model.num_scaler_.scale_, strict=True)
    ]
    loadings = weights * np.sqrt(model.eigenvalues_)
    variance_shares = model.eigenvalues_ / max(model.total_inertia_, NEGLIGIBLE)
    return Projection(
        numbers=number_terms,
        categories=[_category_term(name, modes[name], shares[name], weights) for name in folded],
        axes=[
            Axis(name=name, variance_share=share, loadings=_loadings(loadings[axis], list(numbers), shares))
            for axis, (name, share) in enumerate(zip(axis_names(settings.components), variance_shares, strict=True))
        ],
    )


def _fold(values: pd.Series, rare_share: float) -> pd.Series:
    """Rare categories that are rare even together join the commonest, as FAMD weighs a category by its rarity."""
    shares = values.value_counts(normalize=True).sort_index()
    rare = shares[shares < rare_share]
    return values.mask(values.isin(rare.index), OTHER if rare.sum() >= rare_share else shares.idxmax())


def _weights(column_coordinates: pd.DataFrame, eigenvalues: np.ndarray) -> pd.DataFrame:
    """The unit axes, each turned so that it rises with its weights; an axis with no variance is all zeros."""
    weights = column_coordinates / np.sqrt(np.where(eigenvalues > NEGLIGIBLE, eigenvalues, np.inf))
    return weights * np.where((weights**3).sum() < 0, -1, 1)


def _category_term(feature: str, fill: str, shares: pd.Series, weights: pd.DataFrame) -> CategoryTerm:
    # FAMD codes a category with share p as (indicator - p) / sqrt(p).
    root = np.sqrt(shares.to_numpy())[:, None]
    rows = weights.loc[[f"{feature}_{category}" for category in shares.index]].to_numpy()
    shifts = dict(zip(shares.index, (rows / root - (rows * root).sum(axis=0)).tolist(), strict=True))
    other = shifts[OTHER if OTHER in shifts else shares.idxmax()]
    return CategoryTerm(feature=feature, fill=fill, shifts=shifts, other=other)


def _loadings(column: pd.Series, numbers: list[str], shares: dict[str, pd.Series]) -> list[Loading]:
    found = [Loading(feature=name, category=None, correlation=column[name]) for name in numbers]
    found += [
        Loading(feature=name, category=category, correlation=column[f"{name}_{category}"] / np.sqrt(1 - share))
        for name in shares
        for category, share in shares[name].items()
        if share < 1
    ]
    return sorted(found, key=lambda loading: -abs(loading.correlation))
