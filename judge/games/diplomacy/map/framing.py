"""Which parts of a board a seat's close-ups show."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from judge.games.diplomacy.map.outlines import Box, Shapes
from judge.games.diplomacy.rules.board import Board

MOST_CLOSE_UPS = 3
SMALLEST = (600, 440)
LARGEST = (780, 920)  # any wider, and the names that a phone can read would not fit their provinces
WITH_NEIGHBOURS = 700  # the most that a close-up grows to for their sake
MARGIN = 95  # round a unit, at the least
NEIGHBOUR_MARGIN = 55


def fits(shapes: Shapes, provinces: Iterable[str]) -> bool:
    box = _box_around(shapes, provinces, MARGIN)
    return box.width <= LARGEST[0] and box.height <= LARGEST[1]


def groups(shapes: Shapes, holdings: Iterable[Sequence[str]]) -> list[list[str]]:
    """Gather provinces into groups that each fit a close-up. Each of `holdings` stays together if it fits."""
    found = [group for held in holdings if held for group in _merged(shapes, [[code] for code in dict.fromkeys(held)])]
    return _merged(shapes, found)


def _merged(shapes: Shapes, found: list[list[str]]) -> list[list[str]]:
    """Join the two groups that together are the smallest, for as long as they fit."""
    boxes = [_box_around(shapes, group, MARGIN) for group in found]
    while len(found) > 1:
        unions = (
            (one.joined(other), first, second) for (first, one), (second, other) in combinations(enumerate(boxes), 2)
        )
        fullness, box, first, second = min(
            (max(box.width / LARGEST[0], box.height / LARGEST[1]), box, first, second) for box, first, second in unions
        )
        if fullness > 1:
            break
        found[first], boxes[first] = found[first] + found.pop(second), box
        del boxes[second]
    return found


def close_view(shapes: Shapes, board: Board, focus: Sequence[str]) -> Box:
    """The focus, and as many of its neighbours as fit."""
    box = _box_around(shapes, focus, MARGIN)
    near = sorted({code for each in focus for code in board.neighbours[each]} & shapes.provinces.keys())
    grown = (box.joined(_box_around(shapes, [code], NEIGHBOUR_MARGIN)) for code in near)
    for wanted in sorted(grown, key=lambda each: each.width + each.height):
        wider = box.joined(wanted)
        if wider.width <= max(box.width, WITH_NEIGHBOURS) and wider.height <= max(box.height, WITH_NEIGHBOURS):
            box = wider
    return within(shapes.frame, box, SMALLEST)


def within(frame: Box, wanted: Box, least: tuple[float, float]) -> Box:
    """A box grown to its least size and slid inside the map."""
    left, right = _span(wanted.left, wanted.right, least[0], frame.width)
    top, bottom = _span(wanted.top, wanted.bottom, least[1], frame.height)
    return Box(left, top, right, bottom)


def _span(start: float, end: float, least: float, limit: float) -> tuple[int, int]:
    length = min(max(min(end, limit) - max(start, 0), least), limit)
    start = min(max((start + end - length) / 2, 0), limit - length)
    return round(start), round(start + length)


def _box_around(shapes: Shapes, provinces: Iterable[str], margin: float) -> Box:
    spots = [(shape.unit, *shape.coasts.values()) for shape in map(shapes.provinces.__getitem__, provinces)]
    return Box.around([spot for each in spots for spot in each], margin)
