"""Where a board's provinces lie on its map: reading a shapes file, and finding the one that fits a board."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from judge.core.errors import JudgeError
from judge.core.play import Json, Role
from judge.core.svg import Point
from judge.core.words import join
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.variant import Variant
from judge.resources import BOARDS

FORMAT = 1
SMALLEST, LARGEST = 300, 10_000  # a map's sides, in pixels

T = TypeVar("T")
Points: TypeAlias = tuple[Point, ...]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Points | list[Point], margin: float = 0) -> "Box":
        across, down = zip(*points, strict=True)
        return cls(min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return self.left + margin <= x <= self.right - margin and self.top + margin <= y <= self.bottom - margin

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class Trace(NamedTuple):
    """A line or an outline, ready to draw."""

    path: str
    box: Box

    @classmethod
    def through(cls, points: Points, *, closed: bool = False) -> "Trace":
        whole = [(round(x), round(y)) for x, y in points]
        steps = " ".join(f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(whole))
        return cls(f"M{whole[0][0]} {whole[0][1]}l{steps.replace(' -', '-')}{'z' * closed}", Box.around(points))


class Shape(NamedTuple):
    rings: tuple[Trace, ...]
    label: Point
    unit: Point
    center: Point
    coasts: Mapping[str, Point]
    islands: tuple[Trace, ...] = ()
    impassable: bool = False


class Way(NamedTuple):
    kind: str  # a key of `terrain.WAYS`
    trace: Trace


@dataclass(frozen=True)
class Shapes:
    frame: Box
    provinces: Mapping[str, Shape]
    colors: Mapping[Role, str]
    ways: tuple[Way, ...]
    scenery: tuple[Trace, ...] = ()
    straits: tuple[Trace, ...] = ()
    diagram: bool = False

    def stand(self, place: str) -> Point:
        """Where a unit in that place is drawn."""
        shape = self.provinces[place[:3]]
        return shape.coasts.get(place[4:], shape.unit)


def find_shapes(variant: Variant) -> Shapes | None:
    """The board's own shapes, or else shipped ones with the same provinces. None if there are none that fit."""
    if (own := variant.definition["board"].get("shapes")) is not None:
        return None if shapes_faults(variant) else read_shapes(own)
    shipped = sorted(path.stem for path in (BOARDS / "shapes").glob("*.json"))
    likeliest_first = sorted(shipped, key=lambda name: name != variant.board.name)
    return next((shapes for shapes in map(_shipped, likeliest_first) if not _misfits(shapes, variant.board)), None)


def shapes_faults(variant: Variant) -> list[str]:
    """What is wrong with the "shapes" of a board file, if it has any."""
    own = variant.definition["board"].get("shapes")
    if own is None:
        return []
    try:
        shapes = read_shapes(own)
    except JudgeError as error:
        return [str(error)]
    strangers = sorted(set(shapes.colors) - set(variant.nations))
    unknown = [f"shapes.colors names {role}, which is not one of the powers." for role in strangers]
    return _misfits(shapes, variant.board) + unknown


@cache
def _shipped(name: str) -> Shapes:
    return read_shapes(json.loads((BOARDS / "shapes" / f"{name}.json").read_text(encoding="utf-8")))


def _misfits(shapes: Shapes, board: Board) -> list[str]:
    """Impassable land need not be in both."""
    missing = [code for code, each in board.provinces.items() if each.kind != "impassable"]
    missing = [code for code in missing if code not in shapes.provinces]
    extra = [code for code, shape in shapes.provinces.items() if code not in board.provinces and not shape.impassable]
    faults = [f"shapes.provinces lacks {join(missing)}."] if missing else []
    return faults + ([f"shapes.provinces has {join(extra)}, which the board has not."] if extra else [])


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
    return Shape(
        rings=entry.get("rings").each(_ring, 1),
        label=(x, y),
        unit=_point(entry.get("unit", [x, y + 28])),
        center=_point(entry.get("center", [x, y - 22])),
        coasts={name: _point(point) for name, point in entry.get("coasts", {}).table().items()},
        islands=entry.get("islands", []).each(_ring),
        impassable=entry.get("impassable").value is True,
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


def _side(entry: _Entry) -> float:
    if not isinstance(entry.value, int | float) or not SMALLEST <= entry.value <= LARGEST:
        raise entry.fault(f"a number of pixels from {SMALLEST} to {LARGEST}")
    return entry.value


def _color(entry: _Entry) -> str:
    if not isinstance(entry.value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", entry.value):
        raise entry.fault('a colour such as "#3c48e0"')
    return entry.value
