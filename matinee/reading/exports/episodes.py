"""The series in a Netflix title such as `Show: Season 1: Name (Episode 2)`, in the account's language."""

import pandas as pd

_SEASON = (
    "Season|Series|Part|Volume|Vol\\.|Book|Collection|Staffel|Teil|Buch|Ausgabe|Temporada|Parte|Volumen|Libro|Livro|"
    "Colección|Coleção|Saison|Partie|Livre|Stagione|Seizoen|Deel|Säsong|Sesong|Sæson|Del|Kausi|Osa|Sezon|Część|"
    "Sezonul|Сезон|シーズン|시즌"
)
_ONLY_SEASON = (
    "Limited Series|Mini-?s[eé]ries?|Serie limitada|Série limitée|Miniserial|Minisarja|Mini Dizi|リミテッドシリーズ"
)
_EPISODE = "[EÉ]pisode|Epis[oó]dio|Capítulo|Folge|Aflevering|Avsnitt|Afsnit|Jakso|Odcinek|Bölüm"
_ORDINAL_SEASON = r"\d+(?:\.|ª|st|nd|rd|th)? (?:Season|Staffel|Temporada|Sezon|Kısım|évad|řada)"
_COLON = r"\s?:\s"

# The first that matches decides. A season counts only with an episode after it: `Dune: Part 2` is a film.
_PATTERNS = (
    rf"^(.+?){_COLON}(?:(?:{_SEASON})\s?\d+[^:]*|{_ORDINAL_SEASON}|{_ONLY_SEASON}){_COLON}.",
    rf"^(.+?){_COLON}\1(?: \d+)?{_COLON}.",
    rf"^(.+?){_COLON}.*\((?:{_EPISODE})\s\d+\)$",
    rf"^(.+?){_COLON}(?:{_EPISODE})\s\d+$",
)
_LONGEST_TITLE = 500


def series_of(titles: pd.Series) -> pd.Series:
    """Missing for a film."""
    titles = titles.str.strip().str.slice(stop=_LONGEST_TITLE)
    series = pd.Series(index=titles.index, dtype="str")
    for pattern in _PATTERNS:
        series = series.fillna(titles[series.isna()].str.extract(f"(?i){pattern}", expand=False))
    return series
