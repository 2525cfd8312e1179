"""Orders for winter: units, homes and sites go as near to the front as they can."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from judge.core.play import Role
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices
from judge.games.diplomacy.invasions.declarations import is_retiring
from judge.games.diplomacy.rules import builds
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.orders import Build, Declare, Disband, Order, Piece, Retire, Topic, Waive


class Preferences(NamedTuple):
    site_cost: Callable[[str], float]  # homes and sites go where it is lowest
    targets: Callable[
        [Sequence[str]], list[str]
    ]  # those worth an Imperial Order, whose failure freezes units; best first


def winter_orders(assessment: Assessment, power: Role) -> list[Order]:
    def cost(site: Piece) -> float:
        return assessment.distance(power, *site) + 2.5 * assessment.random.random()

    prefers = Preferences(partial(_remoteness, assessment, power), partial(outnumbered, assessment, power, by=2))
    declared = declarations(assessment, power, prefers)
    allowed = allowance_after(assessment, power, declared)
    idle_first = sorted(allowed.removable, key=lambda unit: -assessment.distance(power, unit.kind, unit.place))
    return [
        *(Disband(unit.piece) for unit in idle_first[: allowed.removals]),
        *valid_builds(assessment, power, sorted(allowed.sites, key=cost), allowed),
        *declared,
    ]


def _remoteness(assessment: Assessment, power: Role, center: str) -> float:
    province = assessment.board.provinces[center]
    steps = min(assessment.distance(power, kind, place) for kind in (ARMY, FLEET) for place in province.places(kind))
    return steps + assessment.danger(center) + 2 * assessment.random.random()


def allowance_after(assessment: Assessment, power: Role, declared: Sequence[Order]) -> builds.Allowance:
    variant, position = assessment.variant, assessment.position
    return builds.allowance(variant, position, power, retiring=is_retiring(position, power, declared))


def valid_builds(assessment: Assessment, power: Role, sites: Iterable[Piece], allowed: builds.Allowance) -> list[Order]:
    """The first of these that can be built, and a waive for each build left over."""
    orders = [Build(site) for site in sites]
    results = builds.adjust(assessment.variant, assessment.position, power, orders, allowed).results
    return [result.order for result in results if result.given or isinstance(result.order, Waive)]


def declarations(assessment: Assessment, power: Role, prefers: Preferences) -> list[Order]:
    """An answer to each of the winter's choices."""
    orders: list[Order] = []
    answered: set[Basis] = set()
    offered = choices(assessment.variant, assessment.position, power)
    while choice := next((each for each in offered if each.basis not in answered), None):
        answered.add(choice.basis)
        if answer := _answer(assessment, power, choice, prefers):
            orders += answer
            if choice.topic not in (Topic.BSC, Topic.TARGET):  # the later choices depend on the others
                offered = choices(assessment.variant, assessment.position, power, orders)
    return orders


def _answer(assessment: Assessment, power: Role, choice: Choice, prefers: Preferences) -> list[Order]:
    if choice.basis is Basis.FAILED:
        return [Retire()]
    if choice.basis is Basis.ANNOUNCE:
        names = prefers.targets(choice.options)
    elif choice.basis is Basis.MOVE:
        names = [home for home in choice.options if assessment.position.owners.get(home) != power]
    elif choice.topic is Topic.DESTROY:
        names = list(choice.default)
    elif choice.basis is Basis.CAPITAL:
        names = sorted(choice.options, key=assessment.danger)
    else:
        names = sorted(choice.options, key=prefers.site_cost)
    return [Declare(choice.topic, name) for name in names[: choice.places]]


def outnumbered(assessment: Assessment, power: Role, centers: Sequence[str], by: int) -> list[str]:
    """Those whose defenders the power outnumbers by so many or more, the weakest first."""
    margin = {center: -assessment.danger(center) for center in centers if assessment.wants(power, center)}
    for unit in assessment.position.units_of(power):
        for center in margin.keys() & assessment.board.reach[unit.kind][unit.place].keys():
            margin[center] += 1
    return sorted((center for center in margin if margin[center] >= by), key=lambda center: -margin[center])
