"""The simple player: sensible legal orders for any phase of any board, from the public position and a `Random`."""

from random import Random

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.bot.moves import MovePlanner
from judge.games.diplomacy.bot.winter import winter_orders
from judge.games.diplomacy.rules.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Disband, Order, Retreat
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant


def play(variant: Variant, position: Position, power: Role, random: Random, allies: Roles = frozenset()) -> list[Order]:
    """One power's orders. It leaves its allies in peace."""
    return _orders(Assessment(variant, position, allies | {power}, random), frozenset({power}))[power]


def play_seat(variant: Variant, position: Position, powers: Roles, random: Random) -> dict[Role, list[Order]]:
    """Orders for all of one player's powers, which support and convoy one another."""
    return _orders(Assessment(variant, position, powers, random), powers)


def _orders(assessment: Assessment, powers: Roles) -> dict[Role, list[Order]]:
    orders: dict[Role, list[Order]] = {power: [] for power in sorted(powers)}
    if assessment.position.phase.kind == MOVEMENT:
        planned = MovePlanner(assessment, powers).plan()
        for unit in sorted(planned, key=lambda unit: unit.place):
            orders[unit.power].append(planned[unit])
    elif assessment.position.phase.kind == RETREATS:
        _retreat(assessment, orders)
    else:
        orders = {power: winter_orders(assessment, power) for power in orders}
    return orders


def _retreat(assessment: Assessment, orders: dict[Role, list[Order]]) -> None:
    taken: set[str] = set()
    for _, (unit, retreats) in sorted(assessment.position.dislodged.items()):
        if unit.power in orders:
            costs = {
                place: assessment.distance(unit.power, unit.kind, place)
                - 3 * (place.province in assessment.board.centers)
                for place in retreats
                if place.province not in taken and not assessment.belongs_to_friend(unit.power, place.province)
            }
            best = min(costs, key=costs.__getitem__, default=None)
            orders[unit.power].append(Retreat(unit.piece, best) if best else Disband(unit.piece))
            if best:
                taken.add(best.province)
