"""A scripted player: sensible legal orders for any phase of any board, from the public position and a `Random`."""

from random import Random

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.advance import Advance
from judge.games.diplomacy.bot.outlook import Outlook
from judge.games.diplomacy.bot.wintering import winter_orders
from judge.games.diplomacy.rules.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Disband, Order, Retreat
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant


def play(variant: Variant, position: Position, power: Role, random: Random, allies: Roles = frozenset()) -> list[Order]:
    """One power's orders. It leaves its allies in peace."""
    return _orders(Outlook(variant, position, allies | {power}, random), frozenset({power}))[power]


def play_seat(variant: Variant, position: Position, powers: Roles, random: Random) -> dict[Role, list[Order]]:
    """Orders for all of one player's powers, which support and convoy one another."""
    return _orders(Outlook(variant, position, powers, random), powers)


def _orders(outlook: Outlook, powers: Roles) -> dict[Role, list[Order]]:
    orders: dict[Role, list[Order]] = {power: [] for power in sorted(powers)}
    if outlook.position.phase.kind == MOVEMENT:
        planned = Advance(outlook, powers).plan()
        for unit in sorted(planned, key=lambda unit: unit.place):
            orders[unit.power].append(planned[unit])
    elif outlook.position.phase.kind == RETREATS:
        _retreat(outlook, orders)
    else:
        orders = {power: winter_orders(outlook, power) for power in orders}
    return orders


def _retreat(outlook: Outlook, orders: dict[Role, list[Order]]) -> None:
    taken: set[str] = set()
    for _, (unit, retreats) in sorted(outlook.position.dislodged.items()):
        if unit.power in orders:
            costs = {
                place: outlook.distance(unit.power, unit.kind, place) - 3 * (place[:3] in outlook.board.centers)
                for place in retreats
                if place[:3] not in taken and not outlook.is_friends(unit.power, place[:3])
            }
            best = min(costs, key=costs.__getitem__, default="")
            orders[unit.power].append(Retreat(unit.piece, best) if best else Disband(unit.piece))
            taken.add(best[:3])
