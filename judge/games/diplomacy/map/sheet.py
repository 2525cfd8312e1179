"""A map in the making: what is drawn on each layer, which ground is taken, and what the legend must explain."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum, auto

from judge.core.play import Role
from judge.core.svg import Point, element
from judge.games.diplomacy.map.outlines import Box, Shapes
from judge.games.diplomacy.map.palette import INK, PowerStyle

_CELL = 48  # no two marks that overlap are farther apart than this


class Layer(IntEnum):
    GROUND = auto()
    LINES = auto()
    BADGES = auto()
    UNITS = auto()
    TIPS = auto()
    LABELS = auto()


class TakenGround:
    """Discs of taken ground, so that arrows and odd marks can keep clear of them."""

    def __init__(self) -> None:
        self._cells: dict[tuple[float, float], list[tuple[Point, float, float]]] = defaultdict(list)

    def add(self, at: Point, radius: float, weight: float = 1) -> None:
        column, row = at[0] // _CELL, at[1] // _CELL
        for across in (-1, 0, 1):
            for down in (-1, 0, 1):
                self._cells[column + across, row + down].append((at, radius, weight))

    def overlap(self, at: Point, radius: float) -> float:
        near = self._cells.get((at[0] // _CELL, at[1] // _CELL), ())
        return sum(weight * max(0, radius + reach - math.dist(at, other)) for other, reach, weight in near)

    def clearest(self, spots: Iterable[Point], radius: float) -> Point:
        return min(spots, key=lambda spot: self.overlap(spot, radius))


class Sheet:
    def __init__(self, shapes: Shapes, view: Box, power_styles: Mapping[Role, PowerStyle]) -> None:
        self.shapes = shapes
        self.view = view
        self.power_styles = power_styles
        self.taken = TakenGround()
        self.covered: list[Box] = []  # units and badges, which a name must not hide
        self.under_labels = TakenGround()  # lines and signs that may run under a label
        self.signs: dict[str, str] = {}  # for the legend: each sign in view, drawn about the origin
        self.powers: set[Role] = set()  # those in view
        self._layers: dict[Layer, list[str]] = {layer: [] for layer in Layer}

    def shows(self, at: Point) -> bool:
        return self.view.holds(at, -12)

    def needs_halo(self, discs: Iterable[Point], radius: float) -> bool:
        """Whether letters there may have something under them. Halos are slow to render, so others have none."""
        return bool(self.shapes.art) or any(self.under_labels.overlap(disc, radius) for disc in discs)

    def draw(self, layer: Layer, *markup: str, place: str | None = None, order: str | None = None) -> None:
        """`place` and `order` are the provinces that the archive's board finds it by."""
        tagged = (element("g", *markup, data_place=place, data_order=order or None),) if place or order else markup
        self._layers[layer] += tagged

    def explain(self, meaning: str, sample: str) -> None:
        self.signs[meaning] = sample

    def spot_beside(self, anchor: Point, distance: float, radius: float, province: str) -> Point:
        """Take the clearest spot at that distance from an anchor, within the province if that costs little."""

        def cost(spot: Point) -> float:
            inside = any(ring.encloses(spot) for ring in self.shapes.provinces[province].rings)
            return self.taken.overlap(spot, radius) + 8 * (not inside) + 99 * (not self.view.holds(spot, radius))

        bearings = (math.tau * step / 16 for step in range(16))
        spots = ((anchor[0] + distance * math.cos(turn), anchor[1] + distance * math.sin(turn)) for turn in bearings)
        spot = min(spots, key=cost)
        self.take(spot, radius)
        return spot

    def take(self, spot: Point, radius: float, weight: float = 1) -> None:
        self.taken.add(spot, radius, weight)
        self.covered.append(Box.around([spot], 0.9 * radius))

    def markup(self) -> str:
        return "".join(piece for layer in Layer for piece in self._layers[layer])


def styled(*markup: str) -> str:
    """With the styles that every mark takes for granted."""
    lines: dict[str, str | float] = {"stroke_width": 1.5, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return element("g", *markup, fill=INK, font_weight=700, text_anchor="middle", **lines)
