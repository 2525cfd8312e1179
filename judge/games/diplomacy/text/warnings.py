"""What looks amiss among a seat's own orders for a movement or retreat phase."""

from collections.abc import Iterator, Mapping

from judge.core.play import Roles
from judge.core.words import join
from judge.games.diplomacy.rules import convoys
from judge.games.diplomacy.rules.board import ARMY
from judge.games.diplomacy.rules.orders import Convoy, Move, Order, Retreat, Support
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.text.wording import Wording


def warnings(words: Wording, position: Position, roles: Roles, own: Mapping[str, Order]) -> Iterator[str]:
    bound: dict[str, list[Move | Retreat]] = {}
    for _, order in sorted(own.items()):
        if isinstance(order, Move | Retreat):
            bound.setdefault(order.to.province, []).append(order)
        if isinstance(order, Move):
            yield from _about_move(words, position, roles, own, order)
        elif isinstance(order, Support | Convoy):
            helped = position.units[order.helped.province]
            if doing := _mismatch(words, position, roles, helped, order, own.get(helped.province)):
                kind = "support" if isinstance(order, Support) else "convoy"
                aim = f"on its way to {words.place(order.to)}" if order.to else "where it stands"
                yield f"{words.your(order.unit)} is to {kind} {words.unit(helped)} {aim}, but that unit {doing}"
    for province, orders in bound.items():
        if len(orders) > 1:
            units = join(words.your(order.unit) for order in orders)
            fate = "they will stand each other off unless one is stronger"
            fate = fate if isinstance(orders[0], Move) else "they will be destroyed"
            yield f"{units} are {'both' if len(orders) == 2 else 'all'} bound for {words.place(province)}, so {fate}"


def _mismatch(
    words: Wording, position: Position, roles: Roles, helped: Unit, order: Support | Convoy, actual: Order | None
) -> str:
    if position.is_frozen(helped):
        return "is frozen, so this will be void"
    if helped.power not in roles:
        return ""
    if isinstance(actual, Move):
        matches = order.to is not None and actual.to.lies_in(order.to)
        return "" if matches else f"is ordered to {words.place(actual.to)}"
    return "" if order.to is None else "is not ordered to move" if actual else "has no order yet"


def _about_move(
    words: Wording, position: Position, roles: Roles, own: Mapping[str, Order], move: Move
) -> Iterator[str]:
    board, start, end = words.variant.board, move.unit.province, move.to.province
    mover = f"{words.your(move.unit)} is bound for {words.place(end)}"
    if end in board.oceans and not any(
        isinstance(order, Support) and order.helped == move.unit and order.to == end for order in own.values()
    ):
        yield f"{mover}, an ocean, which no fleet enters without support, and none of your units gives it any"
    by_sea = False
    if move.unit.kind == ARMY:
        carriers = (order for order in own.values() if isinstance(order, Convoy))
        fleets = {order.unit.province for order in carriers if order.army == move.unit and order.to == end}
        by_sea = bool(fleets and convoys.route(board, start, end, fleets))
        if not by_sea and (move.via or end not in board.reach[ARMY][start]):
            yield f"{mover} by sea, but your own fleets are not ordered to carry it all the way"
            by_sea = True
    there, other = position.units.get(end), own.get(end)
    if there and there.power in roles and not isinstance(other, Move):
        yield f"{mover}, where {words.your(there)} is staying"
    elif isinstance(other, Move) and other.to.province == start and start < end:
        convoyed = any(isinstance(order, Convoy) and order.army == other.unit for order in own.values())
        if not (by_sea or other.via or convoyed):
            yield f"{mover} while {words.your(other.unit)} comes the other way, and units swap places only by convoy"
