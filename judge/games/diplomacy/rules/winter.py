"""A winter phase: builds and removals, and then whatever the variant has powers declare."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.invasions import choices, steps
from judge.games.diplomacy.invasions.declarations import is_retiring
from judge.games.diplomacy.rules import builds
from judge.games.diplomacy.rules.legality import check
from judge.games.diplomacy.rules.orders import Build, Disband, Order, Waive
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Change, Event, IllegalOrder, Result
from judge.games.diplomacy.rules.variant import Variant


class Plan(NamedTuple):
    """What a power's orders come to, if the other powers change nothing."""

    kept: tuple[Order, ...]  # those that count, and BSCs in reserve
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
    if not position.realms:
        return position._replace(units=units), results, events
    winters = steps.take_steps(variant, position, orders, units)
    events += [event for winter in winters.values() for event in winter.events]
    realms = {power: winter.realm for power, winter in winters.items()}
    return position._replace(units=units, realms=realms), results, sorted(events, key=lambda event: event.power)


def plan(variant: Variant, position: Position, power: Role, orders: Sequence[Order]) -> Plan:
    legal, skipped = [], []
    for order in orders:
        try:
            legal.append(check(variant, position, power, order))
        except IllegalOrder as error:
            skipped.append((order, str(error)))
    allowed, adjustments = _adjust(variant, position, power, legal)
    kept = [result.order for result in adjustments.results if result.given]
    skipped += adjustments.skipped
    events = _surplus(power, allowed)
    if position.realms:
        units = dict(position.units)
        builds.apply(units, adjustments.results)
        winter = steps.take_steps(variant, position, {power: legal}, units, only=power)[power]
        kept += winter.kept
        skipped += winter.skipped
        events += winter.events
    return Plan(tuple(kept), tuple(skipped), tuple(adjustments.results), tuple(events))


def is_needed(variant: Variant, position: Position) -> bool:
    if position.realms:  # the winter of Invasions is never skipped (W1)
        return True
    balances = _balances(position)
    if any(balance < 0 for balance in balances.values()):
        return True
    return any(builds.unranked_allowance(variant, position, power).builds for power in balances)


def deciding(variant: Variant, position: Position) -> frozenset[Role]:
    """The powers whose orders could make a difference."""
    allowances = {power: builds.unranked_allowance(variant, position, power) for power in _balances(position)}
    adjusting = {power for power, each in allowances.items() if each.builds or each.removals < len(each.removable)}
    return choices.deciding(variant, position) | adjusting


def _balances(position: Position) -> dict[Role, int]:
    """Centres less units, for the powers that have more of one than of the other."""
    balances = {power: position.raises(power) for power in position.realms}
    for power in position.owners.values():
        balances[power] = balances.get(power, 0) + 1
    for unit in position.units.values():
        balances[unit.power] = balances.get(unit.power, 0) - 1
    return {power: balances[power] for power in sorted(balances) if balances[power]}


def _adjust(
    variant: Variant, position: Position, power: Role, orders: Sequence[Order]
) -> tuple[builds.Allowance, builds.Adjustments]:
    allowed = builds.unranked_allowance(variant, position, power, retiring=is_retiring(position, power, orders))
    given = [order for order in orders if isinstance(order, (Build, Disband, Waive))]
    return allowed, builds.adjust(variant, position, power, given, allowed)


def _surplus(power: Role, allowed: builds.Allowance) -> list[Event]:
    surplus = -allowed.due - allowed.removals
    return [Event(Change.SURPLUS, power, number=surplus)] if surplus > 0 else []
