"""A finger drawing is stored as strokes, never as an image file, so it can hold nothing else.

A stroke is `{"color": INDEX, "points": [x, y, x, y, ...]}` on a sheet of WIDTH by HEIGHT.
"""

from typing import Any, TypedDict

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

WIDTH, HEIGHT = 800, 500
PEN_WIDTH = 8
COLORS = ("#22303a", "#b8402f", "#e08a12", "#3d7a2a", "#1d68a8", "#7c45a8")
MAX_POINTS = 12_000


class Stroke(TypedDict):
    color: int
    points: list[int]


def is_drawing(value: Any) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(_is_stroke(stroke) for stroke in value)
        and sum(len(stroke["points"]) for stroke in value) <= 2 * MAX_POINTS
    )


def _is_stroke(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys() != {"color", "points"}:
        return False
    color, points = value["color"], value["points"]
    return (
        type(color) is int
        and 0 <= color < len(COLORS)
        and isinstance(points, list)
        and len(points) >= 2
        and len(points) % 2 == 0
        and all(type(number) is int and 0 <= number <= WIDTH for number in points)
    )


def as_svg(strokes: list[Stroke]) -> SafeString:
    # The first point is given twice, so that a single tap leaves a dot.
    lines = format_html_join(
        "",
        '<polyline stroke="{}" points="{}"/>',
        (
            (COLORS[stroke["color"]], " ".join(map(str, stroke["points"][:2] + stroke["points"])))
            for stroke in strokes
        ),
    )
    return format_html(
        '<svg class="drawing" role="img" aria-label="The child’s drawing" viewBox="0 0 {} {}" '
        'fill="none" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round">{}</svg>',
        WIDTH,
        HEIGHT,
        PEN_WIDTH,
        lines,
    )
