"""Whether an order can be given, and its exact form. The preferences are those of the DATC, version 3.2.

An order is illegal if it could not work whatever the other units did. A wrong kind of unit and a needless coast are
put right in silence.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.rules import builds, convoys, retreats
from judge.games.diplomacy.rules.board import ARMY, FLEET, TERRAIN, Board
from judge.games.diplomacy.rules.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.rules.naming import a_unit, one_place, own_unit, the_unit
from judge.games.diplomacy.rules.orders import (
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
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.results import IllegalOrder
from judge.games.diplomacy.rules.variant import Variant

# An order; its unit's province, kind and place; and the province and the unit that it helps, if any.
# A bare tuple, because a named one is slower to unpack, and this is unpacked for every order of a replayed game.
Premise: TypeAlias = tuple[MovementOrder, str, str, Place, str, Piece | None]


def check(variant: Variant, position: Position, power: Role, order: Order) -> Order:
    """The exact form of a legal order. In winter an order is legal if it could count in some mail."""
    if position.winner:
        raise IllegalOrder("The game is over.")
    if position.phase.kind == MOVEMENT:
        return _check_movement(variant, position, power, order)
    if position.phase.kind == RETREATS:
        return retreats.check(variant, position, power, order)
    if isinstance(order, Build | Disband | Waive):
        return builds.check(variant, position, power, order, builds.unranked_allowance(variant, position, power))
    if isinstance(order, Declare | Repeat | Retire):
        if objection := variant.winter.objection(variant, position, power, order):
            raise IllegalOrder(objection)
        return order
    raise IllegalOrder("It is winter, when units are built or removed. They cannot be given other orders.")


def movement_orders(
    variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]
) -> dict[str, MovementOrder]:
    """The last legal order for each unit, by its province."""
    legal: dict[str, MovementOrder] = {}
    free = position.free_units()
    for power, given in orders.items():
        for order in given:
            if (known := premise(variant.board, order)) and is_met(known, free, power):
                exact = known[0]
            else:
                try:
                    exact = _check_movement(variant, position, power, order)
                except IllegalOrder:
                    continue
            legal[exact.unit.place.province] = exact
    return legal


def premise(board: Board, order: Order) -> Premise | None:
    """A short cut for an order that crosses single borders: it is legal and exact wherever its premise is met."""
    if not isinstance(order, (Move, Support, Hold, Convoy)):
        return None
    kind, place = order.unit
    if not kind or (reach := board.reach[kind].get(place)) is None:
        return None
    if isinstance(order, Move):
        helped, is_simple = None, order.to in reach.get(order.to.province, ()) and not order.via
    elif isinstance(order, Support):
        helped, to = order.helped, order.to
        can_go = to is None or (to in board.reach.get(helped.kind, {}).get(helped.place, ()) and helped.place != place)
        is_simple = can_go and (to or helped.province) in reach
    elif isinstance(order, Convoy):
        helped, ends = order.army, {order.army.place, order.to}
        touches_both = all(end in board.reach[ARMY] and place in board.shores[end] for end in ends)
        is_simple = touches_both and len(ends) == 2 and (kind, helped.kind) == (FLEET, ARMY)
    else:
        helped, is_simple = None, True
    return (order, place.province, kind, place, helped.place.province if helped else "", helped) if is_simple else None


def is_met(premise: Premise, units: Mapping[str, Unit], power: Role) -> bool:
    """Whether the order's units are among these free ones as it names them, and the one ordered is the power's own."""
    _, start, kind, place, aided, helped = premise
    if units.get(start) != (power, kind, place):
        return False
    return helped is None or (aided in units and units[aided][1:] == helped)


def _check_movement(variant: Variant, position: Position, power: Role, order: Order) -> MovementOrder:
    if not isinstance(order, (Move, Support, Hold, Convoy)):
        when = "a retreat phase" if isinstance(order, Retreat) else "winter"
        when = "a retreat phase or winter" if isinstance(order, Disband) else when
        raise IllegalOrder(f"That is an order for {when}. In this phase units move, support, convoy or hold.")
    unit = own_unit(variant, position, power, order.unit)
    if isinstance(order, Hold):
        return Hold(unit.piece)
    board = variant.board
    if position.is_frozen(unit):
        raise IllegalOrder(f"{the_unit(board, unit)} is {variant.winter.frozen}, and can only hold.")
    if isinstance(order, Move):
        return Move(unit.piece, *_move(board, position, unit, order.to, order.via))
    if isinstance(order, Support):
        helped, aim = _support(board, position, unit, order)
        return Support(unit.piece, helped.piece, aim)
    return _convoy(board, position, unit, order)


def fleets_at_sea(board: Board, position: Position) -> set[str]:
    """The waters in which a fleet could convoy."""
    units = position.free_units()
    return {water for water in units.keys() & board.waters if units[water].kind == FLEET}


def _move(board: Board, position: Position, unit: Unit, to: Place, via: bool) -> tuple[Place, bool]:
    province = to.province
    places = board.reach[unit.kind][unit.place].get(province)
    if places and not via:
        return (places[0] if not places[0].coast else one_place(board, unit, to, places)), False
    try:
        _check_reach(board, position, unit, province, by_sea=via)
    except IllegalOrder as error:
        raise IllegalOrder(f"{error} {_where_it_can_go(board, position, unit)}") from None
    return Place(province), places is not None


def _where_it_can_go(board: Board, position: Position, unit: Unit) -> str:
    near = board.moves(unit.kind, unit.place)
    landings = convoys.landings(board, unit.province, fleets_at_sea(board, position)) if unit.kind == ARMY else []
    ways = [
        f"{how} {join(sorted(map(board.name_of, places)), 'or')}"
        for how, places in (("to", near), ("by convoy to", set(landings).difference(near)))
        if places
    ]
    return f"It can move {', or '.join(ways)}." if ways else "As things stand, it can move nowhere."


def _check_reach(
    board: Board, position: Position, unit: Unit, province: str, *, by_sea: bool = False, busy: str = ""
) -> None:
    """Refuse a move that is not over a border, unless fleets other than the one in `busy` could carry it."""
    terrain = board.provinces[province].kind
    could_land = unit.kind == ARMY and terrain in TERRAIN[ARMY] and province != unit.province
    if could_land and convoys.route(board, unit.province, province, fleets_at_sea(board, position) - {busy}):
        return
    name = board.name_of(province)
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
    if busy and convoys.route(board, unit.province, province, fleets_at_sea(board, position)):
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


def _support(board: Board, position: Position, unit: Unit, order: Support) -> tuple[Unit, Place | None]:
    helped = position.units.get(order.helped.place.province)
    if helped is None:
        raise IllegalOrder(f"There is no unit in {board.name_of(order.helped.province)} to support.")
    if helped is unit:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot support itself.")
    aim = (order.to or helped.place).province
    if aim not in board.reach[unit.kind][unit.place]:
        raise IllegalOrder(
            f"{the_unit(board, unit)} cannot give support in {board.name_of(aim)}: "
            "a unit supports only where it could move itself, without a convoy. "
            f"That is in {join(sorted(map(board.name_of, board.reach[unit.kind][unit.place])), 'or') or 'no province'}."
        )
    if order.to is None:
        return helped, None
    places = board.reach[helped.kind][helped.place].get(aim)
    if not places:
        _check_reach(board, position, helped, aim, busy=unit.province)
    elif order.to != aim and places[0] != aim:
        return helped, one_place(board, helped, order.to, places)
    return helped, Place(aim)


def _convoy(board: Board, position: Position, unit: Unit, order: Convoy) -> Convoy:
    if unit.kind != FLEET:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot convoy: only fleets can.")
    if unit.province not in board.waters:
        raise IllegalOrder(f"{the_unit(board, unit)} cannot convoy: only a fleet at sea can.")
    start, end = order.army.province, order.to.province
    army = position.units.get(start)
    if army is None:
        raise IllegalOrder(f"There is no army in {board.name_of(start)} to convoy.")
    if army.kind != ARMY:
        raise IllegalOrder(f"The unit in {board.name_of(start)} is a fleet, and only armies are convoyed.")
    is_landing = end != start and end in board.reach[ARMY]
    if not (is_landing and convoys.could_be_needed(board, unit.province, start, end, fleets_at_sea(board, position))):
        _check_reach(board, position, army, end, by_sea=True)
        ends = join([board.name_of(start), board.name_of(end)])
        raise IllegalOrder(f"{the_unit(board, unit)} is not needed in any chain of fleets between {ends}.")
    return Convoy(unit.piece, Piece(ARMY, start), Place(end))
