"""What came of a phase, and why, as data. Reports find the words, and store the enums' values."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.diplomacy.rules.calendar import AUTUMN
from judge.games.diplomacy.rules.orders import Order
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit


class IllegalOrder(JudgeError):
    """The message says why, in whole sentences and with names in full."""


class Why(Enum):
    """Why an order failed. Each comment says what `Cause.units` holds."""

    STANDOFF = "standoff"  # the others that moved to the same province at least as strongly, strongest first
    REPELLED = "repelled"  # the unit that stayed in the province
    HEAD_TO_HEAD = "head_to_head"  # the unit that came the other way
    OWN_UNIT = "own_unit"  # the mover's own unit, which stayed in the province
    OCEAN = "ocean"  # none: the move into an ocean had no uncut support (M3)
    NO_CONVOY = "no_convoy"  # none: the fleets ordered to convoy made no chain
    CONVOY_BROKEN = "convoy_broken"  # the convoying fleets that were dislodged
    PARADOX = "paradox"  # none: the convoy failed by the Szykman rule
    CUT = "cut"  # the attackers that cut the support
    VOID = "void"  # the unit to be supported or convoyed, which did something else
    FROZEN = "frozen"  # the frozen unit: the one with this result, or the one that it supported (E7)
    RETREAT_CLASH = "retreat_clash"  # the others that retreated to the same province


class Cause(NamedTuple):
    why: Why
    units: tuple[Unit, ...] = ()
    strength: int = 0  # of the move that failed
    against: int = 0  # the strength that stopped it
    discounted: int = 0  # supports left out of `strength`, as no power helps to dislodge its own unit


class Dislodgement(NamedTuple):
    attacker: Unit
    strength: int
    against: int
    retreats: tuple[Place, ...]  # empty: the unit is destroyed


class Result(NamedTuple):
    """What became of one unit, or of one build, removal or waive."""

    power: Role
    order: Order  # exact
    given: bool = True  # False: the judge's default, a Hold, Disband or Waive
    cause: Cause | None = None  # None: the order did what it said
    dislodged: Dislodgement | None = None
    strength: int = 0  # of a move that succeeded
    route: tuple[str, ...] = ()  # the waters that a convoyed army crossed or was to cross, if a chain was ordered

    @property
    def unit(self) -> Unit | None:
        """The unit ordered or built; None for a waive."""
        piece = getattr(self.order, "unit", None)
        return Unit(self.power, *piece) if piece else None


class Change(Enum):
    """Each comment says which fields of `Event` are filled."""

    # When autumn ends (W1)
    CAPTURED = "captured"  # provinces: one centre; other: its last owner, if any
    HOME_REGAINED = "home_regained"  # provinces; other: the power that loses it (B2)
    TARGET_TAKEN = "target_taken"  # provinces; number: the raises now (E5)
    TARGET_MISSED = "target_missed"  # provinces
    EMPIRE = "empire"  # number: its centres (E2)
    ROME = "rome"  # provinces: the western capital, now the power's own (E4)
    VICTORY = "victory"  # number: its centres
    TIE = "tie"  # number: its centres; one event for each power in the tie (E9)
    # In winter (W2)
    OUT = "out"
    SURPLUS = "surplus"  # number: the frozen units kept beyond its centres (E8)
    HOME_DESTROYED = "home_destroyed"  # provinces; default
    HOME_NAMED = "home_named"  # provinces; default; other: the power that loses it, if any (H4)
    NO_HOME = "no_home"  # number: the flag, under which no centre was eligible (H2)
    FLAG_LAPSED = "flag_lapsed"  # number
    ISC_MADE = "isc_made"  # provinces
    CAPITAL_NAMED = "capital_named"  # provinces
    SITES = "sites"  # provinces: all of next winter's BSCs; default: the judge chose some
    FLAGGED = "flagged"  # number
    TARGET_ANNOUNCED = "target_announced"  # provinces
    TARGET_REPEATED = "target_repeated"  # provinces; default
    TARGET_RETIRED = "target_retired"  # provinces
    FROZEN = "frozen"  # provinces: all that are frozen for the coming year
    THAWED = "thawed"  # provinces


class Event(NamedTuple):
    change: Change
    power: Role
    provinces: tuple[str, ...] = ()
    number: int = 0
    other: Role | None = None
    default: bool = False  # the judge's choice, for want of an order


class Turn:
    def __init__(
        self, before: Position, after: Position, events: Sequence[Event], explain: Callable[[], Sequence[Result]]
    ) -> None:
        self.before = before
        self.after = after
        self.events = events
        self.explain = explain

    @property
    def ends_autumn(self) -> bool:
        """Whether the centres were counted."""
        return self.before.phase.season == AUTUMN != self.after.phase.season

    @cached_property
    def results(self) -> Sequence[Result]:
        """By power; then by province, or in winter as ordered. Worked out only for those who ask."""
        return self.explain()
