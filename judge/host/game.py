"""A game as the host knows it: its members, settings and clock, around the rules' own state."""

import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from judge.core.play import Level, Line, Pace, Power, Role, Roles, Status, Verdict
from judge.core.rules import Rules
from judge.core.words import join

GAME_NAME = re.compile(r"[a-z0-9]{1,24}")
_LONGEST_ORDER = 300  # characters


class Stage(StrEnum):
    FORMING = "forming"
    RUNNING = "running"
    PAUSED = "paused"
    OVER = "over"


UNDER_WAY = Stage.RUNNING, Stage.PAUSED
NOT_OVER = Stage.FORMING, *UNDER_WAY


class Rank(StrEnum):
    MASTER = "master"
    PLAYER = "player"
    OBSERVER = "observer"


class Scoring(StrEnum):
    SQUARES = "squares"
    CENTERS = "centers"
    DRAW = "draw"


class Span(NamedTuple):
    start: datetime
    end: datetime


def new_secret() -> str:
    return secrets.token_hex(32)


@dataclass(slots=True)
class PhaseActivity:
    """What a player has done in this phase. All of it lapses with the phase."""

    ordered: bool = False
    doubtful: bool = False  # the last mail had a refused order, or a rollback wants the orders confirmed
    wait: bool = False
    draw: Roles | None = None
    concede: Role | None = None


class HeldReply(NamedTuple):
    """A reply to press that waits for its writer's word. It holds no password."""

    key: str  # its conversation's, a hyphen, and the question's own
    lines: tuple[str, ...]
    mixed: bool  # it may hold orders or commands; otherwise it waits only to be confirmed
    epoch: int  # in which it was held
    stale: bool  # it was written to an earlier phase's mail


@dataclass(slots=True, eq=False)
class Member:
    """A master, an observer or a seat. A seat with no address is empty, a dummy's, or held by a forum name."""

    id: int
    rank: Rank
    addresses: list[str] = field(default_factory=list)
    password: str = ""  # a hash; empty until one is set
    secret: str = field(default_factory=new_secret)  # signs reply tokens
    roles: Roles = frozenset()
    preference: list[list[Role]] | None = field(default_factory=list)  # best first, ties together; None is random
    forum_name: str = ""
    dummy: bool = False
    level: Level = Level.SIMPLE  # a dummy's
    clerk: bool = False
    masters_own: bool = False  # a seat that a master holds, whatever its address has become
    open: bool = False  # to takeover
    misses: int = 0
    maps: bool = True
    broadcasts: bool = True
    press: bool = True  # a monitor gets none
    absences: list[Span] = field(default_factory=list)
    absences_taken: list[Span] = field(default_factory=list)  # lately, on its own say; ended ones too
    former_addresses: list[str] = field(default_factory=list)
    bounced: datetime | None = None
    name: str = ""  # what its white press comes under
    zone: str = ""  # empty: the game's
    hints: list[str] = field(default_factory=list)  # those that a practice game has given
    held: HeldReply | None = None
    untold: int = 0  # turns played since its last mail of results
    activity: PhaseActivity = field(default_factory=PhaseActivity)

    @property
    def holder(self) -> str:
        """Who this is. Gunboat games must not show it."""
        return ", ".join(self.addresses) or self.forum_name or ("a dummy" if self.dummy else "")

    def has_used(self, address: str) -> bool:
        return address in self.addresses or address in self.former_addresses


def all_roles(seats: Iterable[Roles | Member]) -> Roles:
    return frozenset(role for seat in seats for role in (seat.roles if isinstance(seat, Member) else seat))


class Departure(NamedTuple):
    member: Member
    label: str  # the phase
    ejected: bool


class Standby(NamedTuple):
    member: Member  # not yet of the game
    offered: Roles = frozenset()
    until: datetime | None = None  # when the offer lapses
    passed: Roles = frozenset()  # of the seats that are still open, those it has let go by


class Result(NamedTuple):
    powers: Roles = frozenset()  # the winners, or those in the draw; none if the game just stopped
    is_win: bool = False


class Statement(NamedTuple):
    author: int  # a member's id
    signature: str
    text: str


class Relay(NamedTuple):
    forum: str  # the operator's name for it, or a format for a host who pastes
    target: str  # a topic, or that host's address


