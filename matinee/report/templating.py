"""The templates, and the `Section` that each part of the report hands to the page."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from matinee.report.charts import colour
from matinee.report.wording import FILTERS
from matinee.segments.portraits.words import feature_label

TEMPLATES = Environment(
    loader=PackageLoader("matinee.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(FILTERS, feature_label=feature_label, colour=colour)


@dataclass(frozen=True)
class Section:
    """`findings` are the list items that the section adds to the top of the page."""

    anchor: str
    title: str
    findings: Markup
    body: Markup


def fill(name: str, **context: Any) -> Section:
    """The section in `templates/<name>.html`, which sets `title` and may set `findings`."""
    filled = TEMPLATES.get_template(f"{name}.html").make_module(context)
    exported = vars(filled)
    return Section(name, exported["title"], exported.get("findings", Markup()), Markup(filled))
