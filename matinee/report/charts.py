"""Charts, drawn by pygal as SVG with no script or style of its own: `templates/charts.css` gives them their look.

Legends and titles are HTML beside the picture, so that they wrap on a phone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style

from matinee.report.wording import compact

# The width of a phone's column, so that text is at its full size there and only grows elsewhere.
WIDTH = 360
COLOURS = 8
_TEXT_SIZES = Style(label_font_size=11, major_label_font_size=11, title_font_size=10, value_font_size=0)


class Point(NamedTuple):
    """`label` is written on the point; `note` appears when the pointer rests on it."""

    x: float
    y: float
    radius: float = 3
    label: str = ""
    note: str = ""


@dataclass(frozen=True)
class Series:
    """`look` holds classes of `charts.css`. A series with no `name` is left out of the legend."""

    points: Sequence[Point]
    look: str
    name: str = ""
    line: bool = True
    dots: bool = True


@dataclass(frozen=True)
class Scale:
    """One axis. Without `ticks`, round numbers are chosen from the data. `upright` turns crowded x labels."""

    title: str
    ticks: Sequence[float] | None = None
    write: Callable[[float], str] = compact
    upright: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    svg: Markup
    legend: list[Series]


def colour(position: int) -> str:
    """The class of the palette's colour at this position, counted from 0."""
    return f"colour-{position % COLOURS}"


def segment_colour(segment: int) -> str:
    """A segment's colour follows its id, so it lasts from run to run. What is not a segment is grey."""
    return colour(segment - 1) if segment > 0 else "grey"


def spaced(ticks: Sequence[int], most: int = 12) -> list[int]:
    """Every tick, or every second or third, so that their labels fit."""
    return list(ticks[:: ceil(len(ticks) / most)])


def plot(title: str, series: Sequence[Series], x: Scale, y: Scale, height: int = 250) -> Chart:
    """Lines and dots on two numeric axes. Later series lie on top."""
    drawn = [one for one in series if one.points]
    graph = pygal.XY(
        width=WIDTH,
        height=height,
        margin=6,
        margin_top=12,
        margin_right=16,
        spacing=6,
        style=_TEXT_SIZES,
        css=(),
        js=(),
        no_prefix=True,
        show_legend=False,
        print_labels=True,
        truncate_label=-1,
        min_scale=3,
        max_scale=7,
        x_title=x.title,
        y_title=y.title,
        x_labels=x.ticks,
        x_label_rotation=90 if x.upright else 0,
        y_labels=y.ticks,
        x_value_formatter=x.write,
        value_formatter=y.write,
    )
    for one in drawn:
        graph.add(one.name, [_value(point) for point in one.points], stroke=one.line, show_dots=one.dots)
    return Chart(title, _inline(graph.render_tree(), title, drawn), [one for one in drawn if one.name])


def _value(point: Point) -> dict[str, Any]:
    value = {"value": (point.x, point.y), "node": {"r": round(point.radius, 1)}, "label": point.label}
    return value | {"tooltip": point.note} if point.note else value


def _inline(svg: Any, title: str, series: Sequence[Series]) -> Markup:
    """Keep the drawing alone: pygal also writes today's date, a script, and data for that script."""
    svg[:] = svg.findall("g")
    del svg.attrib["id"]
    svg.attrib.update({"class": "plot-area", "role": "img", "aria-label": title})
    looks = {f"series serie-{i} color-{i}": f"series {one.look}" for i, one in enumerate(series)}
    for group in list(svg.iter("g")):
        group[:] = [child for child in group if child.tag != "desc" and child.get("class") != "tooltip"]
        if look := looks.get(group.get("class")):
            group.set("class", look)
    # Safe to mark: the serialiser escapes every text and attribute.
    return Markup(etree.tostring(svg, encoding="unicode"))
