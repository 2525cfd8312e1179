"""What a line says, as values. Names are not yet settled: that takes a position."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from judge.core.play import Role
from judge.games.diplomacy.parse.lexer import Token
from judge.games.diplomacy.rules.orders import Topic


class Verb(StrEnum):
    HOLD = auto()
    MOVE = auto()
    SUPPORT = auto()
    CONVOY = auto()
    RETREAT = auto()
    DISBAND = auto()
    REMOVE = auto()  # a word for DISBAND that can only be meant for winter
    DESTROY = auto()  # DISBAND, where it could not mean a home
    BUILD = auto()
    NONE = auto()  # a unit alone: in winter, a build or a removal
    WAIVE = auto()
    DECLARE = auto()
    REPEAT = auto()
    RETIRE = auto()
    PASS = auto()


MOVEMENT_VERBS = frozenset({Verb.HOLD, Verb.MOVE, Verb.SUPPORT, Verb.CONVOY})


class Every(StrEnum):
    ALL = auto()
    OTHERS = auto()  # those with no order yet


class WrittenPlace(NamedTuple):
    name: Token
    coast: str = ""
    kind: str = ""  # of the unit said to be there


@dataclass(eq=False, slots=True)
class Draft:
    """An order as it was written. Lines are remembered, so a draft is shared, and is never changed."""

    verb: Verb
    unit: WrittenPlace | None = None  # or what a declaration names
    helped: WrittenPlace | None = None
    to: WrittenPlace | None = None
    fallbacks: tuple[WrittenPlace | None, ...] = ()  # further choices of retreat; None: disband
    route: tuple[WrittenPlace, ...] = ()
    via: bool = False
    topic: Topic | None = None
    every: Every | None = None  # in place of `unit`
    kind: str = ""  # of the units meant, where no place is named
    number: int = 1  # of builds waived
    power: Role | None = None
    doubtful: bool = False  # it may be talk, so it is worth a refusal only if it names a unit of the sender's

    @property
    def places(self) -> list[WrittenPlace]:
        return [written for written in (self.unit, self.helped, self.to, *self.fallbacks, *self.route) if written]


class ListHeading(NamedTuple):
    """As in "Builds:", with the names below."""

    verb: Verb
    topic: Topic | None = None
    may_be_order: bool = False  # "Disband", in a retreat phase


class Heading(NamedTuple):
    """As in "Franks:", "My orders" or "England, Spring 1901"."""

    power: Role | None = None
    season: str = ""
    year: int | None = None
    retreats: bool | None = None  # whether it says that retreats follow, or that moves do
    is_loose: bool = False  # no colon or dash sets it off, so a power may be the subject of a sentence

    def under(self, outer: "Heading") -> "Heading":
        when, retreats = self if self.season else outer, outer.retreats if self.retreats is None else self.retreats
        return Heading(self.power or outer.power, when.season, when.year, retreats, self.is_loose and outer.is_loose)


class Mistake(NamedTuple):
    """A try at an order, which is none."""

    reason: str
    unit: Token | None = None  # if given, it is a try only when the sender has a unit there
    only_alone: bool = False  # "Move to Burgundy" is talk if its sentence goes on


class Talk(NamedTuple):
    remark: str = ""  # why an order in it was not obeyed
    proposes: bool = False  # "England suggests:", so the orders below are not the writer's


Utterance: TypeAlias = Draft | Mistake | Talk  # what gets a verdict
Statement: TypeAlias = Utterance | ListHeading | Heading


class When(NamedTuple):
    season: str
    kind: str
    year: int | None


class Presence(NamedTuple):
    written: WrittenPlace
    powers: tuple[Role, ...]  # a sound one has at most one power and one kind
    kinds: tuple[str, ...]


class Negation(NamedTuple):
    of: "Condition"


class Junction(NamedTuple):
    left: "Condition"
    both: bool  # AND; else OR
    right: "Condition"


Condition: TypeAlias = Presence | Negation | Junction


class Control(NamedTuple):
    """A line that governs other lines. A faulty PHASE or IF has neither `when` nor `condition`."""

    word: str  # its terminal: PHASE, IF, ELSE_IF, ELSE, ENDIF, CLEAR, SET_WAIT or SET_NOWAIT
    when: When | None = None
    condition: Condition | None = None
    doubtful: bool = False  # it is talk, unless an ELSE or ENDIF below belongs to it


class ParsedLine(NamedTuple):
    """All that a line says."""

    text: str  # cleaned
    statements: tuple[Utterance | ListHeading, ...] = ()
    heading: Heading | None = None  # its power is that of each order that names no other
    control: Control | None = None
    in_result: bool | None = None  # of the lines below, if this one begins or ends a result that was pasted back


class Setting(NamedTuple):
    word: str  # SET_PLAYERS or SET_CENTERS
    number: int | None


class Edit(NamedTuple):
    subject: str
    powers: tuple[Role, ...] = ()
    kinds: tuple[str, ...] = ()
    places: tuple[WrittenPlace, ...] = ()
    numbers: tuple[int, ...] = ()
    nothing: bool = False  # NONE or NEUTRAL
