"""The strong player. It searches in a movement phase, and in the others does what its evaluation likes best."""

from collections.abc import Iterable
from random import Random

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.bot.evaluation import Evaluation
from judge.games.diplomacy.bot.search import Search, units_in_view
from judge.games.diplomacy.bot.winter import valid_builds
from judge.games.diplomacy.rules.board import FLEET
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Disband, Order, Piece, Retreat
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant

_CROWDING = 0.04  # for each unit of its own kind that a new one would queue behind


def play_seat(variant: Variant, position: Position, powers: Roles, random: Random) -> dict[Role, list[Order]]:
    """Orders for all of one player's powers, from the public position alone."""
    evaluation = Evaluation(Assessment(variant, position, powers, random))
    orders: dict[Role, list[Order]] = {power: [] for power in sorted(powers)}
    if position.phase.kind == MOVEMENT:
        for province, order in sorted(Search(evaluation, powers).plan().items()):
            orders[position.units[province].power].append(order)
    elif position.phase.kind == RETREATS:
        _retreat(evaluation, orders)
    else:
        orders = {power: _winter(evaluation, power) for power in orders}
    return orders


def _retreat(evaluation: Evaluation, orders: dict[Role, list[Order]]) -> None:
    units = units_in_view(evaluation.assessment)
    taken: set[str] = set()
    for unit, retreats in sorted(
        evaluation.assessment.position.dislodged.values(), key=lambda each: (len(each[1]), each)
    ):
        if unit.power in orders:
            options = [unit._replace(place=place) for place in retreats if place.province not in taken]
            best = max(options, key=lambda option: evaluation.score([*units, option]), default=None)
            orders[unit.power].append(Retreat(unit.piece, best.place) if best else Disband(unit.piece))
            if best:
                units.append(best)
                taken.add(best.province)


def _winter(evaluation: Evaluation, power: Role) -> list[Order]:
    assessment = evaluation.assessment
    declared = assessment.planner.strong_declarations(evaluation, power)
    allowed = allowance(assessment.variant, assessment.position, power, orders=declared)
    units = units_in_view(assessment)
    removals: list[Order] = []
    for _ in range(allowed.removals):
        removable = [unit for unit in allowed.removable if unit in units]
        spare = max(removable, key=lambda spare: evaluation.score(unit for unit in units if unit != spare))
        units.remove(spare)
        removals.append(Disband(spare.piece))
    return [
        *removals,
        *valid_builds(assessment, power, _best_first(evaluation, power, allowed.sites), allowed),
        *declared,
    ]


def _best_first(evaluation: Evaluation, power: Role, sites: Iterable[Piece]) -> list[Piece]:
    """One unit for each site, each chosen as though those before it were built."""
    assessment = evaluation.assessment
    units = units_in_view(assessment)

    def merit(new: Unit) -> float:
        alike = sum(unit[:2] == new[:2] for unit in units)
        crowding = _CROWDING * alike * (1.5 if new.kind == FLEET else 1)
        return evaluation.score([*units, new]) - crowding + 0.05 * assessment.random.random()

    options, chosen = [Unit(power, *site) for site in sites], []
    while options:
        best = max(options, key=merit)
        units.append(best)
        chosen.append(best.piece)
        options = [option for option in options if option.province != best.province]
    return chosen
