"""Whether an order can be given, and its exact form. The preferences are those of the DATC, version 3.2.

An order is illegal if it could not work whatever the other units did. A wrong kind of unit and a needless coast are
put right in silence.
"""

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy import builds, convoys, retreats
from judge.games.diplomacy.board import ARMY, FLEET, TERRAIN, Board
from judge.games.diplomacy.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.invasions import declarations
from judge.games.diplomacy.naming import a_unit, one_place, own_unit, the_unit
from judge.games.diplomacy.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    MovementOrder,
    Order,
    Piece,
    Repeat,
    Retire,
    Retreat,
    Support,
    Waive,
)
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import IllegalOrder
from judge.games.diplomacy.variant import Variant


def check(variant: Variant, position: Position, power: Role, order: Order) -> Order:
    """The exact form of a legal order. In winter an order is legal if it could count in some mail."""
    if position.winner:
        raise IllegalOrder("The game is over.")
    if position.phase.kind == MOVEMENT:
        return check_movement(variant, position, power, order)
    if position.phase.kind == RETREATS:
        return retreats.check(variant, position, power, order)
    if isinstance(order, Build | Disband | Waive):
        return builds.check(variant, position, power, order, builds.allowance(variant, position, power))
    if isinstance(order, Declare | Repeat | Retire):
        return declarations.check(variant, position, power, order)
    raise IllegalOrder("It is winter, when units are built or removed. They cannot be given other orders.")


def check_movement(variant: Variant, position: Position, power: Role, order: Order) -> MovementOrder:
    if not isinstance(order, (Move, Support, Hold, Convoy)):
        when = "a retreat phase" if isinstance(order, Retreat) else "winter"
        when = "a retreat phase or winter" if isinstance(order, Disband) else when
        raise IllegalOrder(f"That is an order for {when}. In this phase units move, support, convoy or hold.")
    unit = own_unit(variant, position, power, order.unit)
    piece = order.unit if order.unit == unit[1:] else unit.piece
    if isinstance(order, Hold):
        return order if piece is order.unit else Hold(piece)
    board = variant.board
    if position.realms and position.is_frozen(unit):
        raise IllegalOrder(f"{the_unit(board, unit)} is frozen by a failed Imperial Order, and can only hold.")
    if isinstance(order, Move):
        to, via = _move(board, position, unit, order.to, order.via)
        return order if piece is order.unit and to == order.to and via == order.via else Move(piece, to, via)
    if isinstance(order, Support):
        helped, aim = _support(board, position, unit, order)
        exact = piece is order.unit and helped[1:] == order.helped and aim == order.to
        return order if exact else Support(piece, helped.piece, aim)
    return _convoy(board, position, unit, order)


def fleets_at_sea(board: Board, position: Position) -> set[str]:
    """The waters in which a fleet could convoy."""
    units = position.units
    return {
        water
        for water in board.waters & units.keys()
        if units[water].kind == FLEET and not position.is_frozen(units[water])
    }


def _move(board: Board, position: Position, unit: Unit, to: str, via: bool) -> tuple[str, bool]:
    province = to[:3]
    places = board.reach[unit.kind][unit.place].get(province)
    if places and not via:
        return (places[0] if places[0] == province else one_place(board, unit, to, places)), False
    _check_reach(board, position, unit, province, by_sea=via)
    return province, places is not None


def _check_reach(
    board: Board, position: Position, unit: Unit, province: str, *, by_sea: bool = False, busy: str = ""
) -> None:
    """Refuse a move that is not over a border, unless fleets other than the one in `busy` could carry it."""
    name, terrain = board.name_of(province), board.provinces[province].kind
    if province == unit.province:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot move to the province that it is in.")
    if terrain == "impassable":
        raise IllegalOrder(f"{name} is impassable.")
    if terrain not in TERRAIN[unit.kind]:
        what = "open water" if unit.kind == ARMY else "inland"
        raise IllegalOrder(f"{a_unit(unit.kind).capitalize()} cannot enter {name}, which is {what}.")
    if unit.kind == FLEET and by_sea:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot be convoyed: only armies can.")
    if unit.kind == FLEET:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot reach {name}: {_no_border(board, unit, province)}.")
    fleets = fleets_at_sea(board, position)
    if convoys.route(board, unit.province, province, fleets - {busy}):
        return
    if convoys.route(board, unit.province, province, fleets):
        why = f"the fleet in {board.name_of(busy)} would have to convoy it, and cannot support it as well"
    elif by_sea:
        why = "no chain of fleets at sea could carry it there"
    elif board.shores[province] and board.shores[unit.province]:
        why = f"{_no_border(board, unit, province)}, and no chain of fleets at sea could carry it there"
    else:
        why = _no_border(board, unit, province)
    raise IllegalOrder(f"{the_unit(board, unit)} cannot reach {name}{' by convoy' if by_sea else ''}: {why}.")


def _no_border(board: Board, unit: Unit, province: str) -> str:
    if province not in board.neighbours[unit.province]:
        return "they are not neighbours"
    if unit.kind == FLEET:
        return "no coast or water joins them"
    return "there is no way between them by land"


def _support(board: Board, position: Position, unit: Unit, order: Support) -> tuple[Unit, str | None]:
    helped = position.units.get(order.helped.place[:3])
    if helped is None:
        raise IllegalOrder(f"There is no unit in {board.name_of(order.helped.province)} to support.")
    if helped is unit:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot support itself.")
    aim = (order.to or helped.place)[:3]
    if aim not in board.reach[unit.kind][unit.place]:
        raise IllegalOrder(
            f"{the_unit(board, unit)} cannot give support in {board.name_of(aim)}: "
            "a unit supports only where it could move itself, without a convoy."
        )
    if order.to is None:
        return helped, None
    places = board.reach[helped.kind][helped.place].get(aim)
    if not places:
        _check_reach(board, position, helped, aim, busy=unit.province)
    elif order.to != aim and places[0] != aim:
        return helped, one_place(board, helped, order.to, places)
    return helped, aim


def _convoy(board: Board, position: Position, unit: Unit, order: Convoy) -> Convoy:
    if unit.kind != FLEET:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot convoy: only fleets can.")
    if unit.province not in board.waters:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot convoy: only a fleet at sea can.")
    start, end = order.army.province, order.to[:3]
    army = position.units.get(start)
    if army is None:
        raise IllegalOrder(f"There is no army in {board.name_of(start)} to convoy.")
    if army.kind != ARMY:
        raise IllegalOrder(f"The unit in {board.name_of(start)} is a fleet, and only armies are convoyed.")
    _check_reach(board, position, army, end, by_sea=True)
    if not convoys.could_be_needed(board, unit.province, start, end, fleets_at_sea(board, position)):
        ends = join([board.name_of(start), board.name_of(end)])
        raise IllegalOrder(f"{the_unit(board, unit)} is not needed in any chain of fleets between {ends}.")
    return Convoy(unit.piece, Piece(ARMY, start), end)
