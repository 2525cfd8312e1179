"""What a line can say, apart from the orders that need no completing (`rules.orders`)."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.usa.rules.board import Terrain
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Split, StandingOrder, Strike, Tower
from judge.games.usa.rules.units import KINDS, Units

ALL, SOME = -1, 0  # in place of a number of units: every one, and a plural with no number
HOME = ""  # in place of a territory: where the aircraft took off
TOWER, LASER = "tower", "laser"  # named like types of unit
# The grammar's terminals
MOVING = frozenset({"MOVE", "ATTACK", "JOIN", "RETREAT", "EVACUATE", "RETURN", "LAND"})
HOMEWARD = frozenset({"RETURN", "LAND", "BACK", "HOME"})
VERBS = MOVING | {"BUY", "PLACE", "BID", "GETS", "GOES", "STRIKE", "STAY", "LEAVE"}


class Unreadable(JudgeError):
    """A line that was meant as an order, but does not say which."""


class Troop(NamedTuple):
    kind: str
    number: int


Party: TypeAlias = tuple[Troop, ...]
EVERYTHING: Party = tuple(Troop(kind, ALL) for kind in KINDS)


class Group(NamedTuple):
    """A phrase that names units."""

    kinds: tuple[str, ...]  # none in "the other" and "them"
    number: int
    homes: tuple[str, ...] = ()  # as in "the Chicago mech"
    words: frozenset[str] = frozenset()  # the terminals in it
    via: tuple[str, ...] = ()


class Spot(NamedTuple):
    """A phrase that names territories."""

    role: str  # FROM, TO, VIA, AT, OPPOSITE, or nothing
    codes: tuple[str, ...]  # a figure stands for one of the writer's zones


Phrase: TypeAlias = Group | Spot | str  # the last is a terminal of the grammar's `cue`


@dataclass(frozen=True, slots=True)
class Sentence:
    """Phrases, which become orders once it is known whose they are."""

    phrases: tuple[Phrase, ...]
    label: tuple[Phrase, ...] = ()


@dataclass(frozen=True, slots=True)
class Heading:
    word: str  # TURN, CONTINUE or STANDING
    power: Role | None = None
    round: int | None = None
    addressed: bool = False  # only "West:", which may as well begin a remark


@dataclass(frozen=True, slots=True)
class Label:
    """Words such as "Non-combat:", which cover the lines that follow."""

    text: str


class Control(Enum):
    GO = "GO"
    PASS = "PASS"
    FORFEIT = "FORFEIT"
    DROP = "DROP"
    NOTHING = ""  # as in "No attacks"


@dataclass(frozen=True, slots=True)
class Concede:
    on: bool


@dataclass(frozen=True, slots=True)
class Cancel:
    """Takes back the orders that have the names in this line."""


@dataclass(frozen=True, slots=True)
class Stay:
    """No order, but ALL leaves these units behind, and the block is refused if it names them to go."""

    party: Party
    at: str


@dataclass(frozen=True, slots=True)
class Buy:
    party: Party


@dataclass(frozen=True, slots=True)
class Placing:
    party: Party
    at: str
    bid: bool = False
    among: int = 1  # the territories that the line names for these units, without saying EACH


@dataclass(frozen=True, slots=True)
class Journey:
    """A MOVE or REGROUP as it was written. It may leave out the units' number, their origin or a step."""

    verb: str  # MOVE, REGROUP, RETURN for aircraft that must land, or BACK: a MOVE out of a battle, else a RETURN
    party: Party
    origin: str  # empty if it was left out
    steps: tuple[str, ...]
    carry: Units = ()
    but: Party = ()  # as in "all but one infantry"
    new: bool = False  # only units placed this turn
    loose: bool = False  # in words that would also do for a regroup
    dashed: bool = False  # its steps are written as a path
    if_any: bool = False  # a second base, for aircraft that the first has no room for


@dataclass(frozen=True, slots=True)
class Odds:
    """With neither attackers nor a strike, it asks about the battles that the orders on file would bring."""

    attackers: Units = ()
    strike: bool = False
    defenders: Units = ()  # none: those now in `at`
    at: str | None = None
    terrain: Terrain | None = None
    table: bool = False
    attack: Sentence | None = None  # to weigh in place of the orders on file


@dataclass(frozen=True, slots=True)
class EditUnits:
    adding: bool
    power: Role
    units: Units
    at: str


@dataclass(frozen=True, slots=True)
class EditTower:
    adding: bool
    at: str


@dataclass(frozen=True, slots=True)
class EditControl:
    at: str
    power: Role


@dataclass(frozen=True, slots=True)
class Setting:
    name: str  # a terminal of the grammar's `option`
    on: bool
    powers: tuple[Role, ...]
    numbers: tuple[int, ...]
    roles: tuple[str, ...]  # ATTACK or DEFEND


Edit: TypeAlias = EditUnits | EditTower | EditControl
Instruction: TypeAlias = (
    Buy | Placing | Journey | Stay | Tower | Strike | AutoPlace | AutoStrike | Split | StandingOrder
)
Statement: TypeAlias = Instruction | Sentence | Heading | Label | Control | Cancel | Concede | Odds | Edit | Setting
