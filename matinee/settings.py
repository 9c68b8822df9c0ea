"""What every settings class has in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """One table of the settings file. A field's docstring is its help text."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)
