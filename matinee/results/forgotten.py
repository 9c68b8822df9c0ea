"""The viewers whom `matinee forget` keeps out. The list holds keyed hashes, so that it is no trace of them itself."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from pydantic import BaseModel, Field

from matinee.results.folder import ResultsFolder

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

FILE = "forgotten.json"


class Forgotten(BaseModel):
    key: str = Field(default_factory=lambda: secrets.token_urlsafe(12))
    hashes: list[int] = []

    @classmethod
    def of(cls, folder: ResultsFolder) -> Self | None:
        path = folder.path / FILE
        return cls.model_validate_json(path.read_bytes()) if path.exists() else None

    def including(self, user_ids: Sequence[str]) -> Self:
        import pandas as pd

        added = self._hashed(pd.Series(user_ids, dtype="str")).tolist()
        return self.model_copy(update={"hashes": sorted({*self.hashes, *added})})

    def among(self, user_ids: "pd.Series") -> "np.ndarray":
        """Which of these ids, as they were read or as they were cleaned, are forgotten."""
        import numpy as np

        return np.isin(self._hashed(user_ids), np.array(self.hashes, np.uint64))

    def _hashed(self, user_ids: "pd.Series") -> "np.ndarray":
        import pandas as pd

        from matinee.reading.text import tidy

        codes, distinct = pd.factorize(tidy(user_ids.astype("str")).fillna(""))
        return pd.util.hash_array(distinct.to_numpy(dtype=object), hash_key=self.key, categorize=False)[codes]
