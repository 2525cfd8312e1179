"""Orders as lines. Each takes the bend that keeps it clearest of labels, units and the lines before it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from judge.core import svg
from judge.core.svg import Point
from judge.games.diplomacy.map import symbols
from judge.games.diplomacy.map.outlines import Box
from judge.games.diplomacy.map.pieces import UnitSpots
from judge.games.diplomacy.map.scene import Scene, goes_by_sea, places_named
from judge.games.diplomacy.map.sheet import Layer, Sheet
from judge.games.diplomacy.map.symbols import UNIT_RADIUS, at
from judge.games.diplomacy.rules import convoys
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.orders import Convoy, Move, Retreat, Support
from judge.games.diplomacy.rules.place import Place

# Sideways, as a share of the length; the gentlest first.
BENDS = [side * bend for bend in (0.08, 0.22, 0.4, 0.6, 0.85, 1.1, 1.4) for side in (1, -1)]
BEND_COST, CRAMP_COST = 70, 70  # against one pixel of overlap
STEP = 7  # pixels between the points of a curve
HEAD = 3  # the points at the end that an arrowhead covers

Curve = list[Point]


def draw_orders(sheet: Sheet, board: Board, scene: Scene, spots: UnitSpots) -> None:
    Arrows(sheet, board, scene, spots).draw()


def draw_last_moves(sheet: Sheet, board: Board, scene: Scene, spots: UnitSpots) -> None:
    """Faint arrows for the moves and retreats that led to the position, failed ones too."""
    arrows = Arrows(sheet, board, scene, spots)
    for _, order, failed, _ in scene.orders:
        if isinstance(order, Move | Retreat) and any(
            sheet.shows(sheet.shapes.unit_spot(at)) for at in places_named(order)
        ):
            by_sea = isinstance(order, Move) and goes_by_sea(board, order)
            arrows.move(order.unit.place, order.to, "last move", failed=failed, by_sea=by_sea)


class Arrows:
    def __init__(self, sheet: Sheet, board: Board, scene: Scene, spots: UnitSpots) -> None:
        self.sheet, self.board, self.scene, self.spots = sheet, board, scene, spots
        self.curves: dict[tuple[str, str], Curve] = {}  # of moves, by the provinces that they join
        self.carriers: dict[tuple[str, str], list[str]] = {}  # the fleets ordered to carry each move
        self.ordered_unit = ""  # the province of the unit whose order is being drawn
        self.supported: set[tuple[str, str]] = set()  # the moves that have support
        self.arrivals = Counter(
            each.order.to.province for each in scene.orders if isinstance(each.order, Move | Retreat)
        )
        for given in scene.orders:
            if isinstance(order := given.order, Convoy):
                self.carriers.setdefault((order.army.province, order.to.province), []).append(order.unit.province)
            elif isinstance(order, Support) and order.to:
                self.supported.add((order.helped.province, order.to.province))

    def draw(self) -> None:
        """Moves first, since convoys and supports point at them."""
        for _, order, failed, _ in self.scene.orders:
            if isinstance(order, Move | Retreat):
                self.ordered_unit = order.unit.province
            if isinstance(order, Move):
                self.move(order.unit.place, order.to, "move", failed=failed, by_sea=goes_by_sea(self.board, order))
            elif isinstance(order, Retreat):
                start = self.spots.dislodged.get(order.unit.province) or self._spot(order.unit.place)
                self._line([start, self._spot(order.to)], "retreat", failed=failed, gap=self._gap(order.to))
        for _, order, failed, _ in self.scene.orders:
            if isinstance(order, Convoy):
                self.ordered_unit = order.unit.province
                self._convoy(order, failed=failed)
        for _, order, failed, _ in self.scene.orders:
            if isinstance(order, Support):
                self.ordered_unit = order.unit.province
                self._support(order, failed=failed)

    def _spot(self, place: Place) -> Point:
        """An order that names no coast means the unit, wherever in the province it is."""
        return (not place.coast and self.spots.units.get(place)) or self.sheet.shapes.unit_spot(place)

    def _gap(self, place: Place) -> float:
        """How far short an arrow stops: clear of a unit, and of other arrows, but well inside the province."""
        if self.spots.units.get(place.province) == self._spot(place):
            return UNIT_RADIUS + 2
        if place.coast:
            return 12  # the coast's name is there
        return 7 if self.arrivals[place.province] > 1 else 0

    def move(self, start: Place, end: Place, style: str, *, failed: bool = False, by_sea: bool = False) -> Curve:
        fleets = self._chain(start.province, end.province) if by_sea else []
        stops = [self._spot(place) for place in (start, *map(Place, fleets), end)]
        move = start.province, end.province
        self.curves[move] = self._line(
            stops, style, failed=failed, gap=self._gap(end), supported=move in self.supported
        )
        return self.curves[move]

    def _chain(self, start: str, end: str) -> Sequence[str]:
        """The shortest chain of the fleets ordered to carry a move; if they make none, all of them, nearest first."""
        ordered = self.carriers.get((start, end), [])
        chain = convoys.route(self.board, start, end, set(ordered))
        return chain or sorted(ordered, key=lambda fleet: math.dist(self._spot(Place(start)), self._spot(Place(fleet))))

    def _convoy(self, order: Convoy, *, failed: bool) -> None:
        """Show the passage, if no move does, and tie the fleet to it if it does not pass under the fleet."""
        fleet = self._spot(order.unit.place)
        curve = self.curves.get((order.army.province, order.to.province))
        curve = curve or self.move(order.army.place, order.to, "convoy", failed=failed, by_sea=True)
        nearest = min(curve, key=lambda point: math.dist(point, fleet))
        if math.dist(nearest, fleet) > 2 * UNIT_RADIUS:
            self._line([fleet, nearest], "convoy", failed=failed, gap=3)

    def _support(self, order: Support, *, failed: bool) -> None:
        start = self._spot(order.unit.place)
        if order.to is None:
            stops = [start, self._spot(order.helped.place)]
            self._line(stops, "support to hold", failed=failed, gap=symbols.RING_RADIUS + 1)
            return
        curve = self.curves.get((order.helped.province, order.to.province))
        curve = curve or self.move(order.helped.place, order.to, "supported move", by_sea=True)
        shaft = curve[1 : -HEAD - 1] or curve[:1]
        joint = self.sheet.taken.clearest(reversed(shaft[-8:]), 7)
        self._line([start, joint], "support to move", failed=failed, gap=0)

    def _line(self, stops: Sequence[Point], style: str, *, failed: bool, gap: float, supported: bool = False) -> Curve:
        """Draw a line from a unit, by way of the stops, that ends `gap` short of the last."""
        taken = self.sheet.taken
        *passage, last = pairwise(stops)
        least = HEAD + 2 + 2 * (failed + supported)  # a cross and a support's ring each need room on the shaft
        legs = [*(self._leg(*leg, 0, 0) for leg in passage), self._leg(*last, gap, least)]
        curve = [point for leg in legs for point in leg]
        if not self.sheet.view.meets(Box.around(curve)):
            return curve

        pointed = not style.startswith("support to")
        behind = curve[-HEAD:][0]
        shaft = curve[:-2] if pointed else curve
        path = svg.path((round(x, 1), round(y, 1)) for x, y in [svg.towards(stops[0], curve[0], 8), *shaft])
        self.sheet.draw(Layer.LINES, symbols.line(path, style, failed=failed), order=self.ordered_unit)
        self.sheet.draw(Layer.TIPS, symbols.tip(behind, curve[-1], style, failed=failed), order=self.ordered_unit)
        self.sheet.explain(style, symbols.line("M-18 0H8", style) + symbols.tip((0, 0), (16, 0), style))
        if failed:
            body = curve[1:-HEAD] or curve[:1]
            cross = taken.clearest(sorted(body, key=lambda point: math.dist(point, body[len(body) // 2])), 9)
            taken.add(cross, 6, 0.5)
            self.sheet.draw(Layer.TIPS, at(cross, symbols.FAILED), order=self.ordered_unit)
            self.sheet.explain("failed", symbols.line("M-18 0H18", "move", failed=True) + symbols.FAILED)
        for point in curve:
            taken.add(point, 4, 0.3)
            self.sheet.under_labels.add(point, 5)
        taken.add(svg.towards(curve[-1], behind, 10 * pointed), 8, 1.5)
        return curve

    def _leg(self, start: Point, end: Point, gap: float, least: int) -> Curve:
        """The cheapest curve: little bent, clear of other marks, above all at its tip, and of `least` points."""
        overlap = self.sheet.taken.overlap
        best: Curve = []
        lowest = math.inf
        for bend in BENDS:
            if (cost := BEND_COST * abs(bend)) >= lowest:
                break
            curve = _parabola(start, end, bend, gap)
            cost += sum(overlap(point, 3) for point in curve[1:])
            cost += 3 * sum(overlap(point, 6) for point in curve[-HEAD:])
            cost += CRAMP_COST * max(0, least - len(curve))
            if cost < lowest:
                best, lowest = curve, cost
        return best


def _parabola(start: Point, end: Point, bend: float, gap: float) -> Curve:
    """Points along a parabola, from the edge of the unit at its start to `gap` before its end."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    length = math.hypot(across, down)
    bend *= min(1, 170 / (length or 1))
    count = max(2, round(length * math.hypot(1, 1.1 * bend) / STEP))
    points = []
    for step in range(count + 1):
        along = step / count
        aside = 2 * bend * along * (1 - along)
        points.append((x + along * across - aside * down, y + along * down + aside * across))
    clear = [spot for spot in points if math.dist(spot, start) > UNIT_RADIUS - 3 and math.dist(spot, end) > gap + 3]
    clear = clear or [points[count // 3]]
    return [*clear, svg.towards(end, clear[-1], min(gap, math.dist(end, clear[-1]) - 3))]
