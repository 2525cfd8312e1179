"""A scene as SVG. An owner is told by colour, by hatching and by the letter on its stacks."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.core.play import Json, Role
from judge.core.svg import Point, Value, arrowhead, document, element, halo, number, path, star, text, towards
from judge.core.words import count
from judge.games.usa.colours import COLOURS
from judge.games.usa.map.shapes import middle, outlines
from judge.games.usa.rules.board import FACTIONS, USA, Board

WIDTH, HEIGHT = 1800, 1370
MAP_HEIGHT = 1172  # the scores and the legend lie below
CLOSE_UP_WIDTH = 520  # at 390 px, its names are 11 px high
NAME_FONT = 14.5
INK, WATER, UNUSED, ALARM = "#1b1b1b", "#dcebf5", "#d5d5d5", "#c00000"
LETTERS = {"mil": "p", "inf": "i", "mec": "m", "arm": "a", "hel": "h", "bmb": "b"}
STACK_FONT, ROW, WIDEST_ROW = 22, 22, 96
EMS = {" ": 0.35, "i": 0.35, "m": 1.04, "W": 1.1, "U": 0.81, "N": 0.84}  # the letters that are not about 0.7 wide


def draw(board: Board, scene: Json) -> str:
    if "focus" in scene:
        return _close_up(board, scene)
    return document(
        WIDTH,
        HEIGHT,
        scene["title"],
        bare_map(board, scene),
        text(scene["title"], (30, 52), font_size=38, font_weight="bold", fill=INK),
        *_scores(board, scene),
        *_legend(board),
    )


def bare_map(board: Board, scene: Json) -> str:
    """With no title, scores or legend."""
    patterns = element("defs", *(_pattern(power) for power in scene["control"]))
    water = element("rect", width=WIDTH, height=MAP_HEIGHT, fill=WATER)
    return patterns + water + "".join(_territories(board, scene, outlines(board)))


def signs(board: Board) -> list[tuple[str, str]]:
    """Each sign's meaning, and the sign about the origin."""
    marks = {"city": _city, "mountain": _mountain, **_RESOURCES, "laser tower": _tower, "truck": _truck}
    marks |= {"battle": _battle, "laser strike": _strike}
    return [
        *((meaning, mark((0, 0))) for meaning, mark in marks.items()),
        ("contested", _contested([(-22, -13), (22, -13), (22, 13), (-22, 13)])),
        ("combat move", _arrow([(-44, 0), (52, 0)], INK)),
        *((board.kinds[kind].name, _stack(USA, [f"1{letter}"], (0, -12))) for kind, letter in LETTERS.items()),
    ]


def _close_up(board: Board, scene: Json) -> str:
    shapes = outlines(board)
    xs, ys = zip(*(middle(shapes[code]) for code in scene["focus"]), strict=True)
    width, height = CLOSE_UP_WIDTH, max(ys) - min(ys) + 150
    width = max(width, max(xs) - min(xs) + 120)
    left, top = max(0, min((min(xs) + max(xs) - width) / 2, WIDTH - width)), min(ys) - 75
    seen = {
        code: shape
        for code, shape in shapes.items()
        if any(left <= x <= left + width and top <= y <= top + height for x, y in shape)
    }
    key = ["i infantry, m mechanized, a armor, h helicopter,", "b bomber, p militia. A name in a box is a city."]
    return document(
        width,
        height + 48,
        scene["title"],
        element("rect", width=width, height=height, fill=WATER),
        element("g", *_territories(board, scene, seen), transform=f"translate({number(-left)} {number(-top)})"),
        element("rect", y=height, width=width, height=48, fill="white"),
        *(text(line, (10, height + 19 + 21 * row), font_size=16, fill=INK) for row, line in enumerate(key)),
        scale=1.4,
    )


def _territories(board: Board, scene: Json, shapes: Mapping[str, list[Point]]) -> Iterator[str]:
    owners = {code: power for power, codes in scene["control"].items() for code in codes}
    centres = {code: middle(shape) for code, shape in shapes.items()}
    for code, shape in shapes.items():
        owner = owners.get(code)
        fill = UNUSED if owner is None else COLOURS[owner].land if "focus" in scene else f"url(#land-{owner})"
        yield _land(code, shape, fill, bool(board.territories[code].zone))
    yield from (_contested(shapes[code]) for code in scene["contested"] if code in shapes)
    for codes in scene["moves"]:
        if all(code in centres for code in codes):
            arrow = _arrow([centres[code] for code in codes], COLOURS[scene["mover"]].dark)
            yield element("g", arrow, data_order=codes[-1])
    yield from (part for code in shapes for part in _contents(board, scene, code, centres[code]))


