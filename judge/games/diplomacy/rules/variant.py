"""A variant is a value: a board, its powers and calendar, and a winter, which is all that differs in the rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from judge.core.play import Json, Power, Role, Roles
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.calendar import Calendar
from judge.games.diplomacy.rules.orders import Declaration, MovementOrder, Order, Topic
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.results import Event

if TYPE_CHECKING:
    from judge.games.diplomacy.boards.winter_files import WinterFiles
    from judge.games.diplomacy.bot.winter_planner import WinterPlanner
    from judge.games.diplomacy.edits import WinterEdits
    from judge.games.diplomacy.map.winter_map import WinterMap
    from judge.games.diplomacy.text.winter_text import WinterText


class Life(StrEnum):
    """How a power comes by its homes under the winter of Invasions."""

    TRIBE = "tribe"  # by flags
    SETTLED = "settled"  # it has them all, wins back those that it loses, and has no sites: the Byzantines
    NOMAD = "nomad"  # it makes no more, and gains sites as it grows: the Huns


class Nation(NamedTuple):
    """A power as the board file gives it."""

    role: Role
    name: str
    adjective: str
    letter: str
    aliases: tuple[str, ...]
    units: tuple[Unit, ...]
    centers: frozenset[str]
    homes: frozenset[str]
    life: Life
    imperial: frozenset[str]
    capital: str | None

    @property
    def power(self) -> Power:
        return Power(self.role, self.name, self.letter, self.aliases)


@dataclass(frozen=True, eq=False)
class Variant:
    name: str  # as CREATE names it
    title: str
    board: Board
    nations: Mapping[Role, Nation]  # by role, in alphabetical order
    calendar: Calendar
    victory: int
    winter: "Winter"
    western: frozenset[str]  # the centres of the Western Empire (H3, E3)
    rome: str | None  # its capital (E4)
    seats: tuple[Roles, ...]
    seatings: Mapping[int, tuple[Roles, ...]]  # every way to seat the powers, by the number of players
    definition: Json  # as a game stores it; its "board" is the board file with every default filled in

    def start(self) -> Position:
        nations = self.nations.values()
        return Position(
            phase=self.calendar.start,
            units={unit.province: unit for nation in nations for unit in nation.units},
            dislodged={},
            owners={center: nation.role for nation in nations for center in sorted(nation.centers)},
            realms=self.winter.first_realms(nations),
        )


class Declared(NamedTuple):
    """What came of a winter's declarations."""

    position: Position
    events: Sequence[Event] = ()
    kept: Sequence[Order] = ()  # those that count
    skipped: Sequence[tuple[Order, str]] = ()  # the others, each with the reason


class Winter(ABC):
    """Where powers build, and what they declare after their builds and removals."""

    name: str  # in a board file
    summary: str  # follows "Play starts in S1901M, with"
    topics: tuple[Topic, ...]  # of its declarations
    is_always_played: bool  # even if nobody can build or must remove
    frozen: str  # follows "The unit is"

    # Through the year

    @abstractmethod
    def first_realms(self, nations: Iterable[Nation]) -> Mapping[Role, Realm]: ...

    @abstractmethod
    def note_moves(self, position: Position, orders: Mapping[str, MovementOrder], dislodged: Set[str]) -> Position:
        """The position in which these orders were given, with what winter must remember of them."""

    @abstractmethod
    def end_autumn(self, variant: Variant, position: Position, events: list[Event]) -> Position:
        """What follows once the centres have changed hands."""

    # Builds and removals

    @abstractmethod
    def building_ground(self, variant: Variant, position: Position, power: Role) -> Set[str]:
        """Where a power may build, if it owns the centre and that is vacant."""

    @abstractmethod
    def why_no_ground(self, nation: Nation) -> str:
        """Why a power cannot build in any other centre."""

    @abstractmethod
    def unremovable(self, variant: Variant, position: Position, power: Role, orders: Iterable[Order]) -> Set[str]:
        """Where a power's units must stay, if these are its orders."""

    @abstractmethod
    def removal_name(self, board: Board, province: str) -> str:
        """The judge removes units that are otherwise alike in the order of these names."""

    # Declarations

    @abstractmethod
    def declarations(self, variant: Variant, position: Position, power: Role) -> Sequence[Declaration]:
        """All to which there is no objection."""

    @abstractmethod
    def objection(self, variant: Variant, position: Position, power: Role, order: Declaration) -> str | None:
        """Why a declaration could count in no mail."""

    @abstractmethod
    def declare(
        self,
        variant: Variant,
        position: Position,
        orders: Mapping[Role, Sequence[Order]],
        units: Mapping[str, Unit],
        only: Role | None = None,
    ) -> Declared:
        """Finish the winter that began with `position`, and whose builds and removals have left these `units`.

        With `only`, that power's winter is worked out as if the others changed nothing.
        """

    @abstractmethod
    def deciding(self, variant: Variant, position: Position) -> frozenset[Role]:
        """The powers whose declarations could make a difference."""

    @abstractmethod
    def is_answered(self, variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> bool:
        """Whether these orders declare all that the power must."""

    # Its share of the other packages. Each is imported when first asked for, so the rules alone load quickly.

    @property
    @abstractmethod
    def text(self) -> "WinterText": ...

    @property
    @abstractmethod
    def map(self) -> "WinterMap": ...

    @property
    @abstractmethod
    def planner(self) -> "WinterPlanner": ...

    @property
    @abstractmethod
    def edits(self) -> "WinterEdits": ...

    @property
    @abstractmethod
    def files(self) -> "WinterFiles": ...
