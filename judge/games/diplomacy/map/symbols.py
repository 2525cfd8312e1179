"""The signs on a map, each drawn about the origin. `at` puts one in its place."""

import math
from typing import NamedTuple

from judge.core import svg
from judge.core.svg import Point, element
from judge.games.diplomacy.map.palette import BLUE, GOLD, GREEN, INK, ORANGE, PAPER, RED, WHITE, PowerStyle
from judge.games.diplomacy.rules.board import ARMY

UNIT_RADIUS = 17
BADGE_RADIUS = 11
RING_RADIUS = 21
HALO = svg.halo(PAPER, 4)


def at(point: Point, *markup: str, scale: float = 1) -> str:
    zoom = f"scale({svg.number(scale)})" if scale != 1 else ""
    return element("g", *markup, transform=f"translate({point[0]:.0f} {point[1]:.0f}){zoom}")


def _white_edged(path: str, color: str, width: float, dashes: str | None = None) -> str:
    """A line that stands out on any ground."""
    edge = element("path", d=path, fill="none", stroke=WHITE, stroke_width=width + 2.5)
    return edge + element("path", d=path, fill="none", stroke=color, stroke_width=width, stroke_dasharray=dashes)


def circle(radius: int) -> str:
    return f"M{-radius} 0a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"


def unit(kind: str, style: PowerStyle) -> str:
    """An army is a disc, and a fleet a hull."""
    outline = circle(15) if kind == ARMY else "M-21-12H21Q17 4 11 13H-11Q-17 4-21-12z"
    body = element("path", d=outline, fill=style.color, stroke=INK, stroke_width=1.6)
    return body + svg.text(style.letter, (0, 7.5), font_size=20, fill=style.lettering)


class Badge(NamedTuple):
    """It shows what a centre is to a power."""

    meaning: str
    outline: str
    fill: str = WHITE
    edge: tuple[str, float] = (INK, 1.4)
    ornament: str = ""
    needs_owning: bool = True  # it means nothing while the centre is another's

    def drawn(self, letter: str = "", *, lost: bool = False) -> str:
        """One that is `lost`, as its power does not own the centre, is small, grey and struck through."""
        lettering = svg.text(letter, (0, 5), font_size=14) if letter else ""
        if lost:
            body = element("path", d=self.outline, fill="#c9c4ba", stroke="#6b6b6b")
            stroke = element("path", d="M-13 12 13-14", stroke=RED, stroke_width=2)
            return at((0, 0), body, stroke, lettering, scale=0.85)
        body = element("path", d=self.outline, fill=self.fill, stroke=self.edge[0], stroke_width=self.edge[1])
        return body + self.ornament + lettering


OWNED = Badge("owned centre", "M-8.5-8.5h17v17h-17z")
NEUTRAL = element("circle", r=7.5, fill=WHITE, stroke=INK, stroke_width=1.4) + element("circle", r=3.8)
HOLD = _white_edged("M-9-21H9L21-9V9L9 21H-9L-21 9V-9z", INK, 2.6)
DISLODGED = element("path", d=svg.star(12, 27, 19), fill=GOLD, stroke=RED, stroke_width=2.4)
CONVOYING = _white_edged(circle(23), BLUE, 4.5, "0.1 7.1")
FROZEN = element("rect", x=-22, y=-20, width=44, height=40, rx=4, fill="#d2f6ff", stroke=BLUE, stroke_width=2.4)
BUILT = _white_edged(circle(RING_RADIUS), GREEN, 3) + _white_edged("M11 17h16M19 9v16", GREEN, 4.5)
REMOVED = _white_edged("M-19-19-9-9M19-19 9-9M-19 19-9 9M19 19 9 9", RED, 5) + _white_edged(circle(18), RED, 2.5)
DECLARED = _white_edged(circle(17), GREEN, 2.5)
FAILED = _white_edged("M-6-6 6 6M-6 6 6-6", RED, 3.6)

# An order's line: its colour, width and dashes.
STROKES = {
    "move": (INK, 4, None),
    "support to move": (GREEN, 3.4, "7 7"),
    "support to hold": (GREEN, 3.4, "7 7"),
    "convoy": (BLUE, 4.5, "0.1 8"),
    "retreat": (ORANGE, 4, "12 7 0.1 7"),
    "last move": ("#55504a", 2.6, None),
    "supported move": ("#6b6b6b", 2, None),
}


def line(path: str, style: str, *, failed: bool = False) -> str:
    color, width, dashes = STROKES[style]
    return _white_edged(path, RED if failed else color, width, dashes)


def tip(start: Point, end: Point, style: str, *, failed: bool = False) -> str:
    """The end of a line that comes from `start`: a ring or a shield for a support, and otherwise an arrowhead."""
    color = RED if failed else STROKES[style][0]
    if style == "support to hold":
        bearing = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        return at(end, element("g", _white_edged("M3-10Q-3 0 3 10", color, 5), transform=f"rotate({bearing:.0f})"))
    if style == "support to move":
        return at(end, element("circle", r=5, fill=WHITE, stroke=color, stroke_width=3.4))
    head = svg.arrowhead(start, end, 13 if style in ("supported move", "last move") else 18)
    return element("path", d=head, fill=color, stroke=WHITE, stroke_width=1)
