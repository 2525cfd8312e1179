"""Invasions' implementation of `Winter`."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING

from judge.core.play import Role
from judge.games.diplomacy.invasions import choices, declarations, empires, steps, year
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.orders import Declaration, MovementOrder, Order, Topic, list_of
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.results import Event
from judge.games.diplomacy.rules.variant import Declared, Life, Nation, Variant, Winter

if TYPE_CHECKING:
    from judge.games.diplomacy.boards.winter_files import WinterFiles
    from judge.games.diplomacy.bot.winter_planner import WinterPlanner
    from judge.games.diplomacy.edits import WinterEdits
    from judge.games.diplomacy.map.winter_map import WinterMap
    from judge.games.diplomacy.text.winter_text import WinterText


class InvasionsWinter(Winter):
    name = "invasions"
    summary = "the winter of Invasions"
    topics = tuple(Topic)
    is_always_played = True  # W1
    frozen = "frozen by a failed Imperial Order"

    def first_realms(self, nations: Iterable[Nation]) -> Mapping[Role, Realm]:
        return {nation.role: year.first_realm(nation) for nation in nations}

    def note_moves(self, position: Position, orders: Mapping[str, MovementOrder], dislodged: Set[str]) -> Position:
        return position._replace(realms=year.after_movement(position, orders, dislodged))

    def end_autumn(self, variant: Variant, position: Position, events: list[Event]) -> Position:
        return year.end_autumn(variant, position, events)

    def building_ground(self, variant: Variant, position: Position, power: Role) -> Set[str]:
        nation, realm = variant.nations[power], position.realms[power]
        return nation.homes if nation.life is Life.SETTLED else realm.hsc | realm.bsc  # B1, W3

    def why_no_ground(self, nation: Nation) -> str:
        if nation.life is Life.SETTLED:
            return f"it is not one of the {nation.adjective} home centres"
        return f"it is neither one of the {nation.adjective} homes (HSC) nor a build site (BSC) chosen last winter"

    def unremovable(self, variant: Variant, position: Position, power: Role, orders: Iterable[Order]) -> Set[str]:
        realm = position.realms[power]
        return empires.unremovable(variant.board, realm, declarations.is_retiring(realm, orders))

    def removal_name(self, board: Board, province: str) -> str:
        return province  # W3

    def declarations(self, variant: Variant, position: Position, power: Role) -> Sequence[Declaration]:
        return declarations.legal(variant, position, power)

    def objection(self, variant: Variant, position: Position, power: Role, order: Declaration) -> str | None:
        return declarations.WinterStart(variant, position, power).objection(order)

    def declare(
        self,
        variant: Variant,
        position: Position,
        orders: Mapping[Role, Sequence[Order]],
        units: Mapping[str, Unit],
        only: Role | None = None,
    ) -> Declared:
        winters = steps.take_steps(variant, position, orders, units, only).values()
        return Declared(
            position._replace(units=units, realms={winter.power: winter.realm for winter in winters}),
            [event for winter in winters for event in winter.events],
            [order for winter in winters for order in winter.kept],
            [skipped for winter in winters for skipped in winter.skipped],
        )

    def deciding(self, variant: Variant, position: Position) -> frozenset[Role]:
        return choices.deciding(variant, position)

    def is_answered(self, variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> bool:
        winter = steps.take_steps(variant, position, {power: orders}, position.units, only=power)[power]
        lists = [list_of(order) for order in winter.kept]
        asked = (choice for choice in winter.choices if choice.must and choice.is_open)
        return all(lists.count(choice.topic) >= choice.names_awaited for choice in asked)

    @cached_property
    def text(self) -> "WinterText":
        from judge.games.diplomacy.invasions.text.winter_text import InvasionsText

        return InvasionsText()

    @cached_property
    def map(self) -> "WinterMap":
        from judge.games.diplomacy.invasions.map import InvasionsMap

        return InvasionsMap()

    @cached_property
    def planner(self) -> "WinterPlanner":
        from judge.games.diplomacy.invasions.bot import InvasionsPlanner

        return InvasionsPlanner()

    @cached_property
    def edits(self) -> "WinterEdits":
        from judge.games.diplomacy.invasions.edits import InvasionsEdits

        return InvasionsEdits()

    @cached_property
    def files(self) -> "WinterFiles":
        from judge.games.diplomacy.invasions.files import InvasionsFiles

        return InvasionsFiles()
