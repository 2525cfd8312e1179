"""A winter phase: builds and removals, and then whatever the variant has powers declare."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.rules import builds
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Build, Disband, Order, Waive
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event, IllegalOrder, Result
from judge.games.diplomacy.rules.variant import Variant


class Plan(NamedTuple):
    """What a power's orders come to, if the other powers change nothing."""

    kept: tuple[Order, ...]  # those that count, or are kept in reserve
    skipped: tuple[tuple[Order, str], ...]  # the others, each with the reason
    results: tuple[Result, ...]  # builds and removals, with the judge's defaults
    events: tuple[Event, ...]


def play(
    variant: Variant, position: Position, orders: Mapping[Role, Sequence[Order]]
) -> tuple[Position, list[Result], list[Event]]:
    """The position afterwards, still with this winter's phase."""
    units, results, events = dict(position.units), [], []
    for power in _balances(position):
        allowed, adjustments = _adjust(variant, position, power, orders.get(power, ()))
        results += adjustments.results
        events += _surplus(power, allowed)
    builds.apply(units, results)
    declared = variant.winter.declare(variant, position, orders, units)
    return declared.position, results, sorted([*events, *declared.events], key=lambda event: event.power)


def plan(variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> Plan:
    legal, skipped = [], []
    for order in orders:
        try:
            legal.append(check(variant, position, power, order))
        except IllegalOrder as error:
            skipped.append((order, str(error)))
    allowed, adjustments = _adjust(variant, position, power, legal)
    units = dict(position.units)
    builds.apply(units, adjustments.results)
    declared = variant.winter.declare(variant, position, {power: legal}, units, only=power)
    return Plan(
        kept=(*(result.order for result in adjustments.results if result.given), *declared.kept),
        skipped=(*skipped, *adjustments.skipped, *declared.skipped),
        results=tuple(adjustments.results),
        events=(*_surplus(power, allowed), *declared.events),
    )


def is_needed(variant: Variant, position: Position) -> bool:
    if variant.winter.is_always_played:
        return True
    balances = _balances(position)
    if any(balance < 0 for balance in balances.values()):
        return True
    return any(builds.unranked_allowance(variant, position, power).builds for power in balances)


def deciding(variant: Variant, position: Position) -> frozenset[Role]:
    """The powers whose orders could make a difference."""
    allowances = {power: builds.unranked_allowance(variant, position, power) for power in _balances(position)}
    return variant.winter.deciding(variant, position).union(power for power, each in allowances.items() if each.awaited)


def _balances(position: Position) -> dict[Role, int]:
    """Centres less units, for the powers that have more of one than of the other."""
    balances = dict(position.sizes())
    for unit in position.units.values():
        balances[unit.power] = balances.get(unit.power, 0) - 1
    return {power: balances[power] for power in sorted(balances) if balances[power]}


def _adjust(
    variant: Variant, position: Position, power: Role, orders: Sequence[Order]
) -> tuple[builds.Allowance, builds.Adjustments]:
    allowed = builds.unranked_allowance(variant, position, power, orders)
    given = [order for order in orders if isinstance(order, (Build, Disband, Waive))]
    return allowed, builds.adjust(variant, position, power, given, allowed)


def _surplus(power: Role, allowed: builds.Allowance) -> list[Event]:
    surplus = -allowed.due - allowed.removals
    return [Event(Change.SURPLUS, power, number=surplus)] if surplus > 0 else []
