"""Reading shapes from JSON. They may be an operator's, so every value is checked before it can reach a picture."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.svg import Point
from judge.games.diplomacy.map.outlines import Box, Shape, Shapes, Trace, Way

FORMAT = 1
SMALLEST, LARGEST = 300, 10_000  # a map's sides, in pixels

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
    )


def _shape(entry: _Entry) -> Shape:
    x, y = _point(entry.get("label"))
    neighbours = entry.get("neighbours")
    return Shape(
        rings=entry.get("rings").each(_ring, 1),
        label=(x, y),
        unit=_point(entry.get("unit", [x, y + 28])),
        center=_point(entry.get("center", [x, y - 22])),
        coasts={name: _point(point) for name, point in entry.get("coasts", {}).table().items()},
        islands=entry.get("islands", []).each(_ring),
        impassable=entry.get("impassable").value is True,
        neighbours=None if neighbours.value is None else frozenset(neighbours.each(_code)),
    )


def _ways(entries: _Entry, kind: str) -> tuple[Way, ...]:
    def way(entry: _Entry) -> Way:
        only = entry.get("only")
        if only.value not in (None, "army", "fleet"):
            raise only.fault('"army" or "fleet"')
        name = f"{only.value} bridge" if only.value and kind == "bridge" else kind
        return Way(name, Trace.through(entry.get("line").each(_point, 2)))

    return entries.each(way)


def _ring(entry: _Entry) -> Trace:
    return Trace.through(entry.each(_point, 3), closed=True)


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


def _color(entry: _Entry) -> str:
    if not isinstance(entry.value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", entry.value):
        raise entry.fault('a colour such as "#3c48e0"')
    return entry.value
