"""A scene as SVG. An owner is told by colour, by hatching and by the letter on its stacks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.core.play import Json, Role
from judge.core.svg import Point, Value, arrowhead, document, element, path, text, towards
from judge.games.usa.map.shapes import middle, outlines
from judge.games.usa.rules.board import NORTH, USA, Board

WIDTH, HEIGHT = 1800, 1320
INK, WATER, UNUSED, ALARM = "#1b1b1b", "#dcebf5", "#d5d5d5", "#c00000"
LETTERS = {"mil": "p", "inf": "i", "mec": "m", "arm": "a", "hel": "h", "bmb": "b"}
STACK_FONT, ROW, WIDEST_ROW = 22, 22, 96
EMS = {" ": 0.35, "i": 0.35, "m": 1.04, "W": 1.1, "U": 0.81, "N": 0.84}  # the letters that are not about 0.7 wide


class Livery(NamedTuple):
    land: str
    dark: str
    hatching: str  # a path on a tile of 14 by 14


LIVERIES = {
    USA: Livery("#faf6e8", "#1f3f8f", ""),
    "WEST": Livery("#ffc978", "#9a4a00", "M0 14 14 0M-2 2 2-2M12 16 16 12"),
    "SOUTH": Livery("#8fd6a8", "#0d6334", "M0 7H14"),
    "EAST": Livery("#d9aee8", "#6d2386", "M7 0V14"),
    NORTH: Livery("#9fc4d1", "#17505f", "M0 0 14 14M-2 12 2 16M12-2 16 2"),
}


def draw(board: Board, scene: Json) -> str:
    owners = {code: power for power, codes in scene["control"].items() for code in codes}
    shapes = outlines(board)
    centres = {code: middle(shape) for code, shape in shapes.items()}
    return document(
        WIDTH,
        HEIGHT,
        scene["title"],
        element("defs", *(_pattern(power) for power in scene["control"])),
        element("rect", width=WIDTH, height=HEIGHT, fill=WATER),
        *(_land(shape, owners.get(code), bool(board.territories[code].zone)) for code, shape in shapes.items()),
        *(_contested(shapes[code]) for code in scene["contested"]),
        *(_arrow([centres[code] for code in codes], LIVERIES[scene["mover"]].dark) for codes in scene["moves"]),
        *(part for code in board.territories for part in _contents(board, scene, code, centres[code])),
        text(scene["title"], (30, 52), font_size=38, font_weight="bold", fill=INK),
        *_scores(board, scene),
        *_legend(board),
    )


def _pattern(power: Role) -> str:
    livery = LIVERIES[power]
    lines = element("path", d=livery.hatching, stroke=livery.dark, stroke_opacity=0.3, stroke_width=2)
    tile = element("rect", width=14, height=14, fill=livery.land) + (lines if livery.hatching else "")
    return element("pattern", tile, id=f"land-{power}", width=14, height=14, patternUnits="userSpaceOnUse")


def _land(shape: list[Point], owner: Role | None, zone: bool) -> str:
    return element(
        "path",
        d=path(shape, closed=True),
        fill=f"url(#land-{owner})" if owner else UNUSED,
        fill_opacity=0.6 if zone else None,
        stroke="#6b6b6b",
        stroke_width=1.6,
        stroke_linejoin="round",
    )


def _contested(shape: list[Point]) -> str:
    return element(
        "path", d=path(shape, closed=True), fill="none", stroke=ALARM, stroke_width=5, stroke_dasharray="10 5"
    )


def _arrow(points: list[Point], colour: str) -> str:
    """It stops short of the labels at both ends."""
    room = min(34.0, math.dist(points[-2], points[-1]) / 3)
    tip = towards(points[-1], points[-2], room)
    line = [towards(points[0], points[1], 22), *points[1:-1], towards(tip, points[-2], 10)]
    shaft = element("path", d=path(line), fill="none", stroke=colour, stroke_width=4, stroke_linejoin="round")
    return element("g", shaft, element("path", d=arrowhead(points[-2], tip, 17), fill=colour), opacity=0.7)


def _contents(board: Board, scene: Json, code: str, centre: Point) -> Iterator[str]:
    """The name, with its marks in a row above it and the stacks below, centred as a whole."""
    territory = board.territories[code]
    units = scene["units"].get(code, {})
    stacks = {power: _rows(power, units[power]) for power in LIVERIES if power in units}
    present = (territory.terrain.mountain, code in scene["towers"], code in scene["trucks"], code in scene["battles"])
    marks = [mark for mark, there in zip((_mountain, _tower, _truck, _battle), present, strict=True) if there]
    x, y = centre[0], centre[1] - (sum(ROW * len(rows) + 3 for rows in stacks.values()) - 20 * bool(marks)) / 2
    for number, mark in enumerate(marks):
        yield mark((x + 25 * (number - (len(marks) - 1) / 2), y - 23))
    yield _name(code, (x, y), territory.terrain.city)
    y += 13
    for power, rows in stacks.items():
        yield _stack(power, rows, (x, y))
        y += ROW * len(rows) + 3


def _name(code: str, at: Point, city: bool) -> str:
    x, y = at
    if not city:
        halo: dict[str, Value] = {"stroke": "white", "stroke_width": 3, "stroke_opacity": 0.6, "paint_order": "stroke"}
        return text(code, (x, y + 7), font_size=19, text_anchor="middle", fill=INK, **halo)
    plate = element("rect", x=x - 29, y=y - 12, width=58, height=24, fill="white", stroke=INK, stroke_width=2.5)
    return plate + text(code, (x, y + 7), font_size=20, font_weight="bold", text_anchor="middle", fill=INK)


def _rows(power: Role, counts: Mapping[str, int]) -> list[str]:
    """A stack in words. A mixed one takes more rows, and never smaller letters."""
    rows = [power[0]]
    for word in (f"{counts[kind]}{letter}" for kind, letter in LETTERS.items() if kind in counts):
        if _width(f"{rows[-1]} {word}") <= WIDEST_ROW:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


def _width(row: str) -> float:
    return STACK_FONT * sum(EMS.get(letter, 0.7) for letter in row)


def _stack(power: Role, rows: Sequence[str], top: Point) -> str:
    x, y = top
    width, height = max(map(_width, rows)) + 10, ROW * len(rows) + 2
    colours: dict[str, Value] = {"fill": LIVERIES[power].dark, "stroke": "white"}
    plate = element("rect", x=x - width / 2, y=y, width=width, height=height, rx=6, **colours)
    style: dict[str, Value] = {"font_size": STACK_FONT, "font_weight": "bold", "text_anchor": "middle", "fill": "white"}
    return plate + "".join(text(row, (x, y + ROW * number - 3), **style) for number, row in enumerate(rows, 1))


def _mark(at: Point, outline: str, fill: str, stroke: str = "none") -> str:
    return element("path", d=outline, transform=f"translate({at[0]:g} {at[1]:g})", fill=fill, stroke=stroke)


def _mountain(at: Point) -> str:
    return _mark(at, "M-13 9-4-9 1 0 5-4 13 9z", "#7a6248")


def _tower(at: Point) -> str:
    return _mark(at, "M-8 10-3-4H-7V-8H-2L0-15 2-8H7V-4H3L8 10z", "#00b7e6", INK)


def _truck(at: Point) -> str:
    return _mark(at, "M-11-7H3V-3H8L11 1V6H8V9H4V6H-4V9H-8V6H-11z", INK)


def _battle(at: Point) -> str:
    spikes = [(math.tau * number / 16, 6 if number % 2 else 13) for number in range(16)]
    star = path(((reach * math.cos(angle), reach * math.sin(angle)) for angle, reach in spikes), closed=True)
    return _mark(at, star, "#ffd400", ALARM)


def _scores(board: Board, scene: Json) -> Iterator[str]:
    y = HEIGHT - 108
    yield element("rect", y=y - 40, width=WIDTH, height=HEIGHT - y + 40, fill="white")
    yield text("Cities:", (30, y + 10), font_size=30, fill=INK)
    held = {power: len(set(board.cities) & set(codes)) for power, codes in scene["control"].items()}
    for number, power in enumerate(power for power in LIVERIES if power in held):
        x = 150 + 235 * number
        yield element("rect", x=x, y=y - 20, width=44, height=40, fill=f"url(#land-{power})", stroke=INK)
        label = f"{power} {held[power]}"
        yield text(label, (x + 54, y + 11), font_size=30, font_weight="bold", fill=LIVERIES[power].dark)
    race = f"Invaders: {len(board.cities) - held[USA]} of {board.text_figures.cities_to_conquer} needed"
    yield text(race, (WIDTH - 30, y + 10), font_size=30, text_anchor="end", fill=INK)


def _legend(board: Board) -> Iterator[str]:
    y = HEIGHT - 60
    keys = (
        (60, _name("CHI", (60, y), city=True), "city"),
        (220, _mountain((230, y)), "mountain"),
        (420, _tower((430, y)), "laser tower"),
        (640, _truck((650, y)), "truck"),
        (790, _battle((800, y)), "battle"),
        (960, _contested([(936, y - 13), (984, y - 13), (984, y + 13), (936, y + 13)]), "contested"),
        (1200, _arrow([(1140, y), (1258, y)], INK), "combat move"),
    )
    for x, symbol, meaning in keys:
        yield symbol + text(meaning, (x + 38, y + 8), font_size=24, fill=INK)
    yield text("A corner is not a border.", (WIDTH - 30, y + 8), font_size=24, text_anchor="end", fill=INK)
    y += 36
    names = ", ".join(f"{letter} {board.kinds[kind].name}" for kind, letter in LETTERS.items())
    yield _stack("WEST", _rows("WEST", {"inf": 2, "arm": 1}), (80, y - 12))
    yield text(
        f"is WEST's 2 inf 1 arm: {names.replace('militia', 'militia (partisans)')}",
        (145, y + 8),
        font_size=24,
        fill=INK,
    )
