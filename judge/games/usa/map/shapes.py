"""The outlines of the territories, worked out from their centres and borders, so map and rules cannot disagree.

The borders form a planar graph. Each border's line crosses the middle of its edge, and the lines meet in the middle of
each face. A face with many sides is water (the sea, or the Great Lakes), and gets a shore instead.
"""

import math
from collections.abc import Mapping
from typing import TypeAlias

from judge.core.svg import Point
from judge.games.usa.rules.board import Board

MOST_SIDES_ON_LAND = 7
SHORE = 52  # from a centre or a border's middle to the water

Edge: TypeAlias = tuple[str, str]


def outlines(board: Board) -> dict[str, list[Point]]:
    centres = {code: (territory.x, territory.y) for code, territory in board.territories.items()}
    around = {
        code: sorted(territory.borders, key=lambda other: _bearing(centres[territory.code], centres[other]))
        for code, territory in board.territories.items()
    }
    faces = _faces(around)
    shapes: dict[str, list[Point]] = {}
    for code, others in around.items():
        points = shapes[code] = []
        for one, other in zip(others, others[1:] + others[:1], strict=True):
            points.append(_mean([centres[code], centres[one]]))
            face = faces[other, code]
            if len(face) <= MOST_SIDES_ON_LAND:
                points.append(_mean([centres[corner] for corner in face]))
            else:
                points += _shore(centres[code], centres[one], centres[other])
    return shapes


def middle(outline: list[Point]) -> Point:
    """The centre of an outline's area."""
    sides = list(zip(outline, outline[1:] + outline[:1], strict=True))
    weights = [one[0] * other[1] - other[0] * one[1] for one, other in sides]
    x, y = (
        sum((one[axis] + other[axis]) * weight for (one, other), weight in zip(sides, weights, strict=True))
        for axis in (0, 1)
    )
    return x / (3 * sum(weights)), y / (3 * sum(weights))


def _faces(around: Mapping[str, list[str]]) -> dict[Edge, list[str]]:
    """The corners of the face beside each directed edge, found by always taking the next turning."""
    faces: dict[Edge, list[str]] = {}
    for edge in ((code, other) for code, others in around.items() for other in others):
        corners: list[str] = []
        while edge not in faces:
            faces[edge] = corners
            origin, corner = edge
            corners.append(corner)
            edge = corner, around[corner][around[corner].index(origin) - 1]
    return faces


def _shore(centre: Point, one: Point, other: Point) -> list[Point]:
    """From the border with `one` round to the border with `other`."""
    start = _bearing(centre, one)
    sweep = (_bearing(centre, other) - start) % math.tau or math.tau
    first = _step(_mean([centre, one]), start + math.pi / 2, SHORE * 0.85)
    last = _step(_mean([centre, other]), start + sweep - math.pi / 2, SHORE * 0.85)
    bends = max(0, round((sweep - math.pi * 0.7) / (math.pi / 4)))
    spread = max(0.0, sweep - math.pi)
    turns = (sweep / 2 + spread * ((number + 0.5) / bends - 0.5) for number in range(bends))
    return [first, *(_step(centre, start + turn, SHORE) for turn in turns), last]


def _bearing(origin: Point, target: Point) -> float:
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def _step(origin: Point, bearing: float, distance: float) -> Point:
    return origin[0] + distance * math.cos(bearing), origin[1] + distance * math.sin(bearing)


def _mean(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
