"""Orders for a movement phase, found by adjudicating them against what the other powers might do.

A *scenario* is one plausible set of orders for every enemy unit within reach, as the simple player would give them.
The side starts from the best of its own simple plans, and keeps each variation that does better over the scenarios.
It then prepares further plans for the scenarios in which that one does worst, and mixes its plans by regret matching,
so that it cannot be counted on. The outline is that of Gray et al., "Human-Level Performance in No-Press Diplomacy via
Equilibrium Search" (2021). Effort is counted in adjudications and never by the clock, so a seed decides the orders.
"""

from collections.abc import Sequence
from operator import mul

from judge.core.play import Role, Roles
from judge.games.diplomacy.bot.assessment import Assessment
from judge.games.diplomacy.bot.evaluation import Evaluation
from judge.games.diplomacy.bot.moves import MovePlanner
from judge.games.diplomacy.bot.variations import Plan, Variations
from judge.games.diplomacy.rules.calendar import AUTUMN
from judge.games.diplomacy.rules.orders import Hold, Move
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Unit
from judge.games.diplomacy.rules.resolver import resolve
from judge.games.diplomacy.rules.strength import Battle

_SCENARIOS = 14
_FIRST_PLANS = 5
_FURTHER_PLANS = 2
_ADJUDICATIONS_A_UNIT = 180
_MOST_ADJUDICATIONS = 1800
_HORIZON = 2  # enemy units farther than this from the side's units and centres are left out
_CAUTION = 0.25  # how often the enemy is expected to outguess the side
_HOLDING = 0.1  # the worth of a hold that winter rewards, in centres; thrice that in autumn
_ROUNDS = 60  # of regret matching


