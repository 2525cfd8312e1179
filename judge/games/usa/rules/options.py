"""The options of a game (10), and the seats that follow from them (12.1)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from judge.core.play import Role, Roles
from judge.games.usa.rules.board import NORTH, TURN_ORDER, USA
from judge.games.usa.rules.orders import ATTACK, DEFEND

UNLIMITED = -1
BONUS_NAMES = {ATTACK: "attack", DEFEND: "defense"}


class Flag(StrEnum):
    """An option that is on or off. The values are stored."""

    LOW_LUCK = "low-luck"
    TRANSPORT = "transport"
    NO_REINFORCEMENTS = "no-reinforcements"
    NO_LASERS = "no-lasers"
    EXTRA_TOKEN = "extra-token"
    KEEP_CREDITS = "keep-credits"
    FREE_CARDS = "free-cards"
    NORTHERN = "northern"
    FORWARD_ZONES = "forward-zones"
    PLAY_ON = "play-on"
    DATA_VALUES = "data-values"


# The invaders' seats for each number of players.
SEATINGS = {
    2: (("WEST", "SOUTH", "EAST", NORTH),),
    3: (("WEST", "SOUTH"), ("EAST", NORTH)),
    4: (("WEST",), ("SOUTH",), ("EAST", NORTH)),
    5: (("WEST",), ("SOUTH",), ("EAST",), (NORTH,)),
}


@dataclass(frozen=True, slots=True)
class Options:
    flags: frozenset[Flag] = frozenset()
    players: int = 4
    rounds: int = 1  # of a battle, or UNLIMITED
    bids: Mapping[Role, int] = field(default_factory=dict)
    buyers: Roles = frozenset()  # the invaders with `pu-buying`
    bonuses: Mapping[str, int] = field(default_factory=dict)  # the computer players', by ATTACK or DEFEND
    computers: Roles = frozenset()  # the powers that the judge plays just now

    def __contains__(self, flag: Flag) -> bool:
        return flag in self.flags

    @property
    def powers(self) -> tuple[Role, ...]:
        """Those in play, in turn order."""
        return tuple(power for power in TURN_ORDER if power != NORTH or Flag.NORTHERN in self.flags)

    @property
    def invaders(self) -> tuple[Role, ...]:
        return self.powers[:-1]

    @property
    def seats(self) -> list[Roles]:
        return [frozenset({USA}), *(frozenset(seat).intersection(self.powers) for seat in SEATINGS[self.players])]

    def bonus(self, power: Role, role: str) -> int:
        return self.bonuses.get(role, 0) if power in self.computers else 0

    def spelled(self) -> list[str]:
        """The options in force, each as SET takes it."""
        return [
            *(f"bid {power} {self.bids[power]}" for power in self.powers if power in self.bids),
            *([f"rounds {self.rounds}"] if self.rounds != 1 else []),
            *(flag.value for flag in Flag if flag in self.flags),
            *(f"pu-buying {power}" for power in self.powers if power in self.buyers),
            *(f"ai-bonus {BONUS_NAMES[role]} {bonus}" for role, bonus in sorted(self.bonuses.items())),
        ]