class Seed(NamedTuple):
    value: str
    first_turn: int  # how many turns had been played, discarded ones included, when it came into use


@dataclass(slots=True)
class Settings:
    zone: str
    paces: dict[str, Pace]
    nmr: bool = True
    dias: bool = True
    concessions: bool = True
    colours: list[str] = field(default_factory=lambda: ["white"])  # the first is the default; none means no press
    partial: bool = True
    master_reads_press: bool = False
    observer_press: bool = True
    gunboat: bool = False
    reveal: bool = False
    quiet: bool = False
    listed: bool = False
    archive: bool | None = None  # None: if listed
    archive_secret: str = ""  # makes its pages' address unguessable
    key: str = ""  # a hash; whoever joins or watches must know the word
    auto_start: bool = True
    auto_process: bool = True
    max_absence: int = 15
    comment: str = ""
    practice: bool = False
    start_date: datetime | None = None
    dummies_fill: bool = False  # at the start date; otherwise the powers are shared among those who came
    last_year: int | None = None
    scoring: Scoring = Scoring.SQUARES

    @property
    def is_archived(self) -> bool:
        return self.listed and not self.key if self.archive is None else self.archive


@dataclass(slots=True)
class Clock:
    """The times of the current phase."""

    opened: datetime
    start: datetime  # nothing is processed before it
    deadline: datetime
    grace: datetime  # equal to the deadline where there is no grace
    delay: float
    ready: datetime | None = None  # when the last needed orders came in
    reminder: datetime | None = None  # the next one
    late_told: bool = False
    abandoned: bool = False
    extended: bool = False  # by a takeover
    reprieved: bool = False  # an abandoned seat's player has come back, and been given a day
    stalled: bool = False  # the rules want the master's ruling
    blocked_draw_told: bool = False
    paused: datetime | None = None
    held: datetime | None = None  # past the deadline for want of a mail: when to look again


