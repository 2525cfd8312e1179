"""A stored scene, read into values."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Json, Role
from judge.games.diplomacy.map.winter_map import Marks
from judge.games.diplomacy.rules import orders
from judge.games.diplomacy.rules.board import ARMY, Board
from judge.games.diplomacy.rules.position import Unit, read_owners, read_units
from judge.games.diplomacy.rules.variant import Variant

FORMAT = 1


class ShownOrder(NamedTuple):
    """An order, and what became of it."""

    power: Role
    order: orders.Order
    failed: bool = False
    dislodged: bool = False


class Scene(NamedTuple):
    title: str
    units: Mapping[str, Unit]  # by province
    dislodged: Mapping[str, Unit]
    owners: Mapping[str, Role]
    marks: Marks
    orders: tuple[ShownOrder, ...]
    focus: tuple[str, ...]  # empty for the whole board
    close: bool  # a close-up: only the focus and its neighbours, named in words
    past: bool  # the orders are those that led to this position


def read_scene(variant: Variant, data: Json) -> Scene:
    if data["format"] != FORMAT:
        raise JudgeError(f"This map was stored in format {data['format']}, by a later version of the judge.")
    position = data["position"]
    given = tuple(
        ShownOrder(entry["power"], order, entry.get("failed", False), entry.get("dislodged", False))
        for entry in data.get("orders") or ()
        for order in orders.read(variant.board, entry["order"]) or ()
    )
    declared = [
        (each.power, each.order) for each in given if isinstance(each.order, orders.Declare) and not each.failed
    ]
    return Scene(
        title=data["title"],
        units=_units(position["units"]),
        dislodged=_units(position.get("dislodged", {})),
        owners=read_owners(position["centers"]),
        marks=variant.winter.map.marks(position, declared),
        orders=given,
        focus=tuple(data.get("focus") or ()),
        close=data.get("close", False),
        past=data.get("past", False),
    )


def _units(table: Mapping[Role, list[str]]) -> dict[str, Unit]:
    return dict(sorted(read_units(table).items()))


def goes_by_sea(board: Board, move: orders.Move) -> bool:
    overland = board.reach[ARMY].get(move.unit.place, ())
    return move.unit.kind == ARMY and (move.via or move.to.province not in overland)


def places_named(order: orders.Order) -> list[str]:
    match order:
        case orders.Move(unit, to) | orders.Retreat(unit, to):
            return [unit.place, to]
        case orders.Support(unit, other, to) | orders.Convoy(unit, other, to):
            return [unit.place, other.place, to or other.place]
        case orders.Hold(unit) | orders.Build(unit) | orders.Disband(unit):
            return [unit.place]
        case orders.Declare(_, province):
            return [province]
    return []
