"""How the computer players choose their homes, sites and Imperial Orders: as near to the front as is safe."""

from collections.abc import Callable, Sequence, Set
from functools import partial
from typing import NamedTuple

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.bot.evaluation import Evaluation
from judge.games.diplomacy.bot.search import Search
from judge.games.diplomacy.bot.winter_planner import WinterPlanner
from judge.games.diplomacy.invasions import homes
from judge.games.diplomacy.invasions.choices import Basis, Choice, choices
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.calendar import AUTUMN
from judge.games.diplomacy.rules.orders import Declare, Order, Retire, Topic
from judge.games.diplomacy.rules.position import Position, Unit

_TARGETS_TRIED = 3
_SURE_ENOUGH = 0.7  # of taking a target in spring; the autumn gives a second try


class InvasionsPlanner(WinterPlanner):
    closing_lines = ("PASS",)  # a choice that it leaves to the judge must keep nobody waiting

    def targets(self, position: Position, powers: Roles) -> Set[str]:
        return {target for power in powers if (target := position.target(power))}

    def gains_by_holding(self, assessment: Assessment, unit: Unit) -> bool:
        """It would make a further home near the front (E1)."""
        position = assessment.position
        realm = position.realms[unit.power]
        if realm.last_size < homes.FURTHER_HOMES_SIZE or len(realm.hsc) >= homes.MOST_HOMES:
            return False
        if not homes.is_eligible(assessment.variant, position, unit.power, unit.province):
            return False
        if position.phase.season == AUTUMN:
            return unit.province in realm.held
        return assessment.distance(unit.power, unit.kind, unit.place) <= 4

    def simple_declarations(self, assessment: Assessment, power: Role) -> list[Order]:
        prefers = _Preferences(partial(_remoteness, assessment, power), partial(_outnumbered, assessment, power, by=2))
        return _declarations(assessment, power, prefers)

    def strong_declarations(self, evaluation: Evaluation, power: Role) -> list[Order]:
        assessment = evaluation.assessment
        prefers = _Preferences(partial(_site_cost, evaluation, power), partial(_targets, assessment, power))
        return _declarations(assessment, power, prefers)


class _Preferences(NamedTuple):
    site_cost: Callable[[str], float]  # homes and sites go where it is lowest
    targets: Callable[[Sequence[str]], list[str]]  # those worth the risk of an Imperial Order, best first


def _declarations(assessment: Assessment, power: Role, prefers: _Preferences) -> list[Order]:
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


def _answer(assessment: Assessment, power: Role, choice: Choice, prefers: _Preferences) -> list[Order]:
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


def _outnumbered(assessment: Assessment, power: Role, centers: Sequence[str], by: int) -> list[str]:
    """Those whose defenders the power outnumbers by so many or more, the weakest first."""
    margin = {center: -assessment.danger(center) for center in centers if assessment.wants(power, center)}
    for unit in assessment.position.units_of(power):
        for center in margin.keys() & assessment.board.reach[unit.kind][unit.place].keys():
            margin[center] += 1
    return sorted((center for center in margin if margin[center] >= by), key=lambda center: -margin[center])


def _remoteness(assessment: Assessment, power: Role, center: str) -> float:
    province = assessment.board.provinces[center]
    steps = min(assessment.distance(power, kind, place) for kind in (ARMY, FLEET) for place in province.places(kind))
    return steps + assessment.danger(center) + 2 * assessment.random.random()


def _targets(assessment: Assessment, power: Role, centers: Sequence[str]) -> list[str]:
    """Try the coming spring with each likely target announced, and keep the first that can be taken."""
    variant, position = assessment.variant, assessment.position
    spring = position._replace(phase=variant.calendar.after(position.phase))
    for center in _outnumbered(assessment, power, centers, by=1)[:_TARGETS_TRIED]:
        trial = spring._replace(realms={**spring.realms, power: spring.realms[power]._replace(target=center)})
        evaluation = Evaluation(Assessment(variant, trial, assessment.friends, assessment.random))
        search = Search(evaluation, frozenset({power}))
        if search.variations.units and search.chance_to_enter(center) >= _SURE_ENOUGH:
            return [center]
    return []


def _site_cost(evaluation: Evaluation, power: Role, center: str) -> float:
    """A site or a home should be near the war, and yet be safe enough to leave empty for a build."""
    assessment, worth = evaluation.assessment, evaluation.worth[power]
    province = assessment.board.provinces[center]
    nearness = max(worth[kind][place] for kind in (ARMY, FLEET) for place in province.places(kind))
    return 0.15 * assessment.danger(center) - nearness