def _pattern(power: Role) -> str:
    colours = COLOURS[power]
    lines = element("path", d=colours.hatching, stroke=colours.dark, stroke_opacity=0.3, stroke_width=2)
    tile = element("rect", width=14, height=14, fill=colours.land) + (lines if colours.hatching else "")
    return element("pattern", tile, id=f"land-{power}", width=14, height=14, patternUnits="userSpaceOnUse")


def _land(code: str, shape: list[Point], fill: str, zone: bool) -> str:
    return element(
        "path",
        d=path(shape, closed=True),
        class_="ground",
        data_place=code,
        fill=fill,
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


class Layout(NamedTuple):
    """A territory's name, with its marks in a row above it and the stacks below, centred as a whole."""

    name: Point
    lines: list[str]  # of a name in words
    marks: list[tuple[Callable[[Point], str], Point]]
    stacks: list[tuple[Role, list[str], Point]]  # each with its rows, and the middle of its top

    def covered(self) -> Iterator[tuple[float, float, float, float]]:
        yield from ((x - 10, y - 10, x + 10, y + 10) for _, (x, y) in self.marks)
        for _, rows, (x, y) in self.stacks:
            half = max(map(_width, rows)) / 2
            yield x - half, y, x + half, y + ROW * len(rows)


def lay_out(board: Board, scene: Json, code: str, centre: Point) -> Layout:
    territory = board.territories[code]
    units = scene["units"].get(code, {})
    present: dict[Callable[[Point], str], bool] = {
        _city: territory.terrain.city and "browsing" in scene,  # whose names have no box
        _mountain: territory.terrain.mountain,
        **{mark: territory.resource == name for name, mark in _RESOURCES.items()},
        _tower: code in scene["towers"],
        _truck: code in scene["trucks"],
        _battle: code in scene["battles"],
        _strike: code in scene.get("strikes", ()),
    }
    marks = [mark for mark, there in present.items() if there]
    named = "focus" in scene and not territory.zone
    lines = textwrap.wrap(territory.short_name, 10, break_long_words=False) if named else []
    above = 20 * bool(marks) + NAME_FONT * len(lines[1:])
    rows = {power: _rows(power, units[power]) for power in COLOURS if power in units}
    heights = [ROW * len(own) + 3 for own in rows.values()]
    x, y = centre[0], centre[1] - (sum(heights) - above) / 2
    placed = [(mark, (x + 24 * (place - (len(marks) - 1) / 2), y - 3 - above)) for place, mark in enumerate(marks)]
    stacks = [(power, rows[power], (x, y + 13 + sum(heights[:place]))) for place, power in enumerate(rows)]
    return Layout((x, y), lines, placed, stacks)


def _contents(board: Board, scene: Json, code: str, centre: Point) -> Iterator[str]:
    name, lines, marks, stacks = lay_out(board, scene, code, centre)
    city = board.territories[code].terrain.city
    yield element("g", _full_name(lines, name, city) if lines else _name(code, name, city), class_="codes")
    yield element("g", *(mark(at) for mark, at in marks), *(_stack(*stack) for stack in stacks), data_place=code)


def _full_name(lines: Sequence[str], at: Point, city: bool) -> str:
    """The last line stands at the point."""
    x, y = at
    top = y - NAME_FONT * (len(lines) - 1)
    style: dict[str, Value] = {"font_size": NAME_FONT, "text_anchor": "middle", "fill": INK}
    words = "".join(text(line, (x, top + 6 + NAME_FONT * row), **style) for row, line in enumerate(lines))
    width = 0.6 * NAME_FONT * max(map(len, lines)) + 8
    box: dict[str, Value] = {"fill": "white", "stroke": INK, "stroke_width": 1.5}
    return element("rect", x=x - width / 2, y=top - 9, width=width, height=y - top + 20, **box) * city + words


def _name(code: str, at: Point, city: bool) -> str:
    x, y = at
    if not city:
        return text(code, (x, y + 7), font_size=19, text_anchor="middle", fill=INK, **halo("white", 3, 0.6))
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
    colours: dict[str, Value] = {"fill": COLOURS[power].dark, "stroke": "white"}
    plate = element("rect", x=x - width / 2, y=y, width=width, height=height, rx=6, **colours)
    style: dict[str, Value] = {"font_size": STACK_FONT, "font_weight": "bold", "text_anchor": "middle", "fill": "white"}
    return plate + "".join(text(row, (x, y + ROW * place - 3), **style) for place, row in enumerate(rows, 1))


def _mark(at: Point, outline: str, fill: str, stroke: str = "none") -> str:
    return element("path", d=outline, transform=f"translate({at[0]:g} {at[1]:g})", fill=fill, stroke=stroke)


def _city(at: Point) -> str:
    return _mark(at, "M-11 10V-2H-5V-12H3V-5H11V10z", "white", INK)


def _mountain(at: Point) -> str:
    return _mark(at, "M-13 9-4-9 1 0 5-4 13 9z", "#7a6248")


def _tower(at: Point) -> str:
    return _mark(at, "M-8 10-3-4H-7V-8H-2L0-15 2-8H7V-4H3L8 10z", "#00b7e6", INK)


def _truck(at: Point) -> str:
    return _mark(at, "M-11-7H3V-3H8L11 1V6H8V9H4V6H-4V9H-8V6H-11z", INK)


def _battle(at: Point) -> str:
    return _mark(at, star(8, 13, 6), "#ffd400", ALARM)


def _strike(at: Point) -> str:
    return _mark(at, "M4-14-8 2H-1L-4 14 8-3H1z", "#ff2d95", INK)


def _oil(at: Point) -> str:
    return _mark(at, "M0-11C3-5 7-1 7 3A7 7 0 0 1-7 3C-7-1-3-5 0-11z", INK)


def _mineral(at: Point) -> str:
    return _mark(at, "M-5-7H5L10-1 0 10-10-1z", "#8f9bb3", INK)


def _farm(at: Point) -> str:
    return _mark(at, "M-1 10V5C-8 5-10-1-10-5-4-5-2-3 0 0 1-6 4-9 10-9 10-2 7 2 1 3V10z", "#3f9b1f")


_RESOURCES = {"oil": _oil, "mineral": _mineral, "farm": _farm}


def _scores(board: Board, scene: Json) -> Iterator[str]:
    y = HEIGHT - 168
    yield element("rect", y=y - 30, width=WIDTH, height=HEIGHT - y + 30, fill="white")
    held = {power: len(set(board.cities) & set(codes)) for power, codes in scene["control"].items()}
    for place, power in enumerate(power for power in COLOURS if power in held):
        x = 30 + 355 * place
        yield element("rect", x=x, y=y - 16, width=44, height=54, fill=f"url(#land-{power})", stroke=INK)
        label = f"{power}: {count(held[power], 'city', 'cities')}"
        yield text(label, (x + 54, y + 9), font_size=28, font_weight="bold", fill=COLOURS[power].dark)
        yield text(FACTIONS[power].removeprefix("the "), (x + 54, y + 36), font_size=22, fill=INK)
    race = f"Invaders: {len(board.cities) - held[USA]} of {board.text_figures.cities_to_conquer} cities needed"
    yield text(race, (WIDTH - 30, 50), font_size=28, text_anchor="end", fill=INK)


def _legend(board: Board) -> Iterator[str]:
    y = HEIGHT - 96
    marks = {"mountain": _mountain, **_RESOURCES, "laser tower": _tower, "truck": _truck}
    yield _name("CHI", (60, y), city=True) + text("city", (98, y + 8), font_size=24, fill=INK)
    for place, (meaning, mark) in enumerate(marks.items()):
        yield mark((250 + 200 * place, y)) + text(meaning, (274 + 200 * place, y + 8), font_size=24, fill=INK)
    y += 36
    keys = (
        (60, _battle((70, y)), "battle"),
        (236, _strike((250, y)), "laser strike"),
        (470, _contested([(446, y - 13), (494, y - 13), (494, y + 13), (446, y + 13)]), "contested"),
        (730, _arrow([(670, y), (788, y)], INK), "combat move"),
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
