"""The simple player's winter: it builds near the front, and removes what is far from it."""

from collections.abc import Iterable

from judge.core.play import Role
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.rules import builds
from judge.games.diplomacy.rules.orders import Build, Disband, Order, Piece, Waive


def winter_orders(assessment: Assessment, power: Role) -> list[Order]:
    def cost(site: Piece) -> float:
        return assessment.distance(power, *site) + 2.5 * assessment.random.random()

    declared = assessment.planner.simple_declarations(assessment, power)
    allowed = builds.allowance(assessment.variant, assessment.position, power, orders=declared)
    idle_first = sorted(allowed.removable, key=lambda unit: -assessment.distance(power, unit.kind, unit.place))
    return [
        *(Disband(unit.piece) for unit in idle_first[: allowed.removals]),
        *valid_builds(assessment, power, sorted(allowed.sites, key=cost), allowed),
        *declared,
    ]


def valid_builds(assessment: Assessment, power: Role, sites: Iterable[Piece], allowed: builds.Allowance) -> list[Order]:
    """The first of these that can be built, and a waive for each build left over."""
    orders = [Build(site) for site in sites]
    results = builds.adjust(assessment.variant, assessment.position, power, orders, allowed).results
    return [result.order for result in results if result.given or isinstance(result.order, Waive)]
