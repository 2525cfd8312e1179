"""Where a board's provinces lie on its map, in pixels from the top left."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from judge.core.play import Role
from judge.core.svg import Point, Value
from judge.games.diplomacy.rules.place import Place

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

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return self.left + margin <= x <= self.right - margin and self.top + margin <= y <= self.bottom - margin

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def joined(self, other: "Box") -> "Box":
        return Box.around([self[:2], self[2:], other[:2], other[2:]])

    def overlap(self, other: "Box") -> float:
        """The area that both cover."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return across * max(0, min(self.bottom, other.bottom) - max(self.top, other.top)) if across > 0 else 0


class Polyline(NamedTuple):
    """A line or an outline, ready to draw."""

    path: str
    box: Box
    points: Points = ()

    @classmethod
    def through(cls, points: Points, *, closed: bool = False) -> "Polyline":
        whole = [(round(x), round(y)) for x, y in points]
        steps = " ".join(f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(whole))
        return cls(f"M{whole[0][0]} {whole[0][1]}l{steps.replace(' -', '-')}{'z' * closed}", Box.around(points), points)

    def encloses(self, point: Point) -> bool:
        """Whether a ray from the point crosses the outline an odd number of times."""
        x, y = point
        sides = [(a, b) for a, b in pairwise((*self.points, *self.points[:1])) if (a[1] > y) != (b[1] > y)]
        return sum(x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in sides) % 2 == 1


class Shape(NamedTuple):
    rings: tuple[Polyline, ...]
    label: Point
    unit: Point
    center: Point
    coasts: Mapping[str, Point]
    islands: tuple[Polyline, ...] = ()
    impassable: bool = False
    neighbours: frozenset[str] | None = None  # as drawn, if the file says


class Way(NamedTuple):
    kind: str  # a key of `terrain.WAYS`
    line: Polyline


class Figure(NamedTuple):
    """A part of a board's own art that is made of lines."""

    lines: tuple[Polyline, ...]
    style: Mapping[str, Value]  # as `svg.element` takes it
    province: str | None  # whose ground it is


class Markup(NamedTuple):
    """Words or a bitmap in a board's own art."""

    markup: str


@dataclass(frozen=True)
class Shapes:
    frame: Box
    provinces: Mapping[str, Shape]
    colors: Mapping[Role, str]
    ways: tuple[Way, ...]
    scenery: tuple[Polyline, ...] = ()
    straits: tuple[Polyline, ...] = ()
    art: tuple[Figure | Markup, ...] = ()  # painted in place of the provinces' outlines
    diagram: bool = False

    def unit_spot(self, place: str) -> Point:
        """Where a unit in that place or province is drawn."""
        place = Place(place)
        shape = self.provinces[place.province]
        return shape.coasts.get(place.coast, shape.unit)
