"""Writing SVG. Text and attribute values are always escaped; only the children of `element` are taken as markup."""

import base64
import math
import re
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Value: TypeAlias = str | float | None

FONTS = "DejaVu Sans,Verdana,sans-serif"  # the first is bundled; Verdana has nearly its widths, for browsers

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def for_xml(text: str) -> str:
    """XML has no way to write some characters, and one of them makes a whole file unreadable."""
    return _NOT_XML.sub("\ufffd", text)


def _escaped(value: str | float) -> str:
    return escape(for_xml(value)) if isinstance(value, str) else number(value)


def element(tag: str, *children: str, **attributes: Value) -> str:
    """`stroke_width=2` gives stroke-width="2", `class_` gives class, and an attribute that is None is left out."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def text(words: str, at: Point, **attributes: Value) -> str:
    """Words with their baseline at a point."""
    return element("text", _escaped(words), x=at[0], y=at[1], **attributes)


def bitmap(png: bytes, corner: Point, width: float, height: float) -> str:
    """The only form of image that `judge.pictures` takes."""
    data = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return element("image", href=data, x=corner[0], y=corner[1], width=width, height=height, preserveAspectRatio="none")


def document(width: float, height: float, title: str, *children: str, scale: float = 1) -> str:
    """A whole picture, `scale` pixels to each unit of its width and height."""
    return element(
        "svg",
        element("title", _escaped(title)),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=round(width * scale),
        height=round(height * scale),
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONTS,
    )


def path(points: Iterable[Point], *, closed: bool = False) -> str:
    """The `d` of a path through the points."""
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points) + "z" * closed


def star(points: int, outer: float, inner: float) -> str:
    """The `d` of a star about the origin, with a point at the top."""
    corners = ((math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points))
    outline = [(round(reach * math.sin(turn), 1), round(-reach * math.cos(turn), 1)) for turn, reach in corners]
    return path(outline, closed=True)


def halo(colour: str, width: float, opacity: float | None = None) -> dict[str, Value]:
    """The attributes of letters with an edge, which can be read on any ground."""
    return {"stroke": colour, "stroke_width": width, "stroke_opacity": opacity, "paint_order": "stroke"}


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point at that distance from `start` on the way to `end`."""
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrowhead(start: Point, tip: Point, length: float) -> str:
    """The `d` of a triangle with its point at `tip`, for an arrow that comes from `start`."""
    x, y = towards(tip, start, length)
    across, down = (tip[1] - y) * 0.45, (x - tip[0]) * 0.45
    return path([tip, (x + across, y + down), (x - across, y - down)], closed=True)
