"""The orders of section 13 as values. `str` gives each one's fixed spelling."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.usa.rules.units import KINDS, Units, spell

ATTACK = "ATTACK"
DEFEND = "DEFEND"


class Illegal(JudgeError):
    """An order that breaks a rule."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} (rule {rule}).")
        self.rule, self.reason = rule, reason


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


@dataclass(frozen=True, slots=True)
class Place:
    units: Units
    at: str

    def __str__(self) -> str:
        return f"PLACE {spell(self.units)} {self.at}"


@dataclass(frozen=True, slots=True)
class Bid:
    units: Units
    at: str

    def __str__(self) -> str:
        return f"BID {spell(self.units)} {self.at}"


@dataclass(frozen=True, slots=True)
class Tower:
    at: str

    def __str__(self) -> str:
        return f"TOWER {self.at}"


@dataclass(frozen=True, slots=True)
class Movement:
    units: Units
    path: tuple[str, ...]
    carry: Units = ()
    every: Units = ()  # the types of which all that are free to move go

    def spelled(self, verb: str) -> str:
        every = "ALL" if self.every == KINDS else _words(*(f"ALL {kind}" for kind in self.every))
        return _words(verb, spell(self.units), every, "-".join(self.path), self.carry and f"CARRY {spell(self.carry)}")


@dataclass(frozen=True, slots=True)
class Move(Movement):
    def __str__(self) -> str:
        return self.spelled("MOVE")


@dataclass(frozen=True, slots=True)
class Regroup(Movement):
    def __str__(self) -> str:
        return self.spelled("REGROUP")


@dataclass(frozen=True, slots=True)
class Strike:
    targets: tuple[str, ...]

    def __str__(self) -> str:
        return _words("STRIKE", *self.targets)


@dataclass(frozen=True, slots=True)
class AutoPlace:
    def __str__(self) -> str:
        return "AUTO PLACE"


@dataclass(frozen=True, slots=True)
class AutoStrike:
    def __str__(self) -> str:
        return "AUTO STRIKE"


@dataclass(frozen=True, slots=True)
class Split:
    def __str__(self) -> str:
        return "SPLIT"


@dataclass(frozen=True, slots=True)
class Losses:
    role: str | None = None  # ATTACK, DEFEND, or None for both
    at: str | None = None
    kinds: tuple[str, ...] = ()  # the first dies first
    keep_land: bool = False

    def __str__(self) -> str:
        return _words("LOSSES", self.role, self.at and f"AT {self.at}", *self.kinds, self.keep_land and "KEEPLAND")


@dataclass(frozen=True, slots=True)
class Decks:
    decks: tuple[int, ...]

    def __str__(self) -> str:
        return _words("DECKS", *self.decks)


@dataclass(frozen=True, slots=True)
class Retreat:
    at: str | None = None
    below: int = 0  # with `after` also 0: never
    after: int = 0
    to: str | None = None

    def __str__(self) -> str:
        when = _words(self.below and f"BELOW {self.below}", self.after and f"AFTER {self.after}") or "NEVER"
        return _words("RETREAT", self.at and f"AT {self.at}", when, self.to and f"TO {self.to}")


StandingOrder: TypeAlias = Losses | Decks | Retreat
Order: TypeAlias = Place | Bid | Tower | Move | Regroup | Strike | AutoPlace | AutoStrike | Split | StandingOrder


class Slot(NamedTuple):
    """The turn, or second half of a turn, that a block is for."""

    power: Role
    round: int
    continued: bool = False

    def __str__(self) -> str:
        return f"{'CONTINUE' if self.continued else 'TURN'} {self.power} {self.round}"


class Block(NamedTuple):
    orders: tuple[Order, ...] = ()
    go: bool = False

    def lines(self, slot: Slot) -> list[str]:
        return [str(slot), *map(str, self.orders), *(["GO"] if self.go else [])]
