"""A jDip map as a board's shapes: its art, each province's outline, and spots for the judge's marks.

jDip knows a province's ground by the id `_par`, and where it can be clicked by the id `par` in the MouseLayer.
"""

import math
from collections import defaultdict
from itertools import pairwise

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Json
from judge.core.svg import Point
from judge.core.words import join
from judge.games.diplomacy.boards.jdip.art import Picture, Piece, colour
from judge.games.diplomacy.boards.jdip.files import Files, at_line
from judge.games.diplomacy.boards.jdip.provinces import Provinces
from judge.games.diplomacy.boards.jdip.spots import Ring, place_marks
from judge.games.diplomacy.map.outlines import Box
from judge.games.diplomacy.map.shapes_file import LARGEST
from judge.games.diplomacy.rules.place import COAST_WORDS, Place

# In pixels. Room is the gap between a unit and the nearest other, in the most crowded quarter of the map.
LEAST_ROOM, AMPLE_ROOM = 74, 100
SHORTEST_SIDE, USUAL_SIDE, LONGEST_SIDE = 700, 1650, 5000

_MOUSE_LAYER = "MouseLayer"
_LABEL_LAYERS = {"BriefLabelLayer", "FullLabelLayer"}  # the judge writes names at a size that its reader can see


def shapes_from_art(files: Files, name: str, provinces: Provinces, file: Json) -> tuple[Json, list[str]]:
    picture = Picture(files, name)
    units, centers = _spots(picture, provinces, "UNIT"), _spots(picture, provinces, "SUPPLY_CENTER")
    scale = _scale(picture.view, [spot for place, spot in units.items() if not Place(place).coast])
    frame = Box(0, 0, round(picture.view.width * scale), round(picture.view.height * scale))
    art, outlines = _sort_out(picture.pieces(scale, _LABEL_LAYERS), provinces, frame)
    units, centers = ({key: (x * scale, y * scale) for key, (x, y) in each.items()} for each in (units, centers))

    drawn = {code for code, _ in outlines}
    outlines += [(code, _square(units[code])) for code in units if not Place(code).coast and code not in drawn]
    coast_names = [(coast, _middle_of_letters(entry)) for entry in art if (coast := _coast_named(entry))]
    marks = place_marks(frame, outlines, file["provinces"], units, centers, coast_names)
    if lacking := [
        each["name"] for each in file["provinces"] if each["kind"] != "impassable" and each["code"] not in marks
    ]:
        raise JudgeError(f"{name} does not show {join(lacking)}.")
    rings = defaultdict(list)
    for code, ring in outlines:
        rings[code].append(_written(_clockwise(ring)))
    shapes = {
        "width": frame.width,
        "height": frame.height,
        "colors": _colours(picture, file["powers"]),
        "provinces": {code: {**marks[code], "rings": rings[code]} for code in sorted(marks)},
        "art": [entry for entry in art if not _coast_named(entry)],  # the judge names the coasts
    }
    return shapes, [f"Left out of {name}: {'; '.join(sorted(picture.left_out))}."] if picture.left_out else []


def _spots(picture: Picture, provinces: Provinces, tag: str) -> dict[str, Point]:
    """Where jDip puts units or centres, by place, from the top left of the picture."""
    spots: dict[str, Point] = {}
    for element in picture.root.iterfind(f".//{{*}}PROVINCE/{{*}}{tag}"):
        parent = element.getparent()
        if parent is not None and (found := provinces.look_up(parent.get("name", ""))):
            try:
                spot = float(element.get("x", "")) - picture.view.left, float(element.get("y", "")) - picture.view.top
            except ValueError as error:
                raise JudgeError(f"{at_line(element)}: x and y must be numbers.") from error
            if 0 < spot[0] < picture.view.width and 0 < spot[1] < picture.view.height:  # 0, 0 stands for nowhere
                spots.setdefault(found[0].place(found[1]), spot)
    return spots


def _scale(view: Box, units: list[Point]) -> float:
    """The judge's marks have a fixed size, so the picture is scaled to make room for them."""
    gaps = sorted(min((math.dist(one, other) for other in units if other != one), default=math.inf) for one in units)
    room, (shorter, longer) = gaps[len(gaps) // 4] if gaps else LEAST_ROOM, sorted([view.width, view.height])
    wanted = max(LEAST_ROOM / room, min(AMPLE_ROOM / room, USUAL_SIDE / longer), SHORTEST_SIDE / shorter)
    return min(wanted, LONGEST_SIDE / longer)


def _sort_out(pieces: list[Piece], provinces: Provinces, frame: Box) -> tuple[list[Json], list[tuple[str, Ring]]]:
    """The art, and each outline with its province, the uppermost last."""
    art, painted, clickable = [], [], []
    for entry, ids in pieces:
        rings = [line for line in entry.get("lines", ()) if len(line) > 2]
        if _MOUSE_LAYER in ids:
            if code := _province(provinces, list(ids)):
                clickable += [(code, ring) for ring in rings]
            continue
        if not _is_seen(entry, frame):
            continue
        rings = [ring for ring in rings if "fill" in entry or ring[0] == ring[-1]]
        if rings and (code := _province(provinces, [each for each in ids if each[:1] == "_"])):
            entry["province"] = code
            painted += [(code, ring) for ring in rings]
        art.append(entry | {"lines": list(map(_written, entry["lines"]))} if "lines" in entry else entry)
    has_ground = {code for code, _ in painted}
    return art, painted + [(code, ring) for code, ring in clickable if code not in has_ground]


def _is_seen(entry: Json, frame: Box) -> bool:
    lines = entry.get("lines") or [entry.get("corners") or [entry["at"]]]
    has_paint = bool(entry.keys() & {"fill", "stroke", "png"})
    return has_paint and frame.meets(Box.around([(x, y) for line in lines for x, y in line]))


def _province(provinces: Provinces, ids: list[str]) -> str | None:
    return next((found[0].code for each in ids if (found := provinces.look_up(each))), None)


def _coast_named(entry: Json) -> str | None:
    coast = fold(entry.get("text", "")).upper()
    return coast if coast in COAST_WORDS else None


def _middle_of_letters(entry: Json) -> Point:
    (x, y), size = entry["at"], entry["size"]
    return x + size * {"start": 0.5, "middle": 0, "end": -0.5}[entry["anchor"]], y - size / 3


def _written(line: Ring) -> str:
    """A backdrop may reach far past the picture's edge, and is cut short there."""
    return " ".join(",".join(str(min(max(part, -LARGEST), LARGEST)) for part in point) for point in line)


def _clockwise(ring: Ring) -> Ring:
    """Rings that overlap would cancel out if they ran opposite ways."""
    area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*ring, ring[0]]))
    return ring if area >= 0 else ring[::-1]


def _square(middle: Point) -> Ring:
    x, y = map(round, middle)
    return [[x - 25, y - 25], [x + 25, y - 25], [x + 25, y + 25], [x - 25, y + 25]]


def _colours(picture: Picture, powers: Json) -> dict[str, str]:
    """A power with no plain colour of its own is left to the judge."""
    given = {fold(each.get("power", "")): each.get("color", "") for each in picture.root.iter("{*}POWERCOLOR")}
    colours: dict[str, str] = {}
    for name, power in powers.items():
        text = next((given[each] for each in map(fold, [name, *power["aliases"]]) if each in given), "")
        if not text.startswith("url") and (found := colour(text)) and found[:7] not in colours.values():
            colours[name] = found[:7]
    return colours
