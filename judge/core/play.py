"""The values that pass between the host and a game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

Json: TypeAlias = Any
Role: TypeAlias = str  # a power, in capitals
Roles: TypeAlias = frozenset[Role]
S = TypeVar("S")

MASTER: Role = "MASTER"


class Power(NamedTuple):
    """A role as people name it."""

    role: Role
    name: str
    letter: str  # one capital or digit; M and O are the master's and the observers'
    aliases: tuple[str, ...] = ()


class Level(StrEnum):
    """How well the computer plays a seat."""

    SIMPLE = "simple"  # by rules of thumb, at once
    STRONG = "strong"  # by search, which takes time


class Line(NamedTuple):
    number: int  # in the mail, from 1
    text: str


def numbered(texts: Iterable[str]) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(texts, 1)]


class Outcome(Enum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    PROSE = "prose"  # not an order, and not a failed attempt at one


class Doubt(str):
    """A remark that the writer may have meant something else. A practice game asks before it plays on."""


class Verdict(NamedTuple):
    """What became of a line. A line with several orders may have several verdicts."""

    line: Line
    outcome: Outcome
    remark: str = ""  # why it was refused; or how it was read, if that is worth saying


class Notice(NamedTuple):
    """Something to tell players. Only a notice to all is public: it also reaches observers, forums and the archive."""

    subject: str  # the host puts the game's name in front
    text: str
    to: Role | None = None
    scene: Json = None  # what `Rules.draw` needs for the map that goes with it
    postscript: bool = False  # added to that role's copy of the step's first public notice, not mailed by itself
    report: Json = None  # a turn's public result as data, for `Rules.report` and `Rules.brief`


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    state: S
    notices: tuple[Notice, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    waits: Mapping[Role, bool] = field(default_factory=dict)  # SET [NO]WAIT lines in blocks that just took effect


class Status(NamedTuple):
    phase: str  # differs for every step of a game: "S455M", "Round 3, West"
    label: str  # the same, as mail subjects spell it: "S0455M"
    period: str  # the stretch of the game that a summary gives one row: "460", "Round 3", "1340s"
    pace: str  # a key of `Rules.paces`
    acting: Roles  # who has something to decide in this phase
    waiting: Roles  # those of them who still owe it; the master is a role too
    alive: Roles
    winners: Roles | None = None  # None while the game goes on; empty if it ended with no winner


class Pace(NamedTuple):
    """The deadline settings for one kind of phase, with njudge's names. Spans are in hours."""

    clock: int = -1  # minutes past midnight, or -1 for any time of day
    min: float = 0
    next: float = 71
    grace: float | None = None  # None: no grace, or `usual_grace` once the master sets NO NMR
    delay: float = 0
    days: str = "-MTWTF-"
    usual_grace: float = 167
    counts_misses: bool = True  # two such phases missed running open the seat to a replacement

    def grace_hours(self, nmr: bool) -> float:
        if self.grace is not None:
            return self.grace
        return 0 if nmr else self.usual_grace


class Traits(NamedTuple):
    """What the host must know of a game to run it."""

    throws_dice: bool = False  # so the host commits to a seed
    open_table: bool = False  # seats may stay empty, a player may take several, and the master starts the game
    votes: bool = False  # draws and concessions
    holding: str = "centres"  # what `Rules.holdings` lists
    tapped_orders: bool = False  # it has an `order_form`, so mails carry an order key
    strong_player: bool = False  # without one, the simple player plays at every level


class Usage(NamedTuple):
    """One kind of order, for HELP."""

    name: str  # the word that HELP finds it by
    syntax: str
    meaning: str
    examples: tuple[str, ...] = ()
    master: bool = False


class Docket(NamedTuple):
    """How the host files a turn. Reports may print it, as in "(alpha.002)"."""

    game: str
    number: int  # 0 for the start; ROLLBACK takes the others


class Table(NamedTuple):
    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    timeline: bool = False  # the rows are events in order, and the first column says when
