"""A retreat phase. Where each unit may go was settled when it was dislodged."""

from collections.abc import Callable, Mapping, Sequence

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.rules.naming import one_place, the_unit
from judge.games.diplomacy.rules.orders import Convoy, Disband, Hold, Move, Order, Retreat, Support
from judge.games.diplomacy.rules.position import Dislodged, Position, Unit
from judge.games.diplomacy.rules.results import Cause, IllegalOrder, Result, Why
from judge.games.diplomacy.rules.variant import Variant


def check(variant: Variant, position: Position, power: Role, order: Order) -> Retreat | Disband:
    board = variant.board
    if not isinstance(order, (Retreat, Move, Disband)):
        hint = "" if isinstance(order, Hold | Support | Convoy) else "That is an order for winter. "
        raise IllegalOrder(f"{hint}This is a retreat phase: a dislodged unit can only retreat or disband.")
    dislodged = position.dislodged.get(order.unit.province)
    if dislodged is None or dislodged.unit.power != power:
        adjective, name = variant.nations[power].adjective, board.name_of(order.unit.province)
        raise IllegalOrder(f"No {adjective} unit has to retreat from {name}, and no other unit acts in this phase.")
    unit = dislodged.unit
    if isinstance(order, Disband):
        return Disband(unit.piece)
    if isinstance(order, Move) and order.via:
        raise IllegalOrder("A retreating unit cannot be convoyed.")
    places = [place for place in dislodged.retreats if place.province == order.to.province]
    if not places:
        raise IllegalOrder(
            f"{the_unit(board, unit)} cannot retreat to {board.name_of(order.to.province)}, "
            f"{_obstacle(variant, position, dislodged, order.to.province)}. "
            f"It can retreat to {join(map(board.name_of, dislodged.retreats), 'or')}."
        )
    return Retreat(unit.piece, one_place(board, unit, order.to, places))


def _obstacle(variant: Variant, position: Position, dislodged: Dislodged, province: str) -> str:
    if province not in variant.board.reach[dislodged.unit.kind][dislodged.unit.place]:
        return "where it could not move in one step"
    if province in position.units:
        return "which is occupied"
    if province in variant.board.oceans:
        return "which is an ocean"
    return "because its attacker came from there or there was a standoff there"


def play(
    variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]
) -> tuple[dict[str, Unit], Callable[[], list[Result]]]:
    """The units afterwards, and a way to learn what became of each dislodged one."""
    chosen = _last_legal(variant, position, orders)
    ends = {start: order.to for start, order in chosen.items() if isinstance(order, Retreat)}
    provinces = [place.province for place in ends.values()]
    units = dict(position.units)
    for start, place in ends.items():
        if provinces.count(place.province) == 1:
            unit = position.dislodged[start].unit
            units[place.province] = Unit(unit.power, unit.kind, place)
    return units, lambda: _results(position, chosen)


def _results(position: Position, chosen: Mapping[str, Retreat | Disband]) -> list[Result]:
    ends = {start: order.to.province for start, order in sorted(chosen.items()) if isinstance(order, Retreat)}
    results = []
    for unit, _ in sorted(position.dislodged.values(), key=lambda each: (each.unit.power, each.unit.place)):
        start = unit.province
        rivals = [position.dislodged[other].unit for other in ends if other != start and ends[other] == ends.get(start)]
        cause = Cause(Why.RETREAT_CLASH, tuple(rivals)) if rivals else None
        results.append(Result(unit.power, chosen.get(start) or Disband(unit.piece), start in chosen, cause))
    return results


def _last_legal(
    variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]
) -> dict[str, Retreat | Disband]:
    chosen = {}
    for power, given in orders.items():
        for order in given:
            try:
                exact = check(variant, position, power, order)
            except IllegalOrder:
                continue
            chosen[exact.unit.province] = exact
    return chosen
