"""Each power's colours, on the map and in text."""

from typing import NamedTuple

from judge.core.document import Coloured
from judge.core.play import Role
from judge.games.usa.rules.board import NORTH, USA


class Colours(NamedTuple):
    land: str
    dark: str
    hatching: str  # a path on a tile of 14 by 14


COLOURS = {
    USA: Colours("#faf6e8", "#1f3f8f", ""),
    "WEST": Colours("#ffc978", "#9a4a00", "M0 14 14 0M-2 2 2-2M12 16 16 12"),
    "SOUTH": Colours("#8fd6a8", "#0d6334", "M0 7H14"),
    "EAST": Colours("#d9aee8", "#6d2386", "M7 0V14"),
    NORTH: Colours("#9fc4d1", "#17505f", "M0 0 14 14M-2 12 2 16M12-2 16 2"),
}


def coloured(power: Role) -> Coloured:
    return Coloured(power, COLOURS[power].dark)
