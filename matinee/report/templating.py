"""The templates, and the `Section` that each part of the report hands to the page."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from matinee.report.charts import segment_colour
from matinee.report.wording import FILTERS, shortened
from matinee.segments.portraits.words import feature_label

TEMPLATES = Environment(
    loader=PackageLoader("matinee.report"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=shortened,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(FILTERS, feature_label=feature_label, segment_colour=segment_colour)


@dataclass(frozen=True)
class Section:
    """`findings` are the list items that the section adds to the top of the page; `warnings` go above them all."""

    anchor: str
    title: str
    warnings: Markup
    findings: Markup
    body: Markup


def fill(name: str, **context: Any) -> Section:
    """The section in `templates/<name>.html`, which sets `title` and may set `warnings` and `findings`."""
    filled = TEMPLATES.get_template(f"{name}.html").make_module(context)
    exported = vars(filled)
    warnings, findings = (exported.get(part, Markup()) for part in ("warnings", "findings"))
    return Section(name, exported["title"], warnings, findings, Markup(filled))
