"""Provinces named in words, on a close-up. Each name takes the clearest spot in its province, or yields to its code."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from judge.core import svg
from judge.core.svg import Point, element
from judge.games.diplomacy.map.outlines import Box, Shape
from judge.games.diplomacy.map.palette import INK, SEA_INK
from judge.games.diplomacy.map.sheet import Layer, Sheet
from judge.games.diplomacy.map.symbols import HALO
from judge.games.diplomacy.rules.board import Board

LETTERS_ACROSS = 35  # the view's width in type sizes, which makes letters 11 px high on a phone
NUDGES = sorted(product((0, -14, 14, -28, 28), (0, -10, 10, -22, 22, -36, 36, 52)), key=lambda step: math.hypot(*step))
GRID = 36  # between the spots tried in a province whose usual spot is out of view
TOLERATED = 420  # the most that a name may cost, where it costs twice the area of the marks that it covers
OUTSIDE_COST, STEP_COST, WIDTH_COST = 300, 3, 2  # on the same scale


class Name(NamedTuple):
    lines: tuple[str, ...]
    box: Box


def place_names(sheet: Sheet, board: Board, first: Sequence[str]) -> dict[str, Name]:
    """Take ground for the names: those of `first` and its neighbours while there is most room."""
    size = _type_size(sheet)
    shapes = sheet.shapes.provinces
    passable = [code for code, province in board.provinces.items() if province.kind != "impassable"]
    seen = [code for code in passable if _in_view(sheet, shapes[code])]
    steps = board.distances(first)
    names: dict[str, Name] = {}
    for code in sorted(seen, key=lambda code: steps.get(code, len(shapes))):
        spots = _spots(sheet, shapes[code])
        taken = [name.box for name in names.values()]
        forms = _forms(board.provinces[code].name)
        tolerated = TOLERATED * (3 if steps.get(code, 2) < 2 else 1)
        alike = [shapes[other] for other in seen if (other in board.waters) == (code in board.waters)]
        name = _fit(sheet, shapes[code], spots, forms, taken, tolerated, alike)
        if name := name or _fit(sheet, shapes[code], spots, [(code,)], taken, 2 * tolerated, alike):
            names[code] = name
    for name in names.values():
        for disc in _discs(name, size):
            sheet.taken.add(disc, 8)
    return names


def write_names(sheet: Sheet, board: Board, names: Mapping[str, Name]) -> None:
    size = _type_size(sheet)
    written = []
    for code, name in names.items():
        halo = HALO if sheet.needs_halo(_discs(name, size), 8) else {}
        ink = SEA_INK if code in board.waters else INK
        middle = round(name.box.middle[0])
        lines = (svg.text(line, (middle, y)) for line, y in zip(name.lines, _baselines(name, size), strict=True))
        written.append(element("g", *lines, fill=ink, **halo))
    sheet.draw(Layer.LABELS, element("g", *written, font_size=size, font_weight=400))


def _type_size(sheet: Sheet) -> int:
    return round(sheet.view.width / LETTERS_ACROSS)


def _discs(name: Name, size: int) -> list[Point]:
    columns = range(round(name.box.left) + 8, round(name.box.right), 16)
    return [(x, y - size / 3) for x, y in product(columns, _baselines(name, size))]


def _in_view(sheet: Sheet, shape: Shape) -> bool:
    return any(ring.box.meets(sheet.view) for ring in shape.rings)


def _encloses(shape: Shape, spot: Point) -> bool:
    return any(ring.box.holds(spot) and ring.encloses(spot) for ring in shape.rings)


def _strays(points: list[Point], shape: Shape, others: list[Shape]) -> bool:
    return any(_encloses(other, point) for point in points if not _encloses(shape, point) for other in others)


def _baselines(name: Name, size: int) -> list[int]:
    return [round(name.box.top + size * (line + 0.8)) for line in range(len(name.lines))]


def _forms(name: str) -> list[tuple[str, ...]]:
    """The name on one line, and broken between its words."""
    words = name.replace("-", "- ").split()
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return [(name,), *sorted(halves, key=lambda pair: max(map(len, pair)))[:1], *[tuple(words)] * (len(words) == 3)]


def _width(line: str) -> float:
    """In type sizes, near enough for DejaVu Sans."""
    return sum(0.33 if each in "ijltfrIJ .'-" else 0.93 if each in "mwMW" else 0.64 for each in line)


def _spots(sheet: Sheet, shape: Shape) -> list[Point]:
    """Where the name's middle could go, the best first."""
    (x, y), view = shape.label, sheet.view
    if view.holds(shape.label, -10):
        spots = [(x + across, y + down) for across, down in NUDGES]
        if view.holds(shape.label, 60):
            return spots
    else:
        spots = []
    columns, rows = range(round(view.left), round(view.right), GRID), range(round(view.top), round(view.bottom), GRID)
    near = [spot for spot in product(columns, rows) if any(ring.box.holds(spot) for ring in shape.rings)]
    inside = {spot for spot in near if _encloses(shape, spot)}
    deep = [(x, y) for x, y in sorted(inside) if {(x - GRID, y), (x + GRID, y), (x, y - GRID), (x, y + GRID)} <= inside]
    return spots + sorted(deep, key=lambda spot: math.dist(spot, shape.label))[:12]


def _fit(
    sheet: Sheet,
    shape: Shape,
    spots: list[Point],
    forms: list[tuple[str, ...]],
    taken: list[Box],
    most: float,
    alike: list[Shape],
) -> Name | None:
    """`alike` are the provinces that the name would be taken for, if it stood in one."""
    if not spots:
        return None
    size = _type_size(sheet)
    reach = Box.around(spots, 7 * size)
    others = [box for box in taken if box.meets(reach)]
    covered = [box for box in sheet.covered if box.meets(reach)]
    is_cut_off = not sheet.view.holds(shape.label, size)  # so little of it may show that all the name must be in it
    best, lowest = None, most
    for spot, name in _trials(spots, forms, size):
        box = name.box
        cost = STEP_COST * min(math.dist(spot, spots[0]), 60) + max(0, box.width - 6 * size) * WIDTH_COST
        if cost >= lowest or not (sheet.view.holds(box[:2], 2) and sheet.view.holds(box[2:], 2)):
            continue
        cost += 2 * sum(map(box.overlap, covered)) + 6 * sum(map(box.overlap, others))
        if cost < lowest and not _encloses(shape, spot):
            cost += OUTSIDE_COST
        ends = [(box.left + size / 2, spot[1]), (box.right - size / 2, spot[1])] if is_cut_off else []
        if cost < lowest and (spot == shape.label or not _strays([spot, *ends], shape, alike)):
            best, lowest = name, cost
    return best


def _trials(spots: list[Point], forms: list[tuple[str, ...]], size: int) -> Iterator[tuple[Point, Name]]:
    extents = [(lines, size * max(map(_width, lines)) / 2 + 1, size * len(lines) / 2) for lines in forms]
    for (x, y), (lines, across, down) in product(spots, extents):
        yield (x, y), Name(lines, Box(x - across, y - down, x + across, y + down))
