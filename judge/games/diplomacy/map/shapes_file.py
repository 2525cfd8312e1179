"""Reading shapes from JSON. They may be an operator's, so every value is checked before it can reach a picture."""

import base64
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from judge.core import svg
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.svg import Point
from judge.games.diplomacy.map.outlines import Box, Figure, Markup, Points, Polyline, Shape, Shapes, Way

FORMAT = 1
SMALLEST, LARGEST = 300, 10_000  # a map's sides, in pixels
MOST_POINTS = 200_000  # in a board's own art
MOST_PIXELS = 4_000_000  # of each bitmap in it

_POINTS = re.compile(r"-?[0-9]{1,5},-?[0-9]{1,5}(?: -?[0-9]{1,5},-?[0-9]{1,5})*")
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"  # its width and height follow

T = TypeVar("T")


class _Entry(NamedTuple):
    """A piece of a shapes file, with its address for errors."""

    value: Json
    address: str

    def fault(self, need: str) -> JudgeError:
        return JudgeError(f"{self.address} must be {need}.")

    def table(self) -> dict[str, "_Entry"]:
        if not isinstance(self.value, dict):
            raise self.fault("an object")
        return {key: _Entry(value, f"{self.address}.{key}") for key, value in self.value.items()}

    def get(self, key: str, default: Json = None) -> "_Entry":
        if not isinstance(self.value, dict):
            raise self.fault("an object")
        return _Entry(self.value.get(key, default), f"{self.address}.{key}")

    def if_given(self, read: Callable[["_Entry"], T]) -> T | None:
        return None if self.value is None else read(self)

    def each(self, read: Callable[["_Entry"], T], least: int = 0) -> tuple[T, ...]:
        if not isinstance(self.value, list) or len(self.value) < least:
            raise self.fault(f"a list of at least {least}" if least else "a list")
        return tuple(read(_Entry(value, f"{self.address}[{index}]")) for index, value in enumerate(self.value))


def read_shapes(data: Json) -> Shapes:
    """Raises JudgeError at the first fault."""
    file = _Entry(data, "shapes")
    if file.get("format", FORMAT).value != FORMAT:
        raise file.get("format").fault(f"{FORMAT}, the only format that this judge reads")
    ways = [way for kind in ("river", "channel", "bridge") for way in _ways(file.get(f"{kind}s", []), kind)]
    return Shapes(
        frame=Box(0, 0, _side(file.get("width")), _side(file.get("height"))),
        provinces={code: _shape(entry) for code, entry in file.get("provinces").table().items()},
        colors={name.upper(): _color(entry) for name, entry in file.get("colors", {}).table().items()},
        ways=tuple(ways),
        scenery=file.get("scenery", []).each(_ring),
        straits=file.get("straits", []).each(_ring),
        art=_art(file.get("art", [])),
    )


def _shape(entry: _Entry) -> Shape:
    x, y = _point(entry.get("label"))
    return Shape(
        rings=entry.get("rings").each(_ring, 1),
        label=(x, y),
        unit=_point(entry.get("unit", [x, y + 28])),
        center=_point(entry.get("center", [x, y - 22])),
        coasts={name: _point(point) for name, point in entry.get("coasts", {}).table().items()},
        islands=entry.get("islands", []).each(_ring),
        impassable=entry.get("impassable").value is True,
        neighbours=entry.get("neighbours").if_given(lambda codes: frozenset(codes.each(_code))),
    )


def _ways(entries: _Entry, kind: str) -> tuple[Way, ...]:
    def way(entry: _Entry) -> Way:
        only = entry.get("only")
        if only.value not in (None, "army", "fleet"):
            raise only.fault('"army" or "fleet"')
        name = f"{only.value} bridge" if only.value and kind == "bridge" else kind
        return Way(name, _line(entry.get("line")))

    return entries.each(way)


def _art(entries: _Entry) -> tuple[Figure | Markup, ...]:
    def part(entry: _Entry) -> Figure | Markup:
        return _words(entry) if "text" in entry.table() else _bitmap(entry) if "png" in entry.value else _figure(entry)

    art = entries.each(part)
    if sum(len(line.points) for each in art if isinstance(each, Figure) for line in each.lines) > MOST_POINTS:
        raise entries.fault(f"drawn with at most {MOST_POINTS:,} points")
    return art


