"""Where each province's unit, badge and label go: near jDip's own spots, but inside it and clear of each other."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TypeAlias

from PIL import Image, ImageDraw

from judge.core.play import Json
from judge.core.svg import Point
from judge.games.diplomacy.map.outlines import Box
from judge.games.diplomacy.map.sheet import TakenGround

Ring: TypeAlias = list[list[int]]
Discs: TypeAlias = Sequence[tuple[int, int]]  # a mark as discs in a row: how far across each is, and its radius

UNIT: Discs = ((0, 19),)
COAST: Discs = ((0, 14),)
BADGE: Discs = ((0, 12),)
LABEL: Discs = ((-15, 10), (0, 10), (15, 10))
NUDGES = sorted(product(range(-72, 73, 6), repeat=2), key=lambda step: math.hypot(*step))
# Against a pixel's distance from the wished spot: a pixel of overlap; a side near the border, or past it; the middle
# past it.
OVERLAP_COST, EDGE_COST, OUTSIDE_COST, ASTRAY_COST = 26, 9, 16, 150
GRAIN = 2  # pixels to a cell of the grid that says whose ground is where


class _Ground:
    def __init__(self, frame: Box, outlines: Sequence[tuple[str, Ring]]) -> None:
        self.frame = frame
        self.taken = TakenGround()
        self.numbers = {code: number for number, (code, _) in enumerate(outlines, 1)}
        self.grid = Image.new("I", (int(frame.width) // GRAIN + 1, int(frame.height) // GRAIN + 1))
        pen = ImageDraw.Draw(self.grid)
        for code, ring in outlines:
            pen.polygon([(x / GRAIN, y / GRAIN) for x, y in ring], self.numbers[code])

    def is_in(self, code: str, x: float, y: float) -> bool:
        return self.frame.holds((x, y)) and self.grid.getpixel((int(x) // GRAIN, int(y) // GRAIN)) == self.numbers[code]

    def place(self, code: str, mark: Discs, wished: Point) -> list[int]:
        best, lowest = wished, math.inf
        for across, down in NUDGES:
            if (cost := math.hypot(across, down)) >= lowest:
                break
            x, y = wished[0] + across, wished[1] + down
            cost += ASTRAY_COST * (not self.is_in(code, x, y))
            for shift, radius in mark:
                if cost < lowest:
                    cost += self._cost(code, x + shift, y, radius) / math.sqrt(len(mark))
            if cost < lowest:
                best, lowest = (x, y), cost
        for shift, radius in mark:
            self.taken.add((best[0] + shift, best[1]), radius)
        return [round(best[0]), round(best[1])]

    def _cost(self, code: str, x: float, y: float, radius: int) -> float:
        cost = OVERLAP_COST * self.taken.overlap((x, y), radius)
        cost += ASTRAY_COST * (not self.frame.holds((x, y), radius))
        for reach, price in ((0.8 * radius, OUTSIDE_COST), (radius + 10, EDGE_COST)):
            rim = ((x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach))
            cost += price * sum(not self.is_in(code, *point) for point in rim)
        return cost


def place_marks(
    frame: Box,
    outlines: Sequence[tuple[str, Ring]],
    provinces: Sequence[Json],
    units: Mapping[str, Point],
    centers: Mapping[str, Point],
    coast_names: Sequence[tuple[str, Point]],
) -> dict[str, Json]:
    """For each province that has an outline. Units come first, since they need most room and say most.

    Where the art names a coast, that is the coast's spot: some maps give all of a province's coasts the same one.
    """
    ground = _Ground(frame, outlines)
    boxes = [(code, Box.around([(x, y) for x, y in ring])) for code, ring in outlines]
    widest = dict(sorted(boxes, key=lambda each: each[1].width))
    shown = {each["code"]: each for each in provinces if each["code"] in widest}
    wished = {code: units.get(code) or widest[code].middle for code in shown}
    marks: dict[str, Json] = {code: {} for code in shown}
    for code, province in shown.items():
        if province["kind"] != "impassable":
            marks[code]["unit"] = ground.place(code, UNIT, wished[code])
    for code, province in shown.items():
        named = {coast: spot for coast, spot in coast_names if ground.is_in(code, *spot)}
        for coast in province["coasts"]:
            if spot := named.get(coast) or units.get(f"{code}/{coast}"):
                marks[code].setdefault("coasts", {})[coast] = ground.place(code, COAST, spot)
    for code, province in shown.items():
        if province["center"]:
            marks[code]["center"] = ground.place(code, BADGE, centers.get(code, wished[code]))
    for code in shown:
        x, y = marks[code].get("unit", wished[code])
        marks[code]["label"] = ground.place(code, LABEL, (x, y - 12))
    return marks
