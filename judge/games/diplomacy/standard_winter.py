"""The winter of standard Diplomacy: builds and removals, and nothing to declare."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING

from judge.core.play import Role
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.orders import Declaration, MovementOrder, Order
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.results import Event
from judge.games.diplomacy.rules.variant import Declared, Nation, Variant, Winter

if TYPE_CHECKING:
    from judge.games.diplomacy.boards.winter_files import WinterFiles
    from judge.games.diplomacy.bot.winter_planner import WinterPlanner
    from judge.games.diplomacy.edits import WinterEdits
    from judge.games.diplomacy.map.winter_map import WinterMap
    from judge.games.diplomacy.text.winter_text import WinterText


class StandardWinter(Winter):
    topics = ()
    is_always_played = False
    frozen = "frozen"

    def __init__(self, *, anywhere: bool = False) -> None:
        """`anywhere`: a power builds in any centre that it owns."""
        self.anywhere = anywhere
        self.name = "anywhere" if anywhere else "homes"
        self.summary = "builds in any owned centre" if anywhere else "builds in home centres"

    def first_realms(self, nations: Iterable[Nation]) -> Mapping[Role, Realm]:
        return {}

    def note_moves(self, position: Position, orders: Mapping[str, MovementOrder], dislodged: Set[str]) -> Position:
        return position

    def end_autumn(self, variant: Variant, position: Position, events: list[Event]) -> Position:
        return position

    def building_ground(self, variant: Variant, position: Position, power: Role) -> Set[str]:
        return variant.board.centers if self.anywhere else variant.nations[power].homes

    def why_no_ground(self, nation: Nation) -> str:
        return f"it is not one of the {nation.adjective} home centres"

    def unremovable(self, variant: Variant, position: Position, power: Role, orders: Iterable[Order]) -> Set[str]:
        return frozenset()

    def removal_name(self, board: Board, province: str) -> str:
        return board.name_of(province).casefold()  # DATC 6.J

    def declarations(self, variant: Variant, position: Position, power: Role) -> Sequence[Declaration]:
        return ()

    def objection(self, variant: Variant, position: Position, power: Role, order: Declaration) -> str | None:
        return "This game has no such order. In winter a power builds, removes or waives."

    def declare(
        self,
        variant: Variant,
        position: Position,
        orders: Mapping[Role, Sequence[Order]],
        units: Mapping[str, Unit],
        only: Role | None = None,
    ) -> Declared:
        return Declared(position._replace(units=units))

    def deciding(self, variant: Variant, position: Position) -> frozenset[Role]:
        return frozenset()

    def is_answered(self, variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> bool:
        return True

    @cached_property
    def text(self) -> "WinterText":
        from judge.games.diplomacy.text.winter_text import AnywhereText, WinterText

        return AnywhereText() if self.anywhere else WinterText()

    @cached_property
    def map(self) -> "WinterMap":
        from judge.games.diplomacy.map.winter_map import WinterMap

        return WinterMap()

    @cached_property
    def planner(self) -> "WinterPlanner":
        from judge.games.diplomacy.bot.winter_planner import WinterPlanner

        return WinterPlanner()

    @cached_property
    def edits(self) -> "WinterEdits":
        from judge.games.diplomacy.edits import WinterEdits

        return WinterEdits()

    @cached_property
    def files(self) -> "WinterFiles":
        from judge.games.diplomacy.boards.winter_files import WinterFiles

        return WinterFiles()
