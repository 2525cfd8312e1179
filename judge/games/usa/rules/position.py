"""Everything public about a game in play."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from judge.core.play import Role
from judge.games.usa.rules.board import TURN_ORDER, USA, Board
from judge.games.usa.rules.units import KINDS, Units, in_type_order


class Stage(StrEnum):
    FORMING = "forming"
    TURN = "turn"  # round 0 is the setup
    REGROUP = "regroup"  # the second half of a split turn
    OVER = "over"


class Side(StrEnum):
    USA = "USA"
    INVADERS = "invaders"


class Unit(NamedTuple):
    power: Role
    kind: str
    steps: int = 0  # borders crossed this turn
    came_from: str = ""  # where its last step began, for a retreat (10.3)


def firing_order(unit: Unit) -> tuple[int, int, int, str]:
    """By power, then type (9.3). Those that moved furthest come first, and so die first (6.7)."""
    return TURN_ORDER.index(unit.power), KINDS.index(unit.kind), -unit.steps, unit.came_from


class Hand(NamedTuple):
    """What the USA was dealt as its turn opened and has not yet placed (4.2 to 4.4)."""

    cards: tuple[str, ...] = ()  # those that took effect
    units: Units = ()  # militia and credits
    tower: bool = False
    strikes: int = 0


@dataclass(slots=True)
class Position:
    """Only a `Turn` changes a position, and only its own copy."""

    control: dict[str, Role]
    stage: Stage = Stage.FORMING
    round: int = 0
    mover: Role = USA  # the first invader stands for them all while they set up
    units: dict[str, tuple[Unit, ...]] = field(default_factory=dict)  # in firing order, and never empty
    towers: frozenset[str] = frozenset()
    trucks: frozenset[str] = frozenset()
    pools: dict[Role, Units] = field(default_factory=dict)
    banks: dict[Role, int] = field(default_factory=dict)  # the PUs of just those powers that buy their units
    tokens: int = 0
    drawn: tuple[str, ...] = ()  # every card that has come up
    hand: Hand = field(default_factory=Hand)
    taken: frozenset[str] = frozenset()  # by the mover, this turn
    fought: frozenset[str] = frozenset()
    throws: int = 0
    victor: Side | None = None  # with `play-on`, known before the game is over
    champion: Role | None = None

    @classmethod
    def empty(cls, board: Board) -> "Position":
        return cls({code: territory.first_owner for code, territory in board.territories.items()})

    def copy(self) -> "Position":
        return replace(
            self, control=dict(self.control), units=dict(self.units), pools=dict(self.pools), banks=dict(self.banks)
        )

    def at(self, code: str) -> tuple[Unit, ...]:
        return self.units.get(code, ())

    def stack(self, code: str, power: Role) -> Units:
        return tuple(unit.kind for unit in self.at(code) if unit.power == power)

    def stacks(self, code: str) -> dict[Role, Units]:
        return {power: self.stack(code, power) for power in dict.fromkeys(unit.power for unit in self.at(code))}

    def forces(self, power: Role) -> Units:
        return in_type_order(unit.kind for units in self.units.values() for unit in units if unit.power == power)

    def cities(self, board: Board, power: Role) -> list[str]:
        return [city for city in board.cities if self.control[city] == power]

    def invader_cities(self, board: Board) -> int:
        return len(board.cities) - len(self.cities(board, USA))

    def are_enemies(self, one: Role, other: Role) -> bool:
        return one != other and (USA in (one, other) or self.victor is Side.INVADERS)  # 1.1, 10.10

    def is_contested(self, code: str) -> bool:
        units = self.at(code)
        return bool(units) and self.are_enemies(units[0].power, units[-1].power)  # the USA's units come last

    def add(self, code: str, unit: Unit) -> None:
        self.units[code] = tuple(sorted((*self.at(code), unit), key=firing_order))

    def remove(self, code: str, unit: Unit) -> None:
        units = list(self.units.pop(code))
        units.remove(unit)
        if units:
            self.units[code] = tuple(units)
