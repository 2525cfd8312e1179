"""Shapes for a board that has none: a disc for each province, and a line for each border.

Provinces are laid out so that their distances on the page follow their distances in moves (stress minimisation by
stochastic descent, with a fixed seed). Then discs are pushed off each other, and off lines that are not theirs.
"""

import cmath
import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from random import Random

from judge.core.svg import Point
from judge.games.diplomacy.map.outlines import Box, Polyline, Shape, Shapes, Way
from judge.games.diplomacy.rules.board import ARMY, FLEET, Board

STEP = 145  # pixels to a move of the usual length
RADIUS = 40
APART = 116  # the least distance between two discs' middles
CLEAR = RADIUS + 9  # and between a disc's middle and another's line
MARGIN = 70
NEAR = 4  # distances up to this many moves count for every pair; longer ones only from the landmarks
LANDMARKS = 24
ROUNDS = 30

Spots = dict[str, complex]
Pair = tuple[str, str]


def diagram(board: Board) -> Shapes:
    codes = [code for code, province in board.provinces.items() if province.kind != "impassable"]
    borders = [(code, other) for code in codes for other in sorted(board.neighbours[code]) if code < other]
    spots = _lay_out(board, codes)
    for _ in range(40):
        _clear_lines(spots, borders)
        _part_discs(spots)

    box = Box.around([_point(spot) for spot in spots.values()], MARGIN)
    width, height = max(round(box.width), 620), round(box.height)
    shift = complex((width - box.width) / 2 - box.left, -box.top)
    spots = {code: spot + shift for code, spot in spots.items()}
    ways = (
        Way(_kind(board, *pair), Polyline.through((_point(spots[pair[0]]), _point(spots[pair[1]])))) for pair in borders
    )
    discs = {code: _disc(spot) for code, spot in spots.items()}
    return Shapes(Box(0, 0, width, height), discs, {}, tuple(ways), diagram=True)


def _point(spot: complex) -> Point:
    return round(spot.real), round(spot.imag)


def _disc(middle: complex) -> Shape:
    x, y = _point(middle)
    outline = f"M{x - RADIUS} {y}a{RADIUS} {RADIUS} 0 1 0 {2 * RADIUS} 0a{RADIUS} {RADIUS} 0 1 0 {-2 * RADIUS} 0z"
    ring = Polyline(outline, Box.around([(x, y)], RADIUS))
    return Shape((ring,), label=(x, y - 17), unit=(x, y + 14), center=(x, y - 40), coasts={})


def _kind(board: Board, one: str, other: str) -> str:
    army, fleet = (
        any(other in board.reach[kind][place] for place in board.provinces[one].places(kind)) for kind in (ARMY, FLEET)
    )
    return "border for both" if army and fleet else "army border" if army else "fleet border"


def _distances(board: Board, start: str) -> dict[str, float]:
    """Dijkstra's. A border is long if its ends have few neighbours in common, which gives busy seas their room."""
    found: dict[str, float] = {}
    queue = [(0.0, start)]
    while queue:
        distance, code = heapq.heappop(queue)
        if code not in found:
            found[code] = distance
            for other in board.neighbours[code].difference(found):
                apart = len(board.neighbours[code] ^ board.neighbours[other])
                heapq.heappush(queue, (distance + 0.5 + apart / 10, other))
    return found


def _lay_out(board: Board, codes: list[str]) -> Spots:
    random = Random(0)
    distances = {code: _distances(board, code) for code in codes}
    longest = max(max(row.values()) for row in distances.values()) + 1  # also for no way at all
    landmarks = set(codes[:: len(codes) // LANDMARKS + 1])
    springs = [
        (one, other, length)
        for one, other in combinations(codes, 2)
        if (length := distances[one].get(other, longest)) <= NEAR or one in landmarks or other in landmarks
    ]
    spots = {code: complex(random.random(), random.random()) for code in codes}
    for turn in range(ROUNDS):
        stride = longest * (0.1 / longest) ** (turn / (ROUNDS - 1))
        random.shuffle(springs)
        for one, other, length in springs:
            gap = spots[one] - spots[other]
            pull = gap * (1 - length / (abs(gap) or 1)) * min(stride / length, 1) / 2
            spots[one] -= pull
            spots[other] += pull
    middle = sum(spots.values()) / len(spots)
    longways = cmath.phase(sum((spot - middle) ** 2 for spot in spots.values())) / 2
    return {code: (spot - middle) * cmath.rect(STEP, -longways) for code, spot in spots.items()}


class _Grid:
    """Finds the discs near a spot without trying them all."""

    def __init__(self, spots: Spots) -> None:
        self._cells: dict[Point, list[str]] = defaultdict(list)
        for code, spot in spots.items():
            self._cells[_point(spot / STEP)].append(code)

    def near(self, spot: complex) -> Iterator[str]:
        column, row = _point(spot / STEP)
        for across in (-1, 0, 1):
            for down in (-1, 0, 1):
                yield from self._cells.get((column + across, row + down), ())


def _push(gap: complex, least: float) -> complex:
    return cmath.rect(max(0, least - abs(gap)), cmath.phase(gap))


def _part_discs(spots: Spots) -> None:
    grid = _Grid(spots)
    for one in spots:
        for other in grid.near(spots[one]):
            if one < other:
                push = _push(spots[one] - spots[other], APART) / 2
                spots[one] += push
                spots[other] -= push


def _clear_lines(spots: Spots, borders: list[Pair]) -> None:
    grid = _Grid(spots)
    for one, other in borders:
        line = spots[other] - spots[one]
        for code in grid.near(spots[one] + line / 2):
            along = ((spots[code] - spots[one]) / (line or 1)).real
            if code not in (one, other) and 0 < along < 1:
                push = _push(spots[code] - spots[one] - along * line, CLEAR) / 2
                spots[code] += push
                spots[one] -= push * (1 - along)
                spots[other] -= push * along
