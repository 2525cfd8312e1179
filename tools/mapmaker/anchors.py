"""Finding room in each province for its label, its unit and its centre's badge.

Every mark is a capsule: a horizontal segment and a radius. Points on a grid are scored by how far the mark would stay
inside the province, and clear of the marks already placed, here or next door. A mark that must overhang does so on
the water if it can, where nobody will take it for a neighbour's.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, union_all

from tools.mapmaker.borders import Drawing
from tools.mapmaker.geometry import Area, Points, pieces
from tools.mapmaker.plan import Plan


class Size(NamedTuple):
    reach: float  # from the middle to either end of the segment
    radius: float


class Mark(NamedTuple):
    point: Points
    size: Size


LABEL = Size(15, 9)
UNIT = Size(3, 16)
BADGE = Size(0, 12)
OVERLAP_COST = 6  # overlapping a mark by a pixel is as bad as overhanging a border by this many
WET_COST = 0.3  # and overhanging the shore by a pixel, this many
LABELS_TRIED = 150


class Room:
    """The candidate points of one province, and how well a mark would sit on each."""

    def __init__(self, area: Area, with_shallows: Area) -> None:
        left, top, right, bottom = map(int, area.bounds)
        step = 2 if area.area < 12000 else 5
        grid = np.mgrid[left:right:step, top:bottom:step].reshape(2, -1).T.astype(float)
        self.points: Points = grid[shapely.contains_xy(area, grid[:, 0], grid[:, 1])]
        self._area, self._with_shallows = area, with_shallows

    def away(self, point: Points, down: float = 0) -> Points:
        return np.asarray(np.hypot(self.points[:, 0] - point[0], self.points[:, 1] - point[1] - down))

    def crowding(self, size: Size, marks: list[Mark]) -> Points:
        cost = np.zeros(len(self.points))
        for point, other in marks:
            across, down = np.abs(self.points - point).T
            gap = np.hypot(np.maximum(across - size.reach - other.reach, 0), down) - size.radius - other.radius
            cost += OVERLAP_COST * np.maximum(1 - gap, 0)
        return cost

    def comfort(self, size: Size, enough: float, marks: list[Mark]) -> Points:
        """Room to spare counts for little, and for nothing beyond `enough`."""
        ends = [self.points + np.array([shift, 0]) for shift in {-size.reach, size.reach}]
        dry, wet = (np.min([_depth(area, end) for end in ends], axis=0) for area in (self._area, self._with_shallows))
        margin = WET_COST * dry + (1 - WET_COST) * np.minimum(wet, np.maximum(dry, size.radius)) - size.radius
        return np.asarray(np.minimum(margin, np.minimum(margin, enough) / 2) - self.crowding(size, marks))

    def best(self, scores: Points, size: Size) -> Mark:
        return Mark(self.points[scores.argmax()], size)


def _depth(area: Area, points: Points) -> Points:
    distance = shapely.distance(area.boundary.simplify(1), shapely.points(points))
    return np.where(shapely.contains_xy(area, points[:, 0], points[:, 1]), distance, -distance)


def place_marks(plan: Plan, drawing: Drawing, islands: list[Polygon], centres: Collection[str]) -> dict[str, Any]:
    """The anchors of every province. The smallest choose first, since they have least choice."""
    ways = union_all([LineString(way.course).buffer(3) for way in plan.rivers + plan.channels + plan.bridges])
    open_ground = plan.frame.buffer(-6) - ways
    water = union_all([drawing.areas[code] for code in plan.water])
    placed: list[Mark] = []
    anchors: dict[str, Any] = {}
    for code in sorted(drawing.areas, key=lambda code: (drawing.areas[code].area, code)):
        site, whole = plan.sites[code], drawing.areas[code]
        area = shapely.MultiPolygon(pieces((whole & open_ground) - union_all(islands)))
        shallows = whole.buffer(14) & water if code in plan.land else whole
        room = Room(area, (whole | shallows).buffer(0.5) & open_ground)
        near = [mark for mark in placed if shapely.dwithin(whole, Point(mark.point), 70)]
        marks = {}
        if code in centres and code in plan.water:
            island = min(islands, key=Point(site.seeds[0]).distance)
            marks["center"] = Mark(np.array(island.centroid.coords[0]), BADGE)
        middle = np.array((site.middle or area.centroid).coords[0])
        marks |= _arrange(room, middle, [*near, *marks.values()], badge=code in centres and not marks)
        # A fleet on a coast may take the army's spot, since the two are never there together.
        others = near + [mark for name, mark in marks.items() if name != "unit"]
        berths = {
            name: _berth(room, drawing.shores[f"{code}/{name}"], hint, others) for name, hint in site.coasts.items()
        }
        placed += [*marks.values(), *berths.values()]
        anchors[code] = _points(marks) | ({"coasts": _points(berths)} if berths else {})
    return anchors


def _arrange(room: Room, middle: Points, placed: list[Mark], *, badge: bool) -> dict[str, Mark]:
    """The label near the middle, with the unit below it and the badge above, or as close to that as there is room."""
    as_label = room.comfort(LABEL, 12, placed) - room.away(middle, -4 if badge else -14) / 25
    as_unit = 1.5 * room.comfort(UNIT, 8, placed)
    as_badge = room.comfort(BADGE, 2, placed)

    def arrangement(index: int) -> tuple[float, dict[str, Mark]]:
        label = Mark(room.points[index], LABEL)
        units = as_unit - room.crowding(UNIT, [label]) - room.away(label.point) / 6 - room.away(label.point, 27) / 20
        marks, score = {"label": label, "unit": room.best(units, UNIT)}, as_label[index] + units.max()
        if badge:
            badges = as_badge - room.crowding(BADGE, list(marks.values()))
            badges -= room.away(label.point) / 6 + room.away(label.point, -22) / 20
            marks["center"], score = room.best(badges, BADGE), score + badges.max()
        return score, marks

    likeliest = np.argsort(-as_label, kind="stable")[: 4 * LABELS_TRIED : 4]
    return max(map(arrangement, likeliest), key=lambda tried: tried[0])[1]


def _berth(room: Room, shore: Area, hint: Point, placed: list[Mark]) -> Mark:
    """Just ashore, so that the coast's name, when no fleet is there, is not struck through by the shore."""
    astray = np.abs(shapely.distance(shore, shapely.points(room.points)) - 11)
    return room.best(room.comfort(UNIT, 0, placed) - astray - room.away(np.array(hint.coords[0])) / 6, UNIT)


def _points(marks: dict[str, Mark]) -> dict[str, list[int]]:
    return {name: [round(mark.point[0]), round(mark.point[1])] for name, mark in marks.items()}
