"""Which titles may be offered."""

from pathlib import Path

from matinee.settings import Section


class CatalogueSettings(Section):
    available: Path | None = None
    """A file of titles or movie ids, one a line. Only these are recommended."""
    excluded: Path | None = None
    """A file of titles or movie ids, one a line. These are never recommended, even if available."""