@dataclass(slots=True, eq=False)
class Game:
    name: str
    created: datetime
    edition: str
    rules: Rules[Any]
    state: Any
    settings: Settings
    stage: Stage = Stage.FORMING
    members: list[Member] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    invited: list[Member] = field(default_factory=list)  # who have not answered
    standbys: list[Standby] = field(default_factory=list)
    relays: list[Relay] = field(default_factory=list)
    seeds: list[Seed] = field(default_factory=list)
    clock: Clock | None = None
    turn: int = 1  # the number of the turn being played
    turns_played: int = 0
    epoch: int = 0  # rises whenever orders already written could be for the wrong phase
    last_results: int | None = None  # the outbox batch that opened this phase
    ending: str = ""
    result: Result | None = None
    statements: list[Statement] = field(default_factory=list)  # not yet published
    statements_due: datetime | None = None
    revision: int = 0
    _status: tuple[Any, Status] | None = None

    @property
    def status(self) -> Status:
        if self._status is None or self._status[0] is not self.state:
            self._status = self.state, self.rules.status(self.state)
        return self._status[1]

    @property
    def started(self) -> bool:
        """A game that was terminated while forming is over, and has not started."""
        return self.clock is not None

    @property
    def label(self) -> str:
        return self.status.label if self.started else "the start"

    @property
    def times(self) -> Clock:
        assert self.clock, "the game has not started"
        return self.clock

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.zone)

    @property
    def pace(self) -> Pace:
        return self.settings.paces[self.status.pace]

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if member.rank is Rank.PLAYER]

    @property
    def masters(self) -> list[Member]:
        return [member for member in self.members if member.rank is Rank.MASTER]

    @property
    def clerks(self) -> list[Member]:
        """Who passes things on to forum names: a rival of theirs only if there is nobody else."""
        named = [member for member in self.members if member.clerk] or self.masters
        return [member for member in named if not self.plays(*member.addresses)] or named

    @property
    def seats(self) -> list[Roles]:
        """The rules' seats, each in parts if its powers have come to different players."""
        seats = []
        for seat in self.rules.seats(self.state):
            parts = [seat & each.roles for each in self.members if seat & each.roles] if len(seat) > 1 else []
            seats += parts if self.started and sum(map(len, parts)) == len(seat) else [seat]
        return seats

    @property
    def powers(self) -> list[Power]:
        """The powers in play."""
        roles = all_roles(self.seats)
        return [power for power in self.rules.powers if power.role in roles]

    def seat_of(self, role: Role) -> Roles:
        return next(seat for seat in self.seats if role in seat)

    def player_of(self, role: Role) -> Member | None:
        return next((member for member in self.members if role in member.roles), None)

    def members_at(self, address: str) -> list[Member]:
        return [member for member in self.members if address in member.addresses]

    def has_living_seat(self, address: str) -> bool:
        seats = [player for player in self.players if address in player.addresses]
        return any(not self.started or player.roles & self.status.alive for player in seats)

    def has_ejected(self, address: str) -> bool:
        return any(left.ejected and left.member.has_used(address) for left in self.departures)

    def hides_players_from(self, master: Member) -> bool:
        """A master who plays in an anonymous game learns no rival's name."""
        return self.settings.gunboat and self.plays(*master.addresses)

    def past_players_at(self, address: str) -> list[Member]:
        """Once the game is over, they may sign on to give a statement."""
        left = [each.member for each in self.departures if each.member.roles and address in each.member.addresses]
        return left if self.stage is Stage.OVER else []

    def plays(self, *addresses: str) -> bool:
        players = self.players
        if any(player.masters_own for player in players):
            players += self.masters
        return any(address in player.addresses for player in players for address in addresses)

    def names(self, roles: Roles) -> str:
        return join(power.name for power in self.rules.powers if power.role in roles)

    def short_names(self, roles: Roles) -> str:
        """For a subject line: njudge's letters, with their meaning."""
        return f"{self.letters(roles)} ({self.names(roles)})" if len(roles) <= 3 else f"{len(roles)} powers"

    def letters(self, roles: Roles) -> str:
        return "".join(power.letter for power in self.rules.powers if power.role in roles)

    def title_of(self, member: Member) -> str:
        """A member by what it plays, never by who it is."""
        return self.names(member.roles) or member.rank.title()

    def when(self, moment: datetime) -> str:
        """A time as njudge prints it, which is how mapping tools expect it."""
        return f"{moment.astimezone(self.zone):%a %b %d %Y %H:%M:%S %z}"

    def when_for(self, reader: Member, moment: datetime) -> str:
        """A time as a person would write it, in their own zone."""
        local = moment.astimezone(ZoneInfo(reader.zone or self.settings.zone))
        zone = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
        return f"{local:%a} {local.day} {local:%b %H:%M} {zone}"

    def verdicts_on(self, roles: Roles, lines: Sequence[Line]) -> Sequence[Verdict]:
        """What the rules would make of these lines. Nothing is filed."""
        return self.rules.submit(self.state, roles, lines).verdicts if roles and lines and self.started else ()

    def could_be_orders(self, roles: Roles, line: Line) -> bool:
        """Whether a line that the rules pass over may yet be meant as what is due from these roles."""
        is_due = self.stage in UNDER_WAY and roles & self.status.acting
        return bool(is_due) and self.rules.could_be_orders(self.state, roles, line.text[:_LONGEST_ORDER])

    def missing(self) -> list[Member]:
        """The seats that still owe orders."""
        return [player for player in self.players if player.roles & self.status.waiting]

    def thinking(self) -> list[Member]:
        """Those of them that a strong player holds."""
        if self.stage is not Stage.RUNNING or not self.rules.traits.strong_player:
            return []
        strong = [player for player in self.players if player.dummy and player.level is Level.STRONG]
        return [player for player in strong if player.roles & self.status.waiting]

    def awaited(self) -> list[Member]:
        """The missing seats, and those whose orders are in doubt: a typing mistake never sets off an early turn."""
        status = self.status
        return [
            player
            for player in self.players
            if player.roles & status.waiting or (self._is_in_doubt(player) and player.roles & status.acting)
        ]

    def _is_in_doubt(self, player: Member) -> bool:
        return player.activity.doubtful or self.open_question(player) is not None

    def open_question(self, player: Member) -> HeldReply | None:
        """The reply to press that may hold this phase's orders, while its writer has not said."""
        held = player.held
        return held if held and held.mixed and held.epoch == self.epoch else None