def _figure(entry: _Entry) -> Figure:
    dashes = entry.get("dashes", []).each(lambda length: _number(length, 1, LARGEST))
    style: dict[str, svg.Value] = {
        "fill": entry.get("fill").if_given(_paint) or "none",
        "fill_rule": "evenodd" if entry.get("even_odd").value is True else None,
        "stroke": entry.get("stroke").if_given(_paint),
        "stroke_width": _number(entry.get("width", 1), 0, LARGEST),
        "stroke_dasharray": " ".join(map(svg.number, dashes)) or None,
    }
    return Figure(entry.get("lines").each(_line, 1), style, entry.get("province").if_given(_code))


def _words(entry: _Entry) -> Markup:
    words, anchor, (x, y) = entry.get("text"), entry.get("anchor", "start"), _point(entry.get("at"))
    if not isinstance(words.value, str):
        raise words.fault("text")
    if anchor.value not in ("start", "middle", "end"):
        raise anchor.fault('"start", "middle" or "end"')
    text = svg.text(
        words.value,
        (0, 0),
        transform=f"translate({x:.0f} {y:.0f})rotate({_number(entry.get('angle', 0), -360, 360):.0f})",
        font_size=_number(entry.get("size"), 1, LARGEST),
        font_weight=400,
        fill=_paint(entry.get("fill", "#000000")),
        text_anchor=anchor.value,
    )
    return Markup(text)


def _bitmap(entry: _Entry) -> Markup:
    given, box = entry.get("png"), Box.around(entry.get("corners").each(_point, 2))
    try:
        png = base64.b64decode(given.value, validate=True)
    except (ValueError, TypeError):
        png = b""
    if not png.startswith(_PNG_START) or int.from_bytes(png[16:20]) * int.from_bytes(png[20:24]) > MOST_PIXELS:
        raise given.fault(f"a PNG of up to {MOST_PIXELS:,} pixels, in base64")
    return Markup(svg.bitmap(png, (box.left, box.top), box.width, box.height))


def _line(entry: _Entry) -> Polyline:
    return Polyline.through(_points(entry, 2))


def _ring(entry: _Entry) -> Polyline:
    return Polyline.through(_points(entry, 3), closed=True)


def _points(entry: _Entry, least: int) -> Points:
    """A list of points, or one text, which is far quicker to load."""
    if not isinstance(entry.value, str):
        return entry.each(_point, least)
    if not _POINTS.fullmatch(entry.value) or entry.value.count(",") < least:
        raise entry.fault(f'at least {least} points in whole pixels, as "10,20 30,40"')
    numbers = list(map(int, entry.value.replace(",", " ").split()))
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _point(entry: _Entry) -> Point:
    match entry.value:
        case [int() | float() as x, int() | float() as y] if abs(x) <= 2 * LARGEST and abs(y) <= 2 * LARGEST:
            return x, y
    raise entry.fault("a point on the map, as [x, y]")


def _code(entry: _Entry) -> str:
    if not isinstance(entry.value, str):
        raise entry.fault("a province's code")
    return entry.value


def _side(entry: _Entry) -> float:
    if not isinstance(entry.value, int | float) or not SMALLEST <= entry.value <= LARGEST:
        raise entry.fault(f"a number of pixels from {SMALLEST} to {LARGEST}")
    return entry.value


def _number(entry: _Entry, least: float, most: float) -> float:
    if not isinstance(entry.value, int | float) or not least <= entry.value <= most:
        raise entry.fault(f"a number from {least} to {most}")
    return entry.value


def _paint(entry: _Entry) -> str:
    """A colour, perhaps with two more digits for its opacity."""
    is_translucent = isinstance(entry.value, str) and re.fullmatch("#[0-9a-fA-F]{8}", entry.value)
    return str(entry.value) if is_translucent else _color(entry)


def _color(entry: _Entry) -> str:
    if not isinstance(entry.value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", entry.value):
        raise entry.fault('a colour such as "#3c48e0"')
    return entry.value