class Search:
    def __init__(self, evaluation: Evaluation, powers: Roles) -> None:
        self.evaluation, self.assessment, self.powers = evaluation, evaluation.assessment, powers
        self.board, self.position, self.random = self.assessment.board, self.assessment.position, self.assessment.random
        self.units = units_in_view(self.assessment)
        self._starts = [(unit.province, unit) for unit in self.units]
        free = [unit for unit in self.units if unit.power in powers and not self.position.is_frozen(unit)]
        self.variations = Variations(evaluation, free)
        self._holders = [
            unit.province for unit in free if self.assessment.planner.gains_by_holding(self.assessment, unit)
        ]
        self._holding = _HOLDING * (3 if self.position.phase.season == AUTUMN else 1)
        self.adjudications = 0

    def plan(self) -> Plan:
        if not self.variations.units:
            return _simple_plan(self.assessment, self.powers)
        scenarios = self._scenarios()
        effort = min(_ADJUDICATIONS_A_UNIT * len(self.variations.units), _MOST_ADJUDICATIONS)
        plans = [self._improve(self._first_plan(scenarios), scenarios, effort)]
        payoffs = [self._scores(plans[0], scenarios)]
        for _ in range(_FURTHER_PLANS):
            best = [max(column) for column in zip(*payoffs, strict=True)]
            hardest = sorted(range(len(scenarios)), key=best.__getitem__)[:4]
            plans.append(self._improve(plans[0], [scenarios[each] for each in hardest], effort // 16))
            payoffs.append(self._scores(plans[-1], scenarios))
        return self.random.choices(plans, mix(payoffs))[0]

    def chance_to_enter(self, province: str) -> float:
        """The share of the scenarios in which the plan of a short search gets a unit there."""
        scenarios = self._scenarios()
        plan = self._improve(self._first_plan(scenarios), scenarios, _MOST_ADJUDICATIONS // 8)
        battles = [self._adjudicate(plan, scenario) for scenario in scenarios]
        movers = [start for start, order in plan.items() if isinstance(order, Move) and order.to.province == province]
        return sum(battle.succeeded[start] for battle in battles for start in movers) / len(battles)

    def _first_plan(self, scenarios: Sequence[Plan]) -> Plan:
        plans = [_simple_plan(self.assessment, self.powers) for _ in range(_FIRST_PLANS)]
        return max(plans, key=lambda plan: sum(self._scores(plan, scenarios[:5])))

    def _scenarios(self) -> list[Plan]:
        scenarios: list[Plan] = [{} for _ in range(_SCENARIOS)]
        in_view = {unit.province for unit in self.units}
        for power in sorted({unit.power for unit in self.units} - self.assessment.friends):
            theirs = Assessment(self.assessment.variant, self.position, frozenset({power}), self.random)
            for scenario in scenarios:
                scenario.update(item for item in _simple_plan(theirs, theirs.friends).items() if item[0] in in_view)
        return scenarios

    def _improve(self, plan: Plan, scenarios: Sequence[Plan], effort: int) -> Plan:
        scores = self._scores(plan, scenarios)
        limit = self.adjudications + effort
        tried = {tuple(plan.values())}
        for _ in range(effort // 2):  # a few units soon run out of new variations
            if self.adjudications >= limit:
                break
            varied = self.variations.vary(plan)
            if (key := tuple(varied.values())) not in tried:
                tried.add(key)
                if better := self._scores_if_better(varied, scenarios, scores):
                    plan, scores = varied, better
        return plan

    def _scores_if_better(self, plan: Plan, scenarios: Sequence[Plan], rival: list[float]) -> list[float] | None:
        """Most variations are plainly worse, and are dropped after a scenario or two."""
        scores, gain = list(rival), 0.0
        first = self.random.randrange(len(scenarios))
        for done in range(1, len(scenarios) + 1):
            number = (first + done) % len(scenarios)
            scores[number] = self._score(plan, scenarios[number])
            gain += scores[number] - rival[number]
            if gain < -0.6 or (done >= 2 and gain < -0.15) or (done >= 5 and gain < 1e-6):
                return None
        return scores if gain > 1e-6 else None

    def _scores(self, plan: Plan, scenarios: Sequence[Plan]) -> list[float]:
        return [self._score(plan, scenario) for scenario in scenarios]

    def _adjudicate(self, plan: Plan, scenario: Plan) -> Battle:
        self.adjudications += 1
        battle = Battle(self.board, self.position, plan | scenario)
        resolve(battle)
        return battle

    def _score(self, plan: Plan, scenario: Plan) -> float:
        battle = self._adjudicate(plan, scenario)
        moved = battle.succeeded
        entered = {battle.moves[start]: start for start, succeeded in moved.items() if succeeded}
        standing: list[tuple[Role, str, Place]] = []
        dislodged: list[tuple[Unit, str]] = []
        for start, unit in self._starts:
            if moved.get(start):
                standing.append((unit.power, unit.kind, battle.places[start]))
            elif start in entered:
                dislodged.append((unit, entered[start]))
            else:
                standing.append(unit)
        holds = any(type(plan[center]) is Hold and center not in entered for center in self._holders)
        return self.evaluation.score(standing, dislodged) + self._holding * holds


def units_in_view(assessment: Assessment) -> list[Unit]:
    """The side's units, and the enemy's that could matter to it. They are grouped by power."""
    position, friends = assessment.position, assessment.friends
    near = {code for code, unit in position.units.items() if unit.power in friends}
    near.update(code for code, each in position.dislodged.items() if each.unit.power in friends)
    near.update(center for center, owner in position.owners.items() if owner in friends)
    for _ in range(_HORIZON):
        near = near.union(*(assessment.board.neighbours[province] for province in near))
    return sorted(unit for code, unit in position.units.items() if code in near)


def _simple_plan(assessment: Assessment, powers: Roles) -> Plan:
    return {unit.province: order for unit, order in MovePlanner(assessment, powers).plan().items()}


def mix(payoffs: Sequence[Sequence[float]], caution: float = _CAUTION) -> list[float]:
    """How often to play each row, by regret matching against an enemy who picks the column.

    The enemy picks at random, except that with the probability `caution` it plays to do the most harm.
    """
    columns = list(zip(*payoffs, strict=True))
    our_regrets, their_regrets = [0.0] * len(payoffs), [0.0] * len(columns)
    average = [0.0] * len(payoffs)
    for number in range(_ROUNDS):
        expected = [caution * share + (1 - caution) / len(columns) for share in _matched(their_regrets)]
        our_regrets = _regrets(our_regrets, [sum(map(mul, row, expected)) for row in payoffs])
        ours = _matched(our_regrets)
        their_regrets = _regrets(their_regrets, [-sum(map(mul, column, ours)) for column in columns])
        average = [total + number * share for total, share in zip(average, ours, strict=True)]
    return _matched(average)


def _matched(regrets: list[float]) -> list[float]:
    total = sum(regrets)
    return [regret / total if total else 1 / len(regrets) for regret in regrets]


def _regrets(regrets: list[float], gains: list[float]) -> list[float]:
    achieved = sum(map(mul, _matched(regrets), gains))
    return [max(0.0, regret + gain - achieved) for regret, gain in zip(regrets, gains, strict=True)]
