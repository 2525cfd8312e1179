"""The colours of a map."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.rules.variant import Variant

INK = "#1c1814"
WHITE = "#ffffff"
PAPER = "#fbf6e6"
LAND = "#f1e6c8"
SEA_INK = "#174a7c"
BLUE = "#1f5fa8"
RED = "#dc1414"
GREEN = "#087a2c"
ORANGE = "#e06c00"
GOLD = "#ffd84a"

# One for each power that a board can have, in an order that sets the neighbours of Chaos apart.
_SPARE = (
    *("#cf3327", "#27398c", "#2c9a48", "#e8bd0c", "#9345b5", "#2b7fff", "#4a4038", "#f08c14", "#e05aa8"),
    *("#14958f", "#8c1d4b", "#86b81c", "#a8741c", "#5a48e0", "#0c6434", "#8a93a0", "#6e3a16"),
    *("#c34bf0", "#00f0e1", "#a587f0", "#69695a", "#3cc396", "#ff96a5", "#00f05a", "#0f0fc3", "#f0b4ff"),
    *("#b40087", "#ff69ff", "#5a69a5", "#ff5a69", "#a55a78", "#6900b4", "#00c3ff", "#5a0069"),
)


class PowerStyle(NamedTuple):
    """How a power shows on the map. Its letter tells it apart where its colour cannot."""

    name: str
    letter: str
    color: str

    @property
    def tint(self) -> str:
        return _hex(*(0.42 * part + 0.58 * pale for part, pale in zip(_parts(self.color), _parts(PAPER), strict=True)))

    @property
    def lettering(self) -> str:
        red, green, blue = _parts(self.color)
        return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.6 else WHITE


def power_styles(variant: Variant, chosen: Mapping[Role, str]) -> dict[Role, PowerStyle]:
    taken = {chosen[role] for role in variant.nations if role in chosen}
    spare = (color for color in _SPARE if color not in taken)
    return {
        role: PowerStyle(nation.name, nation.letter, chosen.get(role) or next(spare))
        for role, nation in variant.nations.items()
    }


def _parts(color: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(color[1:])]


def _hex(*parts: float) -> str:
    return "#" + bytes(round(255 * part) for part in parts).hex()
