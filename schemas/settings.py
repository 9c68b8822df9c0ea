"""The settings file."""

from pydantic import Field

from matinee.cleaning.settings import CleaningSettings
from matinee.publishing.settings import PublishSettings
from matinee.ratings.settings import RatingSettings
from matinee.reading.file_settings import FileSettings
from matinee.reading.settings import ColumnSettings, ValueSettings
from matinee.recommending.offerable import CatalogueSettings
from matinee.recommending.settings import BacktestSettings, ListSettings, RankerSettings
from matinee.segments.famd import FamdSettings
from matinee.segments.features import FeatureSettings
from matinee.segments.habits import HabitSettings
from matinee.segments.reconcile import ReconcileSettings
from matinee.segments.select_k import SegmentSettings
from matinee.settings import Section
from matinee.similar.settings import SimilarSettings
from matinee.titles.settings import TitleSettings
from schemas.cluster import ClusterSettings


class Settings(Section):
    seed: int = Field(default=0, ge=0, lt=2**31)
    """Seeds every random choice."""
    files: FileSettings = FileSettings()
    columns: ColumnSettings = ColumnSettings()
    values: ValueSettings = ValueSettings()
    cleaning: CleaningSettings = CleaningSettings()
    catalogue: CatalogueSettings = CatalogueSettings()
    similar: SimilarSettings = SimilarSettings()
    lists: ListSettings = ListSettings()
    ranker: RankerSettings = RankerSettings()
    backtest: BacktestSettings = BacktestSettings()
    titles: TitleSettings = TitleSettings()
    ratings: RatingSettings = RatingSettings()
    features: FeatureSettings = FeatureSettings()
    habits: HabitSettings = HabitSettings()
    famd: FamdSettings = FamdSettings()
    segments: SegmentSettings = SegmentSettings()
    reconcile: ReconcileSettings = ReconcileSettings()
    publish: PublishSettings = PublishSettings()
    cluster: ClusterSettings = ClusterSettings()
